"""What everysize is timed against. Run as a script, it is the peer's whole command:

python benchmarks/peers.py PHOTO OUT 300x250,728x90
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# One crop a thread is libvips's fastest way here: its own threads only get in each other's way.
os.environ.setdefault("VIPS_CONCURRENCY", "1")

import pyvips

pyvips.cache_set_max(0)


def attention_crops(path, sizes, threads=2):
    """libvips's smart crops as JPEGs of quality 85, from one decode no larger than they need."""
    image = pyvips.Image.new_from_file(str(path))
    spare = min(min(image.width / width, image.height / height) for width, height in sizes)
    if image.get("vips-loader") == "jpegload":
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
