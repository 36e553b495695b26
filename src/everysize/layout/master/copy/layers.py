"""A setting as a group of layers, which says what it reads as."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from everysize.layout.master.copy.artwork import Artwork, clear_margin
from everysize.layout.master.copy.breaking import SHARES
from everysize.layout.master.copy.settings import upright_box
from everysize.layout.master.copy.style import shadow_of
from everysize.layout.master.copy.words import PlacedRow, Words
from everysize.model.color import Color
from everysize.model.geometry import IDENTITY, Box, Matrix
from everysize.model.lettering import ShapedLine
from everysize.model.master import Part
from everysize.model.master_lettering import Align, Lettering, levelling
from everysize.model.scene import Contour, GroupLayer, ImageLayer, Line, Reading, ShapeLayer

_LEEWAY = 1  # px
_CRISP_BELOW = 24  # px: smaller type is crisper with its baselines on whole pixels


def whole_artwork(part: Part, lettering: Lettering, artwork: Artwork, box: Box) -> GroupLayer:
    """The artwork uncut, with its body in `box`."""
    onto_box = Matrix.between(part.body, box)
    shown = onto_box.around(part.box)
    with_margin = shown if shown.is_on_pixels() else shown.grown(clear_margin(shown))
    source = Matrix.between(shown, Box(0, 0, *artwork.size)).around(with_margin)
    image = ImageLayer(file=artwork.file, source=source, box=with_margin)

    size, words = lettering.size * onto_box.a, " ".join(lettering.reads.split())
    matrix, lines = _as_designed(part, lettering, box), []
    for line in lettering.lines:
        x, baseline = matrix.point(line.box.x, line.baseline)
        lines.append(_unshaped(line.text, matrix.around(line.box).within(box), x, baseline, size))
    reading = Reading(
        words=words,
        box=box,
        size=size,
        color=Color.from_hex(lettering.color),
        lines=tuple(lines or [_unshaped(words, box, box.x, box.bottom, size)]),
    )
    return GroupLayer(layers=(image,), reading=reading)


def own_rows(part: Part, lettering: Lettering, words: Words, box: Box) -> GroupLayer:
    """Just where the artwork would be, with its body in `box`."""
    return _rows(words, words.own_rows(), lettering.rotation, _as_designed(part, lettering, box))


def _as_designed(part: Part, lettering: Lettering, box: Box) -> Matrix:
    """From the lettering's places to the scene's, when its body is in `box`."""
    width, height = lettering.artwork or part.box[2:]
    shown = Matrix.between(part.body, box).around(part.box)
    turn = levelling(lettering.rotation, width, height).inverse()
    return turn.then(Matrix.between(Box(0, 0, width, height), shown))


def fitted_rows(
    words: Words, rows: Sequence[PlacedRow], rotation: float, box: Box, align: Align
) -> GroupLayer:
    """The rows turned, and scaled evenly so that their ink fills `box` as far as it can."""
    ink = upright_box(rows, rotation)
    # Heights are small, so a pixel's difference in how they were measured would count for much.
    zoom = min(box.width / ink.width, (box.height + _LEEWAY) / ink.height)
    x = box.x + SHARES[align] * (box.width - zoom * ink.width) - zoom * ink.x
    y = box.y + (box.height - zoom * ink.height) / 2 - zoom * ink.y
    matrix = Matrix.rotation(rotation, (0, 0)).then(Matrix(zoom, 0, 0, zoom, x, y))
    return _rows(words, rows, rotation, matrix)


def _rows(words: Words, rows: Sequence[PlacedRow], rotation: float, matrix: Matrix) -> GroupLayer:
    """`matrix` turns them by `rotation`, scales them evenly and puts them in the scene."""
    zoom = math.hypot(matrix.a, matrix.b)
    if rotation:
        turn = Matrix(1 / zoom, 0, 0, 1 / zoom).then(matrix)
        rows = [PlacedRow(row, zoom * x, zoom * baseline) for row, x, baseline in rows]
        turned = GroupLayer(layers=words.layers(rows, zoom), transform=turn)
        return GroupLayer(layers=(turned,), reading=_reading(words, rows, zoom, turn))
    rows = [PlacedRow(row, *matrix.point(x, baseline)) for row, x, baseline in rows]
    if words.size * zoom < _CRISP_BELOW:
        rows = [placed._replace(baseline=round(placed.baseline)) for placed in rows]
    return GroupLayer(
        layers=words.layers(rows, zoom), reading=_reading(words, rows, zoom, IDENTITY)
    )


def recolored(artwork: GroupLayer, color: Color, lettering: Lettering) -> GroupLayer:
    """The artwork's silhouette in one colour."""
    assert artwork.reading
    silhouette = GroupLayer(layers=artwork.layers)
    shadow = shadow_of(lettering, artwork.reading.size)
    if shadow:
        # Its own shadow would take the colour too. Masking it by itself all but removes that.
        silhouette = replace(silhouette, mask=silhouette)
    contour = Contour(box=artwork.box.touched_pixels())
    painted = ShapeLayer(contour=contour, fill=color, mask=silhouette, shadow=shadow)
    return GroupLayer(layers=(painted,), reading=replace(artwork.reading, color=color))


def _reading(words: Words, rows: Sequence[PlacedRow], zoom: float, turn: Matrix) -> Reading:
    size, lines = words.size * zoom, []
    for placed in rows:
        for line in placed.row.lines:
            ink = placed.placed(line.ink, zoom)
            x, baseline = turn.point(ink.x, placed.baseline + zoom * line.baseline)
            lines.append(_unshaped(line.text, turn.around(ink), x, baseline, size))
    return Reading(
        words=" ".join(words.text.split()),
        box=Box.around(line.ink for line in lines),
        size=size,
        color=words.color,
        lines=tuple(lines),
    )


def _unshaped(text: str, ink: Box, x: float, baseline: float, size: float) -> Line:
    in_ems = ink.moved(-x, -baseline).scaled(1 / size, 1 / size)
    return Line(ShapedLine(text, (), in_ems), x, baseline, ink)
