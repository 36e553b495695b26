"""Which paintings make one piece together."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from everysize.masters.pdf.extents import painted_box
from everysize.masters.pdf.glyphs import Run, read_runs
from everysize.masters.pdf.lines import paragraphs
from everysize.masters.pdf.renderer import Renderer
from everysize.masters.pdf.wording import text_of
from everysize.masters.pieces import Text
from everysize.model.geometry import Box
from everysize.model.paint import Outline

_ARTWORK_REACH = 0.8  # ems beyond unseen text, within which its artwork lies
_STROKE_REACH = 0.3  # ems beyond text, within which its strokes lie
_SAME_PLACE = 0.4  # the least intersection over union of text and its artwork or strokes
_TEXTURE = 20  # paintings in a row, in one blend mode, that are one thing
_SLICE_SLACK = 1.0  # px between the edges of two slices of a picture
_SLICES_TRIED = 4  # the latest, when a slice looks for its neighbour
_SEAM = 3  # levels of 255 by which a seam may differ more than the rows beside it


@dataclass
class Unit:
    indices: list[int]  # of its paintings
    bounds: Box  # loosely, and beyond the canvas too
    text: Text | None = None
    is_lettering: bool = False  # even if its words are not known


def units_of(renderer: Renderer) -> list[Unit]:
    """In painting order."""
    every = range(len(renderer.paintings))
    bounds = {index: box for index in every if (box := renderer.bounds(index))}
    units = list(_paragraphs_and_others(renderer, bounds))
    units = _with_artwork_of_text(renderer, units)
    return _with_slices_joined(renderer, _with_textures_joined(renderer, units))


def _joined(units: list[Unit], text: Text | None = None) -> Unit:
    indices = sorted(index for unit in units for index in unit.indices)
    is_lettering = any(unit.is_lettering for unit in units)
    return Unit(indices, Box.around(unit.bounds for unit in units), text, is_lettering)


def _paragraphs_and_others(renderer: Renderer, bounds: Mapping[int, Box]) -> Iterator[Unit]:
    runs: dict[int, list[Run]] = defaultdict(list)
    for run in read_runs(renderer):
        runs[run.painting].append(run)

    def is_text(index: int) -> bool:
        return renderer.paintings[index].kind == "text"

    # A space has no bounds, but is part of its line.
    indices = [
        index for index in range(len(renderer.paintings)) if index in bounds or is_text(index)
    ]
    for are_text, group in itertools.groupby(indices, is_text):
        stretch = list(group)
        owners: dict[int, Unit] = {}
        for lines in paragraphs([run for index in stretch for run in runs.get(index, ())]):
            members = sorted({i for line in lines for i in line.paintings if i in bounds})
            if members:
                box = Box.around(bounds[index] for index in members)
                owners.update(dict.fromkeys(members, Unit(members, box, text_of(lines), True)))
        clip_owners: dict[int, Unit] = {}  # by the number of a showing
        for index in stretch:
            if index not in bounds:
                continue
            showings = renderer.paintings[index].showings
            unit = owners.get(index)
            if unit is None and showings and showings[0].number in clip_owners:
                # It is a further painting within text that clips.
                owner = clip_owners[showings[0].number]
                owner.indices.append(index)
                owner.bounds = Box.around([owner.bounds, bounds[index]])
                continue
            unit = unit or Unit([index], bounds[index], None, are_text)
            if showings:
                clip_owners[showings[0].number] = unit
            if index == unit.indices[0]:
                yield unit


def _with_artwork_of_text(renderer: Renderer, units: list[Unit]) -> list[Unit]:
    """Text takes the paths that stroke it, and the shapes that unseen text makes searchable."""
    done: list[Unit] = []
    waiting = units[::-1]
    while waiting:
        unit = waiting.pop()
        if not unit.text:
            done.append(unit)
            continue
        text = unit.text
        showings = [s for index in unit.indices for s in renderer.paintings[index].showings]
        is_unseen = not any(showing.font.file for showing in showings) and not painted_box(
            renderer, unit.indices, unit.bounds
        )
        if is_unseen:
            text = replace(text, spans=tuple(replace(span, color=None) for span in text.spans))
        artwork = []
        if is_unseen or not all(showing.opacity for showing in showings):
            artwork = _take_last(renderer, done, unit.bounds, _ARTWORK_REACH * text.size)
        for neighbours in (waiting, done):
            reach = _STROKE_REACH * text.size
            if strokes := _take_last(renderer, neighbours, unit.bounds, reach, only_strokes=True):
                index = strokes[0].indices[0]
                width = round(renderer.paintings[index].stroke_width or 0, 3)
                text = replace(text, outline=Outline(paint=renderer.colors(index)[0], width=width))
                artwork += strokes
        done.append(_joined([unit, *artwork], text))
    return done


def _take_last(
    renderer: Renderer, units: list[Unit], text: Box, reach: float, only_strokes: bool = False
) -> list[Unit]:
    """Takes the shapes off the end of `units` that together lie just where the text does."""
    taken: list[Unit] = []
    for unit in reversed(units):
        painting = renderer.paintings[unit.indices[0]]
        room = text.grown(reach + 2 * (painting.stroke_width or 0))
        if unit.is_lettering or painting.kind != "shape" or not room.holds(unit.bounds):
            break
        if only_strokes and painting.stroke_width is None:
            break
        taken.append(unit)
    if not taken or Box.around(unit.bounds for unit in taken).likeness(text) < _SAME_PLACE:
        return []
    if only_strokes and len(taken) == 1:  # a frame
        return []
    del units[-len(taken) :]
    return taken


def _with_textures_joined(renderer: Renderer, units: list[Unit]) -> list[Unit]:
    def blend_mode(unit: Unit) -> str | None:
        painting = renderer.paintings[unit.indices[0]]
        return painting.blend_mode if painting.blend and not unit.is_lettering else None

    done = []
    for mode, group in itertools.groupby(units, blend_mode):
        alike = list(group)
        done += [_joined(alike)] if mode and len(alike) >= _TEXTURE else alike
    return done


def _with_slices_joined(renderer: Renderer, units: list[Unit]) -> list[Unit]:
    """Programs cut a picture into strips and tiles when they flatten a page or print it."""
    starts: list[int] = []  # of the stretches that are one picture
    for place in range(len(units)):
        neighbour = _earlier_slice(renderer, units, place)
        if neighbour is None:
            starts.append(place)
        while neighbour is not None and starts[-1] > neighbour:
            starts.pop()
    if len(starts) == len(units):
        return units
    stretches = [units[start:end] for start, end in itertools.pairwise([*starts, len(units)])]
    done = [_joined(stretch) if len(stretch) > 1 else stretch[0] for stretch in stretches]
    return _with_slices_joined(renderer, done)  # rows of tiles, now that they are rows


def _earlier_slice(renderer: Renderer, units: list[Unit], place: int) -> int | None:
    for other in range(place, max(place - _SLICES_TRIED, 0) - 1, -1):
        if renderer.paintings[units[other].indices[0]].kind != "pixels":
            break
        if other < place and _goes_on(renderer, units[other], units[place]):
            return other
    return None


def _goes_on(renderer: Renderer, one: Unit, other: Unit) -> bool:
    """Whether two pictures share a whole edge, at which no seam shows."""
    for is_stacked in (True, False):
        boxes = (unit.bounds if is_stacked else _transposed(unit.bounds) for unit in (one, other))
        upper, lower = sorted(boxes, key=lambda box: box.y)
        misses = upper.x - lower.x, upper.right - lower.right, upper.bottom - lower.y
        if max(map(abs, misses)) > _SLICE_SLACK:
            continue
        strip, size = Box(upper.x, lower.y - 3, upper.width, 6), (100, 6)
        if not is_stacked:
            strip, size = _transposed(strip), size[::-1]
        rows = renderer.draw(one.indices + other.indices, strip, size).astype(int)
        steps = np.abs(np.diff(rows if is_stacked else rows.swapaxes(0, 1), axis=0)).mean((1, 2))
        return bool(steps[1:-1].max() <= 2 * max(steps[0], steps[-1]) + _SEAM)
    return False


def _transposed(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)
