"""Draws the manual's sample ads: python docs/pictures/make_gallery.py"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from skimage import data

import everysize
from everysize.read.looks import LOOKS

HERE = Path(__file__).parent
GARDEN = HERE.parents[1] / "examples/garden"
GAP, PAPER = 12, "#ececef"
COLUMNS = [
    ["300x600"],
    ["160x600"],
    ["580x400", "468x60", "320x50"],
    ["300x250", "336x280"],
]


def picture(output, zoom=1):
    image = Image.open(io.BytesIO(output.data))
    return image.resize([round(side * zoom) for side in image.size], Image.Resampling.LANCZOS)


def joined(images, axis):
    """Side by side (axis 0) or one above another (axis 1)."""
    length = sum(image.size[axis] + GAP for image in images) - GAP
    breadth = max(image.size[1 - axis] for image in images)
    sheet, at = Image.new("RGB", (length, breadth)[:: 1 - 2 * axis], PAPER), 0
    for image in images:
        sheet.paste(image, (at, 0)[:: 1 - 2 * axis])
        at += image.size[axis] + GAP
    return sheet


def save(image, name):
    sheet = Image.new("RGB", (image.width + 2 * GAP, image.height + 2 * GAP), PAPER)
    sheet.paste(image, (GAP, GAP))
    sheet.save(HERE / f"{name}.jpg", quality=84, subsampling=0, optimize=True)


def one(ad, size, **options):
    return picture(everysize.render(ad, size, **options)[0])


def looks():
    columns = []
    for name in LOOKS:
        ad = {"extends": GARDEN / "ad.toml", "look": name}
        ad["logo"] = {"on_dark": GARDEN / "logo-light.svg", "on_light": GARDEN / "logo-dark.svg"}
        label = Image.new("RGB", (300, 20), PAPER)
        ImageDraw.Draw(label).text((0, 0), name, "black", font_size=18)
        ads = [one(ad, size) for size in ("300x600", "300x250", "300x50")]
        columns.append(joined([label, *ads], 1))
    save(joined(columns, 0), "looks")


def sale():
    offer = {"price": {"now": "$9.50", "was": "$14.00"}, "badge": "Save 30%"}
    ads = everysize.render({"extends": GARDEN / "ad.toml", "legal": "Ends 31 May."} | offer)
    save(
        joined([joined([picture(ads[size]) for size in column], 1) for column in COLUMNS], 0),
        "sale",
    )


def main():
    looks()
    sale()
    garden = {"extends": GARDEN / "ad.toml"}
    kinds = ("overlay", "extended", "fade", "panel", "inset", "none")
    forced = [one(garden | {"look": "photo", "compositions": kind}, "480x320") for kind in kinds]
    save(joined([joined(forced[:3], 0), joined(forced[3:], 0)], 1), "compositions")

    methods = ("adaptive", "aar", "center")
    save(joined([one(garden, "728x90", method=method) for method in methods], 1), "methods")

    campaign = everysize.render(GARDEN / "campaign.toml", "meta/feed")
    save(joined([picture(output, 0.36) for output in campaign], 0), "languages")

    with tempfile.TemporaryDirectory() as scratch:
        portrait = Path(scratch) / "astronaut.png"
        Image.fromarray(data.astronaut()).save(portrait)
        ad = {"image": portrait, "headline": "Reach for the stars", "cta": "Book a visit"}
        rows = joined([one(ad, size) for size in ("728x90", "468x60", "320x100")], 1)
        save(joined([one(ad, "336x280"), rows], 0), "portrait")


if __name__ == "__main__":
    main()
