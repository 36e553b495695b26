"""Parts as pieces: their names, kinds, colours and tight boxes."""

import math
from collections import Counter
from typing import Literal
from xml.etree.ElementTree import Element

from everysize.masters import blends, rgba
from everysize.masters.pieces import Group, Piece
from everysize.masters.svg import wording
from everysize.masters.svg.design import Design
from everysize.masters.svg.extents import Extent
from everysize.masters.svg.names import name_of
from everysize.masters.svg.parts import Part, drawn
from everysize.masters.svg.places import GROUPS, blend_of, has, opacity_of, walk
from everysize.masters.svg.shapes import SHAPES
from everysize.model.color import Color
from everysize.model.geometry import Box

_MOST_MEASURED = 200  # parts that are drawn to find their boxes: the largest that need it
_MEASURING_PIXELS = 250_000  # in each such drawing
_MEASURING_SIDE = 2_500  # px, at most
_FINEST = 2  # of its pixels to one of the canvas
_FAINTEST = 1  # the alpha that counts as nothing
_BEYOND = 0.5  # px past the canvas, from which a piece has a reach


def pieces_of(parts: list[Part], design: Design, canvas: Box) -> dict[Piece, list[Part]]:
    """In painting order. A piece is one part, or the several texts that make one wording."""
    on_canvas = Extent(canvas, is_rectangle=True)
    loose = [p for p in parts if not (p.extent.within(on_canvas) or p.extent).is_tight]
    measured = set(sorted(loose, key=lambda part: -part.extent.box.area)[:_MOST_MEASURED])
    boxes: dict[Part, tuple[Box, Box]] = {}
    for part in parts:
        box, reach = part.extent.box.within(canvas), part.extent.box
        if part in measured:
            box = _measured(part, box, design)
            if canvas.grown(_BEYOND).holds(reach):
                reach = box
            elif box.area > 0 and not part.extent.is_tight:
                reach = _measured(part, reach, design)
        if box.area > 0:
            boxes[part] = box, Box.around([box, reach]) if reach.area > 0 else box
    runs = wording.joined(list(boxes), design)
    labels = _Labels(runs, design)
    pieces = {}
    for run in runs:
        box, reach = (Box.around(boxes[part][side] for part in run) for side in (0, 1))
        fragments = [one for part in run for one in wording.fragments_of(part, design)]
        text = wording.text_of(fragments, run[0], box, design) if fragments else None
        # A part in a blend mode is known only where it has something to blend with.
        has_reach = not (canvas.grown(_BEYOND).holds(reach) or run[0].blend)
        density = _density(run, design)
        name, groups = labels.of(run[0])
        piece = Piece(
            name=name,
            groups=groups,
            kind="text" if text else _kind(run[0], density, box.area / canvas.area),
            box=box,
            reach=reach if has_reach else None,
            color=_color(run),
            density=math.inf if text else density,
            text=text,
            painted_words=(box,) if not text and wording.has_text(run[0], design) else (),
        )
        pieces[piece] = run
    return pieces


def _measured(part: Part, box: Box, design: Design) -> Box:
    """The share of `box` in which the part paints. It has no area if there is none."""
    if box.area <= 0:
        return box
    density = min(math.sqrt(_MEASURING_PIXELS / box.area), _FINEST)
    density = min(density, _MEASURING_SIDE / max(box.width, box.height))
    pixels = drawn(design, [part], box, density)
    rows, columns = pixels.shape[:2]
    return rgba.ink_box(pixels, _FAINTEST).scaled(1 / columns, 1 / rows).laid_on(box)


def _density(run: list[Part], design: Design) -> float:
    """That of its largest photo."""
    found = [(0.0, math.inf)]
    for part in run:
        for element, place in walk(part.element, part.around):
            if placed := design.photos.placed(element, place.space):
                area = abs(placed.matrix.then(place.space.matrix).determinant)  # of one pixel
                if not placed.photo.picture.is_vector:
                    found.append((area * placed.part.area, 1 / math.sqrt(area)))
    return max(found)[1]


def _kind(part: Part, density: float, share: float) -> Literal["shape", "pixels", "effect"]:
    if part.blend and blends.is_effect(blends.plain_name(part.blend), share):
        return "effect"
    return "shape" if density == math.inf else "pixels"


def _color(run: list[Part]) -> Color | None:
    colors: set[Color | None] = set()
    for part in run:
        if any(map(_changes_color, part.chain)):
            return None
        for element, place in walk(part.element, part.around):
            if _changes_color(element) or element.tag not in (*GROUPS, *SHAPES):
                return None
            if element.tag in SHAPES and place.shows("fill"):
                colors.add(place.opaque_color("fill"))
            if element.tag in SHAPES and place.stroke_width:
                colors.add(place.opaque_color("stroke"))
    return colors.pop() if len(colors) == 1 else None


def _changes_color(element: Element) -> bool:
    has_effect = has(element, "filter") or has(element, "mask")
    return has_effect or opacity_of(element) < 1 or blend_of(element) != ""


class _Labels:
    """A group that holds just one piece is no group, but lends the piece its name."""

    def __init__(self, runs: list[list[Part]], design: Design) -> None:
        self._origins = design.origins
        self._sizes = Counter(shell.source for run in runs for shell in run[0].shells)
        self._groups = {
            source: Group(number, self._name(source))
            for number, source in enumerate(self._sizes)
            if source in design.origins and source not in design.top
        }

    def of(self, part: Part) -> tuple[str, tuple[Group, ...]]:
        """Its name and its groups."""
        name, groups = self._name(part.source), []
        for shell in reversed(part.shells):
            group = self._groups.get(shell.source)
            if group is None:
                continue
            if self._sizes[shell.source] > 1 or (name and group.name not in ("", name)):
                groups.append(group)
            elif not name:
                name = group.name
        return name, tuple(reversed(groups))

    def _name(self, element: Element) -> str:
        return name_of(self._origins[element].element) if element in self._origins else ""
