"""A layer's path, as coverage on any grid, or as SVG."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

import cv2
import numpy as np
from psd_tools.constants import Tag
from psd_tools.psd.vector import InitialFillRule, Subpath

from everysize.masters import rgba
from everysize.masters.psd.grid import Grid
from everysize.model.geometry import Box

_EXCLUDE, _UNITE, _SUBTRACT, _INTERSECT, _CONTINUE = 0, 1, 2, 3, -1
_NONZERO = 2
_ALONG = np.linspace(0, 1, 17)[:, None]
_BEZIER = np.hstack(
    [(1 - _ALONG) ** 3, 3 * _ALONG * (1 - _ALONG) ** 2, 3 * _ALONG**2 * (1 - _ALONG), _ALONG**3]
)


@dataclass
class _Component:
    """Subpaths that are filled together, and then combined with those before."""

    operation: int
    rule: str
    data: str = ""

    def element(self, attributes: str = "") -> str:
        return f'<path d="{self.data}" fill-rule="{self.rule}" {attributes}/>'


class Path:
    def __init__(self, stored: Any, canvas: Box) -> None:
        self._is_inverted = stored.invert
        self._components: list[_Component] = []
        self._curves: list[np.ndarray] = []  # each of four points
        self._starts_full = False
        for record in stored.path:
            if isinstance(record, InitialFillRule):
                self._starts_full = bool(record.value)
            elif isinstance(record, Subpath) and len(record) > 1:
                self._add(record, canvas)
        if self._components:
            self._starts_full = self._components[0].operation in (_SUBTRACT, _INTERSECT)

    @cached_property
    def box(self) -> Box | None:
        """None if it covers the outside of its outlines."""
        is_outside_covered = self._starts_full
        if any(component.operation == _INTERSECT for component in self._components):
            is_outside_covered = False
        if is_outside_covered != self._is_inverted:
            return None
        if not self._curves:
            return Box(0, 0, 0, 0)
        points = (_BEZIER @ np.array(self._curves)).reshape(-1, 2)
        return Box.between(*points.min(0).tolist(), *points.max(0).tolist())

    @property
    def is_union(self) -> bool:
        """Whether painting its `elements` one over another fills it."""
        if self._starts_full or self._is_inverted:
            return False
        return all(component.operation == _UNITE for component in self._components[1:])

    @property
    def is_single(self) -> bool:
        return self.is_union and len(self._components) == 1

    def elements(self, attributes: str = "") -> str:
        return "".join(component.element(attributes) for component in self._components)

    def coverage(self, grid: Grid) -> np.ndarray:
        result = np.full((grid.rows, grid.columns), 255 if self._starts_full else 0, np.uint8)
        for operation, run in groupby(self._components, lambda component: component.operation):
            elements = [component.element() for component in run]
            if operation in (_UNITE, _SUBTRACT):
                elements = ["".join(elements)]
            for element in elements:
                result = _combined(result, svg_coverage(element, grid), operation)
        return ~result if self._is_inverted else result

    def _add(self, subpath: Subpath, canvas: Box) -> None:
        if subpath.operation != _CONTINUE or not self._components:
            rule = "nonzero" if subpath._unknown1 == _NONZERO else "evenodd"
            self._components.append(_Component(subpath.operation, rule))
        # Points are stored as y and x, in shares of the canvas.
        stored = [(knot.preceding, knot.anchor, knot.leaving) for knot in subpath]
        knots = list(np.array(stored)[..., ::-1] * (canvas.width, canvas.height))
        if subpath.is_closed():
            knots.append(knots[0])
        curves = [np.vstack([start[1:], end[:2]]) for start, end in pairwise(knots)]
        data = f"M{_numbers(knots[0][1])}" + "".join(f"C{_numbers(c[1:])}" for c in curves)
        self._components[-1].data += data + ("Z" if subpath.is_closed() else "")
        self._curves += curves


def read_path(source: Any, canvas: Box) -> Path | None:
    """Of a psd-tools layer, unless it is switched off."""
    for tag in (Tag.VECTOR_MASK_SETTING2, Tag.VECTOR_MASK_SETTING1):
        stored = source.tagged_blocks.get_data(tag)
        if stored is not None and not stored.disable:
            return Path(stored, canvas)
    return None


def svg_document(elements: str, grid: Grid, attributes: str = "") -> str:
    """`elements` are in the document's pixels, and `attributes` are for the root."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} '
        f'width="{grid.columns}" height="{grid.rows}">'
        f'<g transform="matrix({" ".join(map(str, grid.matrix))})">{elements}</g></svg>'
    )


def svg_coverage(elements: str, grid: Grid) -> np.ndarray:
    from everysize.read import libvips  # many files have no path

    return libvips.svg_coverage(svg_document(elements, grid))


def _combined(before: np.ndarray, coverage: np.ndarray, operation: int) -> np.ndarray:
    if operation == _SUBTRACT:
        return cv2.subtract(before, coverage)
    if operation == _INTERSECT:
        return rgba.faded(before, coverage)
    if operation == _EXCLUDE:
        return cv2.absdiff(before, coverage)
    return cv2.add(before, coverage)


def _numbers(points: np.ndarray) -> str:
    return " ".join(f"{value:.3f}" for value in points.ravel().tolist())
