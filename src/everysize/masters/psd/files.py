"""Pieces as files: SVG for plain shapes, and otherwise pixels at a density that suits them."""

import math
from collections.abc import Sequence

from everysize.masters import limits
from everysize.masters.pieces import File, Piece
from everysize.masters.psd.contents import Redrawn, Shape
from everysize.masters.psd.drawn import Drawn
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.paths import svg_document
from everysize.model.geometry import Box

# Vectors that SVG cannot hold become pixels: enough for a canvas of this area, up to a limit.
_SHARP_CANVAS_PIXELS = 4_000_000
_SHARP_PIECE_PIXELS = 1_500_000


def as_svg(parts: Sequence[Drawn], grid: Grid) -> File | None:
    """None unless all are shapes of plain colours, with no masks or effects."""
    elements = []
    for number, drawn in enumerate(parts):
        part = drawn.part
        layers, shape = part.layers(), part.layer.content
        if isinstance(shape, Redrawn):
            shape = shape.finest
        if not isinstance(shape, Shape) or part.is_adjusted or drawn.below is not None:
            return None
        if drawn.corrections or any(one.effects or one.masks or one.clipped for one in layers):
            return None
        markup = shape.svg(f"inside{number}")
        if markup is None:
            return None
        opacity = math.prod(layer.opacity * layer.fill for layer in layers)
        elements.append(f'<g opacity="{opacity:.3f}">{markup}</g>' if opacity < 1 else markup)
    from everysize.read.svg.artwork import MARK  # slow to import, and many files need no SVG

    return File(".svg", svg_document("".join(elements), grid, f'{MARK}="1"').encode())


def density_for(pieces: Sequence[Piece], box: Box, canvas: Box) -> float:
    """What keeps the detail of the finest of them, as far as any ad could show it."""
    sharp = math.sqrt(min(_SHARP_CANVAS_PIXELS / canvas.area, _SHARP_PIECE_PIXELS / box.area))
    useful = limits.PICTURE_SIDE / max(canvas.width, canvas.height)
    densities = [sharp if p.density == math.inf else min(p.density, useful) for p in pieces]
    return min(max([1, *densities]), limits.PICTURE_SIDE / max(box.width, box.height))
