"""A feed of distinct photos in Google's 20 sizes, against libvips's attention crops.

    python benchmarks/feed.py PHOTOS [--rows 1000]

PHOTOS is a folder of JPEGs. Each row gets its own crop of one of them, 1,600 pixels long.
Both sides are whole commands that use every core and write every file.
"""

import argparse
import csv
import random
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
from measure import heading, row
from peers import attention_crops, pyvips

HERE = Path(__file__).parent
AD = f"""
image = "{{image_link}}"
headline = "{{title}}"
price = "{{price}}"
cta = "Shop now"
logo = '{HERE.parent / "examples/catalogue/logo.svg"}'
"""
WORDS = [
    "oak",
    "linen",
    "classic",
    "lounge",
    "chair",
    "lamp",
    "travel",
    "camera",
    "leather",
    "soft",
    "table",
    "steel",
    "set",
]
FEW_ROWS = 100


def make_feeds(photos, folder, count):
    def make(number):
        rng = random.Random(number)
        image = pyvips.Image.new_from_file(str(photos[number % len(photos)]))
        width, height = (
            round(side * rng.uniform(0.85, 0.99)) for side in (image.width, image.height)
        )
        left, top = rng.randint(0, image.width - width), rng.randint(0, image.height - height)
        name = f"photos/{number}.jpg"
        image.crop(left, top, width, height).thumbnail_image(1600).jpegsave(
            str(folder / name), Q=88
        )
        title = " ".join(rng.sample(WORDS, rng.randint(2, 6))).capitalize()
        return f"SKU-{number}", title, name, f"${rng.randint(5, 900)}.90"

    (folder / "photos").mkdir()
    (folder / "ad.toml").write_text(AD)
    with ThreadPoolExecutor(psutil.cpu_count()) as pool:
        rows = list(pool.map(make, range(count)))
    for name, some in (("all.csv", rows), ("few.csv", rows[:FEW_ROWS])):
        with (folder / name).open("w", newline="") as file:
            csv.writer(file).writerows([("id", "title", "image_link", "price"), *some])


def crop_all(folder, sizes, threads):
    """The peer. A photo a thread is its fastest way: no thread waits for another's decoding."""

    def crop(path):
        out = folder / "theirs" / path.stem
        out.mkdir(parents=True)
        for number, data in enumerate(attention_crops(path, sizes, 1)):
            (out / f"{number}.jpg").write_bytes(data)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(crop, (folder / "photos").iterdir()))


def measured(folder, *arguments):
    """Seconds, and the peak of the megabytes that the command and its workers hold together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            family = (process, *process.children(recursive=True))
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.2):
                sys.exit(f"{' '.join(arguments)} failed")
            return time.perf_counter() - start, peak / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photos", type=Path)
    parser.add_argument("--rows", type=int, default=300)
    args = parser.parse_args()

    from everysize.read.placements import Catalogue
    from everysize.workers import cores

    sizes = [placement.pixels for placement in Catalogue().select("google")]
    peer = (
        f"import sys; sys.path.insert(0, {str(HERE)!r}); "
        f"from feed import Path, crop_all; crop_all(Path(), {sizes}, {cores()})"
    )
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        make_feeds(sorted(args.photos.glob("*.jpg")), folder, args.rows)

        def feed(name, *options):
            return measured(folder, "-m", "everysize", "feed", name, "--ad", "ad.toml", *options)

        theirs = measured(folder, "-c", peer)
        shutil.rmtree(folder / "theirs")
        ours, again = feed("all.csv"), feed("all.csv")
        few = feed("few.csv", "--out", "few")
    count = f"{args.rows:,}"
    heading(f"{len(sizes)} sizes a row, on {cores()} cores", "Run", "Seconds", "Peak MB", "Against")
    row(f"libvips's attention crops, {count} photos", *theirs, "")
    row(f"`feed`, {count} rows", *ours, f"{theirs[0] / ours[0]:.1f}x libvips's speed")
    row("The same again, unchanged", *again, f"{again[0] / ours[0]:.1%} of the time")
    row(f"`feed`, {min(FEW_ROWS, args.rows)} rows", *few, f"{few[1] / ours[1]:.0%} of the memory")


if __name__ == "__main__":
    main()
