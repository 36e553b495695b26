"""A small designed ad, imported: for tests of what is done with an ad that has a master."""

import base64
import io
import tomllib

import numpy as np
import skimage.data
from PIL import Image, ImageDraw, ImageFilter, ImageOps

import everysize

NAVY, YELLOW, GREEN = (20, 40, 90), (255, 196, 0), (0, 170, 120)
WIDE, TALL = "600x300", "240x600"


def _embedded(picture, id, box):
    buffer = io.BytesIO()
    picture.save(buffer, "PNG")
    x, y, width, height = box
    data = base64.b64encode(buffer.getvalue()).decode()
    return (
        f'<image id="{id}" x="{x}" y="{y}" width="{width}" height="{height}" '
        f'preserveAspectRatio="none" href="data:image/png;base64,{data}"/>'
    )


def scenery(size, name="coffee"):
    return ImageOps.fit(Image.fromarray(getattr(skimage.data, name)()), size)


def _product():
    picture = Image.new("RGBA", (400, 480))
    shape = Image.new("L", picture.size)
    ImageDraw.Draw(shape).ellipse((4, 4, 395, 475), 255)
    picture.paste(scenery(picture.size, "chelsea"), mask=shape.filter(ImageFilter.GaussianBlur(1)))
    return picture


def _text(id, words, x, y, size, color="#fff"):
    return (
        f'<text id="{id}" x="{x}" y="{y}" font-family="Inter" font-weight="700" '
        f'font-size="{size}" fill="{color}">{words}</text>'
    )


def _button(x, y):
    return (
        f'<g id="button"><rect x="{x}" y="{y}" width="130" height="40" rx="20" fill="#ffc400"/>'
        f"{_text('label', 'Shop now', x + 22, y + 26, 18, '#14285a')}</g>"
    )


def _logo(x, y):
    return (
        f'<g id="logo" fill="#00aa78" transform="translate({x} {y})">'
        '<circle cx="14" cy="14" r="14"/><path d="M34 28l14-28 14 28zM68 0h24v28H68z"/></g>'
    )


def _svg(width, height, *parts):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<rect id="background" width="{width}" height="{height}" fill="#14285a"/>'
        f"{''.join(parts)}</svg>"
    )


def wide(legal="Terms apply."):
    return _svg(
        600,
        300,
        _embedded(scenery((480, 900)), "photo", (440, 0, 160, 300)),
        _embedded(_product(), "product", (310, 90, 100, 120)),
        _logo(24, 20),
        _text("headline", "Summer is here", 24, 104, 34),
        _text("subhead", "Chairs for every garden", 24, 138, 17),
        _text("price", "$49", 24, 192, 28, "#ffc400"),
        _button(24, 214),
        _text("legal", legal, 24, 286, 11),
    )


def tall():
    """With a shorter headline, and no subhead or small print."""
    return _svg(
        240,
        600,
        _embedded(scenery((720, 480)), "photo", (0, 0, 240, 160)),
        _text("headline", "Summer", 48, 220, 34),
        _embedded(_product(), "product", (70, 250, 100, 120)),
        _text("price", "$49", 92, 430, 28, "#ffc400"),
        _button(55, 460),
        _logo(74, 545),
    )


def twice_as_large(master):
    """Of `wide()`."""
    return master.replace(
        'width="600" height="300"', 'width="1200" height="600" viewBox="0 0 600 300"', 1
    )


def imported(folder, *masters):
    """The ad file's path."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"master-{number}.svg" for number in range(len(masters))]
    for path, master in zip(paths, masters, strict=True):
        path.write_text(master, encoding="utf-8")
    return everysize.import_masters(paths, folder).path


def as_dict(path):
    """With whole paths, to be changed and rendered."""
    text = path.read_text(encoding="utf-8")
    return tomllib.loads(text.replace('"artwork/', f'"{path.parent.as_posix()}/artwork/'))


def in_outlines(ad, id):
    """As if the designer had turned that copy into outlines."""
    ad.pop(id)
    for master in ad["masters"].values():
        lettering = master["layers"][id]["lettering"]
        for key in ("reads", "is_live", "font", "runs"):
            lettering.pop(key, None)
        for line in lettering.get("lines", ()):
            line["words"] = [[" ", *word[1:]] for word in line["words"]]
    return ad


def share_of(pixels, color, box=None):
    """How much of the box, or of all the pixels, is about that colour."""
    if box is not None:
        x, y, width, height = map(round, box)
        pixels = pixels[y : y + height, x : x + width]
    return float((np.abs(pixels.astype(int) - color).max(2) < 24).mean())
