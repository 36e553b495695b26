"""A frame's blocks as placed elements, on the file's whole pixels."""

import math
from collections.abc import Iterator

from everysize.layout.frame import ALIGNMENT, Frame
from everysize.layout.items import Item
from everysize.layout.palette import Palette
from everysize.model.color import BLACK, WHITE, Color
from everysize.model.geometry import Box
from everysize.model.layout import Image, Line, Placed, Plate
from everysize.text.shaping import SOFT_HYPHEN

_CORNERS = {"cta": 0.2, "badge": 0.16}  # a plate's radius, as a share of its height


def set_out(frame: Frame, palette: Palette, scale: int) -> Iterator[tuple[Item, Placed]]:
    for block, x, y in frame.places:
        for item, top in block.items:
            element = item.piece.element
            stated = element.align and not item.piece.is_filled and not frame.name.startswith("row")
            align = ALIGNMENT[element.align] if element.align and stated else frame.align
            box = Box(x + align * (block.width - item.width), y + top, item.width, item.height)
            box = box.scaled(scale, scale)
            if item.piece.artworks:
                yield (
                    item,
                    with_artwork(item, 0, box.grown((item.size * scale - box.height) / 2), scale),
                )
            else:
                yield item, _text(item, box, align, palette, scale)


def with_artwork(item: Item, version: int, box: Box, scale: int) -> Placed:
    """On the placement's whole pixels, which is where a browser would put it too."""
    artwork, element = item.piece.artworks[version], item.piece.element
    height = max(round(box.height / scale), 1)
    width = max(round(height * artwork.aspect), 1)
    x, y = (middle / scale for middle in box.centre)
    snapped = Box(round(x - width / 2), round(y - height / 2), width, height).scaled(scale, scale)
    return Placed(element.id, element.role, snapped, image=Image(artwork.path, artwork.ink))


def _text(item: Item, box: Box, align: float, palette: Palette, scale: int) -> Placed:
    piece, setting, element = item.piece, item.setting, item.piece.element
    assert setting and piece.paragraph
    size, color, plate, top = item.size * scale, element.color or palette.ink, None, box.y
    if piece.is_filled:
        # The capitals are centred, with the same whole number of pixels above and below them.
        cap = piece.paragraph.cap_height * size
        body = round(cap + (setting.baselines[-1] - setting.baselines[0]) * size)
        padding = math.floor((box.height - body) / 2 + 0.25)
        box = Box(
            round(box.x),
            round(box.centre[1] - body / 2) - padding,
            round(box.width),
            body + 2 * padding,
        )
        top, align = box.y + padding + round(cap) - setting.baselines[0] * size, 0.5
        fill = element.fill or _fill_under(element.color, palette, element.role)
        radius = _CORNERS.get(element.role, 0.16) if element.radius is None else element.radius
        plate, color = (
            Plate(box, fill, radius * box.height),
            element.color or palette.label_on(fill),
        )
    first = round(top + setting.baselines[0] * size)
    leading = round(
        (setting.baselines[-1] - setting.baselines[0]) / max(len(setting.lines) - 1, 1) * size
    )
    lines = []
    for row, shaped in enumerate(setting.lines):
        ink = shaped.ink.scaled(size, size)
        left = box.x + align * (box.width - ink.width)
        x, baseline = (left if align == 0.5 else round(left)) - ink.x, first + row * leading
        edges = ink.moved(x, baseline).grown(-0.01).edges
        whole = Box.between(*map(math.floor, edges[:2]), *map(math.ceil, edges[2:]))
        lines.append(Line(shaped, x, baseline, whole))
    box = box if plate else Box.around(line.ink for line in lines)
    words = " ".join(piece.paragraph.text.replace(SOFT_HYPHEN, "").split("\n"))
    return Placed(element.id, element.role, box, size, color, tuple(lines), plate, text=words)


def _fill_under(label: Color | None, palette: Palette, role: str) -> Color:
    """A badge must not pass for a second button, and a stated label must read on its plate."""
    choices = (palette.accent, palette.ink) if role == "cta" else (palette.ink, palette.accent)
    return next(
        c for c in (*choices, palette.ground, WHITE, BLACK) if not label or label.contrast(c) >= 4.5
    )
