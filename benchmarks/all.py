"""Every benchmark in turn, as Markdown tables. It takes about twenty minutes.

    python benchmarks/all.py PHOTOS --large PHOTO

Peers that are not Python packages are timed when you say where they are.
"""

import argparse
import subprocess
import sys
from pathlib import Path


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photos", help="a folder of photos, for the feed")
    parser.add_argument("--large", required=True, help="one photo of 18 megapixels or more")
    parser.add_argument("--heic", help="a phone's HEIC photo")
    parser.add_argument("--masters", help="a folder of PSD, SVG, PDF and AI files")
    parser.add_argument("--node-modules", help="a folder with sharp and smartcrop installed")
    parser.add_argument("--thumbor", help="Thumbor's command")
    args = parser.parse_args()

    def given(*names):
        values = {name: getattr(args, name.replace("-", "_")) for name in names}
        return [word for name, value in values.items() if value for word in (f"--{name}", value)]

    for script, *arguments in (
        ["render.py", args.large, *given("heic", "node-modules")],
        ["masters.py", *([args.masters] if args.masters else [])],
        ["motion.py", args.photos],
        ["growth.py"],
        ["carve.py"],
        ["service.py", *given("thumbor")],
        ["feed.py", args.photos, "--rows", "1000"],
    ):
        print(f"\n## {script}\n", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(script), *arguments], check=True)


if __name__ == "__main__":
    main()
