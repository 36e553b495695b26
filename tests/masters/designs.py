"""Masters to resize, drawn as SVG. Each part has a colour of its own, so that it can be found."""

import io

import numpy as np
from masters.svg_files import ad
from PIL import Image
from read.svg_corpus import picture
from skimage import data

import everysize

NAVY, CREAM, YELLOW, RED, GREEN, PINK, TEAL = (
    "#102a54",
    "#fbf3df",
    "#ffc933",
    "#d9381e",
    "#1e9e4a",
    "#ff7ac8",
    "#00b5c5",
)


def rect(x, y, width, height, fill, more=""):
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" {more}/>'


def circle(x, y, radius, fill, more=""):
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" {more}/>'


def text(words, x, y, size, fill="#ffffff", more=""):
    style = f'font-family="Inter" font-size="{size}" fill="{fill}" {more}'
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'


def image(pixels, x, y, width, height, more=""):
    source = picture("PNG", pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels))
    place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    return f'<image {place} preserveAspectRatio="xMidYMid slice" xlink:href="{source}" {more}/>'


def button(x, y, words="Order now"):
    return rect(x, y, 170, 48, YELLOW, 'rx="24"') + text(words, x + 30, y + 32, 22, "#000000")


def target(x, y, radius, more=""):
    """A round picture, whose shape shows any distortion."""
    return f"<g {more}>{circle(x, y, radius, GREEN)}{circle(x, y, radius / 3, CREAM)}</g>"


def logo(x, y):
    return f'<g id="Logo">{rect(x, y, 90, 30, RED)}{circle(x + 15, y + 15, 9, CREAM)}</g>'


def retail(width=800, height=400):
    """Copy at the left, a picture at the right, and a dot that bleeds off a corner."""
    return saved_size(
        width,
        height,
        rect(0, 0, width, height, NAVY),
        circle(width, 0, 46, PINK),
        logo(48, 36),
        text("Fresh coffee daily", 48, 160, 50, more='font-weight="700"'),
        text("Roasted on the day that you order", 48, 210, 22, TEAL),
        button(48, 260),
        target(640, 220, 110),
    )


def banded():
    """A photo, and a brand band along the foot."""
    return saved_size(
        400,
        500,
        image(data.astronaut(), 0, 0, 400, 340),
        rect(0, 340, 400, 160, NAVY),
        text("Reach for the stars", 30, 405, 38, more='font-weight="700"'),
        logo(30, 440),
    )


def saved_size(width, height, *parts):
    return ad("".join(parts), f'width="{width}" height="{height}"')


def written(folder, svg, name="master.svg"):
    (folder / name).write_bytes(svg)
    return folder / name


def imported(folder, *svgs):
    """The ad file's path."""
    files = [written(folder, svg, f"master-{n}.svg") for n, svg in enumerate(svgs)]
    return everysize.import_masters(files, folder / "ad").path


def drawn(ad_file, size, **keys):
    """The output, and its pixels as integers."""
    output = everysize.render({"extends": ad_file, **keys}, size, format="png")[0]
    return output, np.asarray(Image.open(io.BytesIO(output.data)).convert("RGB"), int)


def where(pixels, color):
    """The left, top, right and bottom of the pixels of a colour; None if there are none."""
    wanted = [int(color[at : at + 2], 16) for at in (1, 3, 5)]
    rows, columns = np.nonzero(np.abs(pixels - wanted).max(2) < 12)
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None
