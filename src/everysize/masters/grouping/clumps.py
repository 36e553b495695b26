"""Small shapes that lie together are one thing: a line's letters, or a drawing's strokes.

Only boxes are looked at, since a master may have thousands.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from everysize.masters.grouping import words
from everysize.masters.pieces import Master, Piece

_SMALL = 0.012  # of the canvas
_REACH_ACROSS, _REACH_DOWN = 0.3, 0.04  # in sizes of the shape
_MOST_CLUMPS = 120
_GRID = 700  # cells along the master's longer side


def clumps(master: Master) -> list[list[int]]:
    """Every piece's place in the painting order, in one list or another."""
    small = _SMALL * master.canvas.area
    slack = 0.0
    while True:
        found = [clump for run in _runs(master, small) for clump in _parted(run, master, slack)]
        if len(found) <= _MOST_CLUMPS or small > master.canvas.area:
            return found
        small, slack = 1.6 * small, 1.6 * slack + 0.002 * master.canvas.area**0.5


def _runs(master: Master, small: float) -> Iterator[list[int]]:
    """Of small pieces with nothing painted between them. Any other piece is a run by itself."""
    is_crowded = len(master.pieces) > _MOST_CLUMPS
    run: list[int] = []
    for depth, piece in enumerate(master.pieces):
        joins = piece.box.area < small and not piece.text and (piece.kind == "shape" or is_crowded)
        if run and not (joins and _roles(piece) == _roles(master.pieces[run[-1]])):
            yield run
            run = []
        if joins:
            run.append(depth)
        else:
            yield [depth]
    if run:
        yield run


def _roles(piece: Piece) -> list[str]:
    names = (piece.name, *(group.name for group in piece.groups))
    return [role for name in names if name and (role := words.named_role(name))]


def _parted(run: list[int], master: Master, slack: float) -> Iterator[list[int]]:
    if len(run) == 1:
        yield run
        return
    zoom = _GRID / max(master.width, master.height)
    grid = np.zeros((round(master.height * zoom) + 1, round(master.width * zoom) + 1), np.uint8)
    centres = []
    for depth in run:
        box = master.pieces[depth].box
        size = min(max(box.width, box.height), 1.5 * box.height)
        across, down = _REACH_ACROSS * size + slack, _REACH_DOWN * size + slack
        corners = (box.x - across, box.y - down), (box.right + across, box.bottom + down)
        cv2.rectangle(grid, *((int(x * zoom), int(y * zoom)) for x, y in corners), 1, cv2.FILLED)
        centres.append((int(box.centre[1] * zoom), int(box.centre[0] * zoom)))
    _, labels = cv2.connectedComponents(grid, connectivity=4)
    by_label: dict[int, list[int]] = {}
    for depth, centre in zip(run, centres, strict=True):
        by_label.setdefault(labels[centre], []).append(depth)
    for clump in by_label.values():
        yield from _without_carriers(clump, master)


def _without_carriers(clump: list[int], master: Master) -> Iterator[list[int]]:
    """A small button's plate is parted from the letters on it."""
    first, rest = master.pieces[clump[0]].box, [master.pieces[depth].box for depth in clump[1:]]
    if rest and first.width > 2 * first.height and all(first.holds(box) for box in rest):
        yield clump[:1]
        yield clump[1:]
    else:
        yield clump
