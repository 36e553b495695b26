"""Draws maps.jpg and carving.jpg from photos that scikit-image ships."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from skimage import data

import everysize
from everysize.maps import MAPS
from everysize.maps.api import heat_map
from everysize.seams import pictures
from everysize.seams.carver import Carver

GAP, CAPTION = 8, 26


def contact_sheet(name: str, rows: list[dict[str, np.ndarray]], height: int) -> None:
    """Rows of captioned pictures, all of one height."""
    sheet = Image.new("RGB", (4000, len(rows) * (height + CAPTION + GAP)), "white")
    pen, font, width = ImageDraw.Draw(sheet), ImageFont.load_default(15), 0
    for number, row in enumerate(rows):
        x, y = GAP, number * (height + CAPTION + GAP)
        for caption, pixels in row.items():
            size = pixels.shape[1] * height // len(pixels), height
            sheet.paste(Image.fromarray(pixels).resize(size), (x, y + CAPTION))
            pen.text((x, y + 6), caption, "black", font)
            x += size[0] + GAP
        width = max(width, x)
    sheet.crop((0, 0, width, sheet.height)).save(Path(__file__).with_name(name), quality=80)


def maps() -> None:
    photo = data.coffee()
    tiles = [("photo", photo)]
    tiles += [(name, heat_map(everysize.importance(photo, name), photo)) for name in MAPS]
    contact_sheet("maps.jpg", [dict(tiles[at : at + 5]) for at in range(0, len(tiles), 5)], 152)


def carving() -> None:
    photo, size, rows = data.rocket(), (440, 427), []
    for energy in ("gradient", "entropy", "ip"):
        carver = Carver(photo, energy, pure=True)
        rows.append(
            {
                f"{energy}: energy": pictures.energy_drawn(carver),
                "cumulative energy, best seam": pictures.cost_drawn(carver, size),
                "200 seams": pictures.seams_drawn(carver, size),
                "result": carver.to(size),
            }
        )
    contact_sheet("carving.jpg", rows, 208)


if __name__ == "__main__":
    maps()
    carving()
