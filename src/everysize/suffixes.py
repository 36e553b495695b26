"""Which files are designers' masters."""

# The folder of masters/ that reads each.
MASTER_READERS = {
    ".psd": "psd",
    ".psb": "psd",
    ".pdf": "pdf",
    ".ai": "pdf",
    ".svg": "svg",
    ".svgz": "svg",
}
# Those that are never a photo, as an SVG can be.
LAYERED_SUFFIXES = tuple(suffix for suffix, reader in MASTER_READERS.items() if reader != "svg")
