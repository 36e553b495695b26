"""A setting as a group of layers, which says what it reads as."""

from collections.abc import Sequence

from everysize.layout.master.copy.breaking import SHARES
from everysize.layout.master.copy.settings import upright_box
from everysize.layout.master.copy.words import PlacedRow, Words
from everysize.model.color import Color
from everysize.model.geometry import Box, Matrix
from everysize.model.lettering import ShapedLine
from everysize.model.master import Part
from everysize.model.master_lettering import Align, Lettering, levelling
from everysize.model.scene import GroupLayer, ImageLayer, Line, Reading


def whole_artwork(
    part: Part, lettering: Lettering, picture_size: tuple[int, int], box: Box
) -> GroupLayer:
    """The artwork uncut, with its body in `box`."""
    onto_box = Matrix.between(part.body, box)
    shown = onto_box.around(part.box)
    image = ImageLayer(file=part.file, source=Box(0, 0, *picture_size), box=shown)
    size, words = lettering.size * onto_box.a, " ".join(lettering.reads.split())
    lines = [_unshaped(words, box, box.x, box.bottom, size)]
    if lettering.artwork and lettering.lines:
        width, height = lettering.artwork
        turn = levelling(lettering.rotation, width, height).inverse()
        matrix = turn.then(Matrix.between(Box(0, 0, width, height), shown))
        lines = []
        for line in lettering.lines:
            x, baseline = matrix.point(line.box.x, line.baseline)
            ink = matrix.around(line.box).within(box)
            lines.append(_unshaped(line.text, ink, x, baseline, size))
    color = Color.from_hex(lettering.color)
    reading = Reading(words=words, box=box, size=size, color=color, lines=tuple(lines))
    return GroupLayer(layers=(image,), reading=reading)


def fitted_rows(
    words: Words, rows: Sequence[PlacedRow], rotation: float, box: Box, align: Align
) -> GroupLayer:
    """The rows turned, and scaled evenly so that their ink fills `box` as far as it can."""
    ink = upright_box(rows, rotation)
    zoom = min(box.width / ink.width, box.height / ink.height)
    x = box.x + SHARES[align] * (box.width - zoom * ink.width) - zoom * ink.x
    y = box.y + (box.height - zoom * ink.height) / 2 - zoom * ink.y
    if rotation:
        turn = Matrix.rotation(rotation, (0, 0)).then(Matrix(e=x, f=y))
        rows = [PlacedRow(row, zoom * left, zoom * baseline) for row, left, baseline in rows]
        layers = (GroupLayer(layers=words.layers(rows, zoom), transform=turn),)
        return GroupLayer(layers=layers, reading=_reading(words, rows, zoom, turn))
    rows = [PlacedRow(row, x + zoom * left, y + zoom * baseline) for row, left, baseline in rows]
    return GroupLayer(
        layers=words.layers(rows, zoom), reading=_reading(words, rows, zoom, Matrix())
    )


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
