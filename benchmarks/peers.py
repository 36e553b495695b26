"""What everysize is timed against. Run as a script, it is the peer's whole command:

python benchmarks/peers.py PHOTO_OR_MASTER OUT 300x250,728x90
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# One crop a thread is libvips's fastest way here: its own threads only get in each other's way.
os.environ.setdefault("VIPS_CONCURRENCY", "1")

import pyvips

pyvips.cache_set_max(0)


def opened(path):
    """A master is flattened by its format's own library. For SVG, that is the one in libvips."""
    suffix = Path(path).suffix.lower()
    if suffix in (".psd", ".psb"):
        from psd_tools import PSDImage

        psd = PSDImage.open(path)
        flat = psd.topil() if psd.has_preview() else psd.composite()  # the saved picture is quicker
    elif suffix in (".pdf", ".ai"):
        from pypdfium2 import PdfDocument

        flat = PdfDocument(path)[0].render().to_pil()
    elif suffix == ".svg":
        return pyvips.Image.svgload(str(path), unlimited=True).flatten(background=255)
    else:
        return pyvips.Image.new_from_file(str(path))
    # Without `copy`, `copy_memory` would go on using these bytes after Python has freed them.
    data = flat.convert("RGB").tobytes()
    return pyvips.Image.new_from_memory(data, *flat.size, 3, "uchar").copy()


def attention_crops(path, sizes, threads=2):
    """libvips's smart crops as JPEGs of quality 85, from one decode no larger than they need."""
    image = opened(path)
    spare = min(min(image.width / width, image.height / height) for width, height in sizes)
    if image.get_typeof("vips-loader") and image.get("vips-loader") == "jpegload":
        shrink = max((factor for factor in (2, 4, 8) if factor <= spare), default=1)
        image = pyvips.Image.new_from_file(str(path), shrink=shrink, access="sequential")
    image = image.copy_memory()

    def crop(size):
        return image.thumbnail_image(size[0], height=size[1], crop="attention").jpegsave_buffer(
            Q=85
        )

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(crop, sizes))


if __name__ == "__main__":
    photo, out, names = sys.argv[1], Path(sys.argv[2]), sys.argv[3].split(",")
    out.mkdir(parents=True, exist_ok=True)
    crops = attention_crops(photo, [tuple(map(int, name.split("x"))) for name in names])
    for number, data in enumerate(crops):
        (out / f"{number}.jpg").write_bytes(data)
