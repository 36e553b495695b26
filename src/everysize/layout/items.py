"""One element measured to fit a space. None means that it cannot fit legibly."""

import math
from typing import NamedTuple

from everysize.layout.brief import Piece
from everysize.layout.ruler import Ruler
from everysize.text.paragraph import Setting

# A plate's padding in ems, sideways and up: at ease, then when squeezed.
_PADDING = {"cta": ((1.2, 0.86), (0.65, 0.55))}
_LABEL_PADDING = ((0.55, 0.42), (0.4, 0.3))
_TAB_RIM = 0.44  # of a logo's height, above and below together


class Item(NamedTuple):
    piece: Piece
    size: float  # of its type, or its image's height
    setting: Setting | None
    width: float
    height: float
    squeeze: float = 0  # how much smaller than it would like to be, as a log


def text_item(
    piece: Piece, settings: list[Setting], size: float, least: float, width: float
) -> Item | None:
    """In the fewest lines; a little smaller, if that saves one."""
    for setting in settings:
        fitted = min(size, width / setting.width)
        if fitted >= least and (fitted >= 0.88 * size or setting is settings[-1]):
            strain = math.log(size / fitted) + 0.04 * (len(setting.lines) - 1)
            return Item(
                piece, fitted, setting, setting.width * fitted, setting.height * fitted, strain
            )
    return None


def label_item(
    piece: Piece, settings: list[Setting], size: float, least: float, width: float, height: float
) -> Item | None:
    """Text on a plate: the padding gives way first, then the size, and last of all it wraps."""
    assert piece.paragraph
    (easy_x, easy_y), (tight_x, tight_y) = _PADDING.get(piece.role, _LABEL_PADDING)
    for extra_lines, setting in enumerate(settings):
        across = setting.width
        down = piece.paragraph.cap_height + setting.baselines[-1] - setting.baselines[0]
        fits = min(width / (across + easy_x + tight_x), height / (down + easy_y + tight_y))
        fitted = max(min(size, fits), least)
        if width >= (across + 2 * tight_x) * fitted and height >= (down + 2 * tight_y) * fitted:
            across, down = across + 2 * easy_x, down + 2 * easy_y
            plate = min(across * fitted, width), min(down * fitted, height)
            squeeze = 0.6 * math.log(across * down * size**2 / math.prod(plate))
            return Item(piece, fitted, setting, *plate, squeeze + extra_lines)
    return None


def image_item(piece: Piece, ruler: Ruler, width: float, height: float) -> Item | None:
    aspect = max(artwork.aspect for artwork in piece.artworks)
    least, ideal = ruler.image_heights(piece.element, aspect)
    rim = 0.0
    if piece.role == "logo" and ruler.logo_on_tab:  # which takes room, and adds weight
        rim, ideal = _TAB_RIM, max(0.82 * ideal, least)
    fitted = min(
        ideal, width / (aspect + rim), max(height / (1 + rim), least * (piece.role == "image"))
    )
    if fitted < least - 1e-6:
        return None
    return Item(
        piece,
        fitted,
        None,
        fitted * (aspect + rim),
        fitted * (1 + rim),
        0.6 * math.log(ideal / fitted),
    )
