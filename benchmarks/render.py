"""Rendering, cropping and the maps, against libvips's attention crops.

    python benchmarks/render.py PHOTO

PHOTO should be a large one, ideally 18 megapixels or more; it is saved again at each size and in
each format. Nothing is carried between repetitions but imports, fonts and the loaded network.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

from measure import COMMAND, heading, medians, peak_megabytes, row, run
from peers import attention_crops, pyvips

import everysize
from everysize.analyse import analyse
from everysize.job import Job
from everysize.maps import MAPS
from everysize.model.design import Photo
from everysize.read import installed
from everysize.read.ad_file import load_ad
from everysize.read.picture import Picture
from everysize.read.placements import Catalogue
from everysize.workers import pool

HERE = Path(__file__).parent
GOOGLE = ",".join(placement.size for placement in Catalogue().select("google"))
COPY = {
    "logo": str(HERE.parent / "examples/garden/logo-light.svg"),
    "headline": "Summer starts here",
    "subhead": "Fly to 40 islands from $129",
    "cta": "Book now",
}
OTHER_COPY = {
    "long copy": {
        "headline": "The easy way to get from here to anywhere",
        "subhead": "Free changes and refunds on every fare over $50, all year round",
        "legal": "Terms apply.",
    },
    "Arabic": {"headline": "الصيف يبدأ من هنا", "subhead": "سافر إلى 40 جزيرة", "cta": "احجز الآن"},
    "Japanese": {"headline": "夏は、ここから始まる", "subhead": "40の島々へ", "cta": "今すぐ予約"},
}


def saved(source, folder, width, suffix="jpg"):
    path = folder / f"{width}.{suffix}"
    if not path.exists():
        image = pyvips.Image.thumbnail(source, width, height=width * 2 // 3, crop="centre")
        image.write_to_file(str(path), **({} if suffix == "png" else {"Q": 90}))
    return path


def pixel_sizes(sizes):
    return [placement.pixels for placement in Catalogue().select(sizes)]


def versus(name, photo, sizes="google", copy=COPY, runs=9, **options):
    ad, crops = copy | {"image": str(photo)}, pixel_sizes(sizes)
    ours, theirs = medians(
        lambda: everysize.render(ad, sizes, **options),
        lambda: attention_crops(photo, crops),
        runs=runs,
    )
    row(name, ours, theirs, f"{theirs / ours:.1f}x")


def in_process(photo, heic):
    heading("In a warm process", "Job", "everysize, ms", "libvips's crops, ms", "Speed")
    for name, width in (("0.3", 672), ("4", 2400), ("12", 4240), ("24", 6000), ("100", 12240)):
        versus(f"20 ads, {name} MP JPEG", photo(width), runs=15 if width < 9000 else 3)
    for suffix in ("png", "webp"):
        versus(f"20 ads, 4 MP {suffix.upper()}", photo(2400, suffix), runs=5)
    if heic:
        (ours,) = medians(lambda: everysize.render(COPY | {"image": heic}), runs=3)
        row("20 ads, {0.width}x{0.height} HEIC".format(Picture(heic)), ours, "cannot read it", "")
    usual, rng = photo(2400), random.Random(0)
    versus("1 ad, 300x250", usual, "300x250")
    versus(
        "200 ads",
        usual,
        [(rng.randint(200, 970), rng.randint(90, 600)) for _ in range(200)],
        runs=3,
    )
    versus("1 story, 1080x1920", usual, "meta/story")
    for name, copy in OTHER_COPY.items():
        if installed.covering(copy["headline"][0], 400, "", False):
            versus(f"20 ads, {name}", usual, copy=COPY | copy)
        else:
            row(f"20 ads, {name}", "skipped: no font here has its letters", "", "")
    versus("20 smart crops, no copy", usual, copy={})
    versus("20 ads, `--method aar`", usual, method="aar", runs=5)
    versus("20 HTML5 ads", usual, format="html5", runs=5)


def stages(photo):
    """One render, a step at a time. libvips's crops take their turn too, to compare with."""
    placements = Catalogue().select("google")
    job = design = layouts = None

    def decode():
        nonlocal job, design
        job = Job(load_ad(COPY | {"image": str(photo)}))
        design = job.designs.master(None)
        job.assets.picture(design.photo.image).preview()

    def lay_out():
        nonlocal layouts
        layouts = [job.layout(placement) for placement in placements]

    steps = {
        "Reading and decoding the photo": decode,
        "Finding the subject, and measuring the backdrop": lambda: job.solvers.analysis(design),
        "Choosing a look, shaping the words and drawing the logo": lambda: job.solvers.of(design),
        "Laying out": lay_out,
        "Drawing and encoding": lambda: list(pool().map(job.output, layouts, placements)),
        "libvips's crops": lambda: attention_crops(photo, pixel_sizes("google")),
    }
    heading("Where the time goes", "20 ads from a 4 MP JPEG", "ms")
    for name, ms in zip(steps, medians(*steps.values(), runs=15), strict=True):
        row(name, ms)


def node_peers(photo, modules):
    heading("Other croppers, on the 4 MP JPEG", "20 sizes by", "ms")
    row("everysize, whole ads", *medians(lambda: everysize.render(COPY | {"image": str(photo)})))
    line = ["node", HERE / "peers.js", photo, GOOGLE]
    times = subprocess.check_output(line, env=os.environ | {"NODE_PATH": modules}).split()
    for name, ms in zip(("sharp, attention", "smartcrop.js with sharp"), times, strict=True):
        row(name, float(ms))


def under_caps(photo):
    from msgspec.structs import replace

    heading("Meeting a cap", "Job", "With the cap, ms", "Without, ms", "Cost")
    capped = [slot for slot in Catalogue().select("amazon") if slot.max_bytes == 40_000]
    free, ad = [replace(slot, max_bytes=None) for slot in capped], COPY | {"image": str(photo)}
    tight, loose = medians(lambda: everysize.render(ad, capped), lambda: everysize.render(ad, free))
    row(f"Amazon's {len(capped)} sizes of 40 KB", tight, loose, f"{tight / loose:.2f}x")


def whole_commands(photo, out):
    heading("Whole commands", "Command", "everysize, ms", "libvips script, ms", "Speed", "Peak MB")
    flags = [word for key, value in COPY.items() for word in (f"--{key}", value)]
    for name, width in (("4", 2400), ("24", 6000), ("100", 12240)):
        line = (COMMAND, "render", photo(width), *flags, "--out", out / "ours")
        peer = (sys.executable, HERE / "peers.py", photo(width), out / "theirs", GOOGLE)
        ours, theirs = medians(lambda c=line: run(*c), lambda c=peer: run(*c), runs=7)
        row(f"`render`, {name} MP", ours, theirs, f"{theirs / ours:.2f}x", peak_megabytes(*line))
    row("`--help`", *medians(lambda: run(COMMAND, "--help")), "", "", "")


def each_map(photo):
    heading("Maps of a decoded photo", "Map", "CPU time, ms")
    picture = Picture(photo)
    rgb = picture.preview()
    row(
        "The whole analysis",
        *medians(lambda: analyse(picture, Photo(""), "learned"), clock=process_time),
    )
    for name in MAPS:
        row(
            f"`{name}`",
            *medians(lambda name=name: everysize.importance(rgb, name), clock=process_time),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("photo")
    parser.add_argument("--heic", help="a phone's HEIC photo")
    parser.add_argument("--node-modules", help="a folder with sharp and smartcrop installed")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:

        def photo(width, suffix="jpg"):
            return saved(args.photo, Path(scratch), width, suffix)

        in_process(photo, args.heic)
        stages(photo(2400))
        if args.node_modules:
            node_peers(photo(2400), args.node_modules)
        under_caps(photo(2400))
        whole_commands(photo, Path(scratch))
        each_map(photo(2400))


if __name__ == "__main__":
    main()
