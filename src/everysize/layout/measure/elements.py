"""One element fitted into a space, in the placement's pixels. None means that it cannot fit."""

import math
from typing import NamedTuple

from everysize.layout.measure.prepared import PreparedElement
from everysize.model.geometry import Box, Matrix
from everysize.text.paragraph import Setting

NATURAL_SIZE = 100  # px: what a figure is built at if it has no box, before it is scaled
_WORTH_A_LINE = 0.88  # text shrinks to this share of its size if that saves a line
_COST_OF_A_LINE = 0.04
_COST_OF_A_WRAPPED_LABEL = 6.0  # for each further line
_COST_OF_SQUEEZING = 0.6  # times the log of how much smaller a plate or an image is
_ROUNDEL_RIM, _CORNERS_FILLED = 1.26, 0.9  # lines seldom reach the corners of their box


class Measured(NamedTuple):
    prepared: PreparedElement
    size: float  # of its type, or else its height
    setting: Setting | None  # its lines
    width: float
    height: float
    cost: float = 0  # for being smaller, or in more lines, than it would like


def fit_text(
    prepared: PreparedElement, settings: list[Setting], size: float, least: float, width: float
) -> Measured | None:
    """In the fewest lines; a little smaller, if that saves one."""
    for setting in settings:
        fitted = min(size, width / setting.width)
        if fitted >= least and (fitted >= _WORTH_A_LINE * size or setting is settings[-1]):
            cost = math.log(size / fitted) + _COST_OF_A_LINE * (len(setting.lines) - 1)
            return as_set(prepared, setting, fitted, cost)
    return None


def as_set(prepared: PreparedElement, setting: Setting, size: float, cost: float = 0) -> Measured:
    return Measured(prepared, size, setting, setting.width * size, setting.height * size, cost)


def fit_label(
    prepared: PreparedElement,
    settings: list[Setting],
    sizes: tuple[float, float],
    width: float,
    height: float,
) -> Measured | None:
    """Text on a plate: the padding gives way first, then the size, and last of all it wraps.

    `sizes` are the least type size and the one that is wanted.
    """
    assert prepared.paragraph and prepared.plate
    least, size = sizes
    (easy_x, easy_y), (tight_x, tight_y) = prepared.plate.padding, prepared.plate.tight_padding
    for further_lines, setting in enumerate(settings):
        across = setting.width  # in ems, as is `down`
        down = prepared.paragraph.cap_height + setting.baselines[-1] - setting.baselines[0]
        half_padded = min(width / (across + easy_x + tight_x), height / (down + easy_y + tight_y))
        fitted = max(min(size, half_padded), least)
        if width < (across + 2 * tight_x) * fitted or height < (down + 2 * tight_y) * fitted:
            continue
        across, down = across + 2 * easy_x, down + 2 * easy_y
        plate_width, plate_height = min(across * fitted, width), min(down * fitted, height)
        shrinkage = across * down * size**2 / (plate_width * plate_height)
        cost = _COST_OF_SQUEEZING * math.log(shrinkage) + _COST_OF_A_WRAPPED_LABEL * further_lines
        return Measured(prepared, fitted, setting, plate_width, plate_height, cost)
    return None


def fit_roundel(
    prepared: PreparedElement, least: float, ideal: float, most: float
) -> Measured | None:
    """Text in a circle. `least` is a type size; `ideal` and `most` are diameters."""
    assert prepared.paragraph
    setting = min(prepared.paragraph.settings, key=_circle_around)
    ems = _circle_around(setting)
    diameter = max(min(ideal, most), least * ems)
    if diameter > most:
        return None
    return Measured(prepared, max(diameter / ems, least), setting, diameter, diameter)


def _circle_around(setting: Setting) -> float:
    """Its diameter in ems, with a rim."""
    return _ROUNDEL_RIM * math.hypot(setting.width, _CORNERS_FILLED * setting.height)


def fit_image(
    prepared: PreparedElement,
    heights: tuple[float, float],
    width: float,
    height: float,
    rim: float = 0,
) -> Measured | None:
    """An image or a figure. `heights` are the least and the ideal, and `rim` is room for a tab."""
    least, ideal = heights
    aspect = aspect_of(prepared)
    fitted = min(ideal, width / (aspect + rim), height / (1 + rim))
    if fitted < least - 1e-6:
        return None
    cost = _COST_OF_SQUEEZING * math.log(ideal / fitted)
    return Measured(prepared, fitted, None, fitted * (aspect + rim), fitted * (1 + rim), cost)


def aspect_of(prepared: PreparedElement) -> float:
    """An image's or a figure's width over its height; of several versions, the widest's."""
    if prepared.is_figure:
        box = figure_box(prepared)
        return box.width / box.height
    return max(artwork.aspect for artwork in prepared.artworks)


def natural_text(prepared: PreparedElement) -> Measured:
    """Text in a figure: at `NATURAL_SIZE`, and broken only where its author broke it."""
    assert prepared.paragraph
    setting = prepared.paragraph.settings[0]
    if not prepared.plate:
        return as_set(prepared, setting, NATURAL_SIZE)
    label = fit_label(prepared, [setting], (NATURAL_SIZE, NATURAL_SIZE), math.inf, math.inf)
    assert label
    return label


def upright_box(prepared: PreparedElement) -> Box:
    """A figure's box before it is rotated or scaled."""
    if prepared.members:
        return Box.around(map(figure_box, prepared.members))
    if prepared.element.box:
        return prepared.element.box
    if prepared.paragraph:
        text = natural_text(prepared)
        return Box(0, 0, text.width, text.height)
    aspect = prepared.artworks[0].aspect if prepared.artworks else 1
    return Box(0, 0, aspect * NATURAL_SIZE, NATURAL_SIZE)


def figure_box(prepared: PreparedElement) -> Box:
    """The box around a figure once it is rotated, before it is scaled."""
    box = upright_box(prepared)
    return Matrix.rotation(prepared.element.rotation, box.centre).around(box)
