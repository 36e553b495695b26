"""What a layer shows before its masks and effects: saved pixels, a fill, or a shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import cv2
import numpy as np
from psd_tools.constants import Tag

from everysize.masters import rgba
from everysize.masters.psd.document import Document
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.paints import Paint, Solid, anchor_of, read_paint
from everysize.masters.psd.paths import Path, svg_coverage
from everysize.masters.psd.settings import Settings, number, settings_of, share
from everysize.model.geometry import Box

_FILL_TAGS = (
    Tag.SOLID_COLOR_SHEET_SETTING,
    Tag.GRADIENT_FILL_SETTING,
    Tag.PATTERN_FILL_SETTING,
    Tag.VECTOR_STROKE_CONTENT_DATA,
)
_NEAR = np.ones((3, 3), np.uint8)
_ALIKE = 22  # levels, in any one place
_SAME_TINT = 4  # levels, on average
_LEAST_TINTED = 2000  # pixels: in fewer, edges sway the average
_MOST_UNLIKE = 0.02  # of the pixels that have ink
_LONGEST_MITRE = 2  # in line widths, that a shape's box makes room for


class Content(Protocol):
    @property
    def box(self) -> Box:
        """Around all that it paints."""

    @property
    def frame(self) -> Box:
        """The exact box that gradients are aligned with."""

    @property
    def density(self) -> float:
        """Its own pixels to one of the document's."""

    def draw(self, grid: Grid) -> np.ndarray:
        """Premultiplied RGBA."""


class Saved:
    """The pixels that Photoshop saves with a layer of any kind. They are decoded when needed."""

    density = 1.0

    def __init__(self, source: Any, document: Document) -> None:
        record = source.low_level
        self.box = Box(record.left, record.top, record.width, record.height)
        document.check_size(self.box, f"the layer {source.name!r}")
        self._source, self._document = source, document

    @cached_property
    def pixels(self) -> np.ndarray:
        if not self.box.area:
            return np.empty((0, 0, 4), np.uint8)
        return self._document.layer_pixels(self._source, self.box)

    @cached_property
    def frame(self) -> Box:
        if not self.box.area:
            return self.box
        return rgba.ink_box(self.pixels).moved(self.box.x, self.box.y)

    def draw(self, grid: Grid) -> np.ndarray:
        return grid.placed(self.pixels, self.box)


class Flattened:
    """The picture of a file that has no layers."""

    density = 1.0

    def __init__(self, document: Document) -> None:
        self.box = self.frame = document.box
        self._pixels = document.composite

    def draw(self, grid: Grid) -> np.ndarray:
        return grid.placed(self._pixels, self.box)


@dataclass(frozen=True)
class Fill:
    """A paint all over a box."""

    paint: Paint
    box: Box
    frame: Box
    density = math.inf

    def draw(self, grid: Grid) -> np.ndarray:
        whole = grid.placed(np.full((1, 1), 255, np.uint8), self.box)
        return rgba.faded(self.paint.draw(grid, self.frame), whole)


@dataclass(frozen=True)
class Stroke:
    """A shape's own outline, which is not the layer effect of that name."""

    paint: Paint
    opacity: float
    width: float
    side: str  # "Inside", "Center" or "Outside"
    style: str  # SVG attributes for its corners, ends and dashes

    def elements(self, path: Path, color: str, opacity: float = 1) -> str:
        """Twice as wide if it lies to one side: the other half is to be masked away."""
        width = self.width if self.side == "Center" else 2 * self.width
        paint = f'fill="none" stroke="{color}" stroke-opacity="{opacity}"'
        return path.elements(f'{paint} stroke-width="{width}" {self.style}')


@dataclass(frozen=True)
class Shape:
    path: Path
    paint: Paint | None
    stroke: Stroke | None
    frame: Box
    density = math.inf

    @property
    def box(self) -> Box:
        return self.frame.grown(self.stroke.width * _LONGEST_MITRE if self.stroke else 0)

    def draw(self, grid: Grid) -> np.ndarray:
        inside, pixels = self.path.coverage(grid), grid.blank()
        if self.paint:
            pixels = self.paint.draw(grid, self.frame)
        if not self.stroke:
            return rgba.faded(pixels, inside)
        line = svg_coverage(self.stroke.elements(self.path, "#000"), grid)
        line = rgba.faded(line, self.stroke.opacity)
        outline = rgba.faded(self.stroke.paint.draw(grid, self.frame), line)
        if self.stroke.side == "Inside":
            return rgba.faded(rgba.over(pixels, outline), inside)
        if self.stroke.side == "Outside":
            return rgba.mixed(outline, pixels, inside)
        return rgba.over(rgba.faded(pixels, inside), outline)

    def svg(self, key: str) -> str | None:
        """Its elements, if plain ones can draw it. `key` is unique in their file."""
        if not self.path.is_union or not isinstance(self.paint, Solid | None):
            return None
        body = self.path.elements(f'fill="{self.paint.color.hex}"') if self.paint else ""
        if not self.stroke:
            return body
        if not self.path.is_single or not isinstance(self.stroke.paint, Solid):
            return None
        line = self.stroke.elements(self.path, self.stroke.paint.color.hex, self.stroke.opacity)
        if self.stroke.side == "Center":
            return body + line
        if self.stroke.side == "Outside":
            return line + body if body else None
        outline = self.path.elements().replace("fill-rule", "clip-rule")
        return (
            f'{body}<clipPath id="{key}">{outline}</clipPath><g clip-path="url(#{key})">{line}</g>'
        )


class Redrawn:
    """Saved pixels, and finer ways to draw them, of which the first that looks the same is used.

    So a filter, a warp or a setting that is not understood costs sharpness, but never the look.
    """

    def __init__(self, saved: Saved, finer: Sequence[Content], canvas: Box) -> None:
        self.saved, self._finer, self._canvas = saved, finer, canvas

    @property
    def box(self) -> Box:
        return self.saved.box

    @property
    def frame(self) -> Box:
        return self.saved.frame

    @property
    def density(self) -> float:
        return self.finest.density

    @cached_property
    def finest(self) -> Content:
        seen = self.box.within(self._canvas)
        for way in self._finer:
            if seen.area and way.density > 1:
                grid = Grid.over(seen.grown(len(_NEAR)))
                if _alike(self.saved.draw(grid), way.draw(grid)):
                    return way
        return self.saved

    def draw(self, grid: Grid) -> np.ndarray:
        return self.finest.draw(grid) if grid.density > 1 else self.saved.draw(grid)


def read_artwork(
    source: Any, path: Path | None, box: Box, canvas: Box, document: Document
) -> Content | None:
    """What a psd-tools fill layer paints: within `path` if there is one, or else all over `box`."""
    blocks = source.tagged_blocks
    fill = next((settings_of(blocks.get_data(tag)) for tag in _FILL_TAGS if tag in blocks), {})
    paint = read_paint(fill, document, anchor_of(source))
    if paint is None:
        return None
    if path is None:
        return Fill(paint, box, canvas)
    stated = settings_of(blocks.get_data(Tag.VECTOR_STROKE_DATA))
    is_filled = stated.get("fillEnabled", True)
    frame = canvas if path.box is None else path.box
    return Shape(path, paint if is_filled else None, _stroke(stated, document), frame)


def is_fill_layer(source: Any) -> bool:
    return source is not None and any(tag in source.tagged_blocks for tag in _FILL_TAGS)


def _stroke(settings: Settings, document: Document) -> Stroke | None:
    paint = read_paint(settings.get("strokeStyleContent", {}), document)
    if not settings.get("strokeEnabled") or paint is None:
        return None
    width = number(settings, "strokeStyleLineWidth", 1, 0, 10_000)
    ends = {"strokeStyleRoundCap": "round", "strokeStyleSquareCap": "square"}
    corners = {"strokeStyleRoundJoin": "round", "strokeStyleBevelJoin": "bevel"}
    style = (
        f'stroke-linecap="{ends.get(settings.get("strokeStyleLineCapType", ""), "butt")}" '
        f'stroke-linejoin="{corners.get(settings.get("strokeStyleLineJoinType", ""), "miter")}" '
        f'stroke-miterlimit="{number(settings, "strokeStyleMiterLimit", 100, 1, 500)}"'
    )
    dashes = [float(length) * width for length in settings.get("strokeStyleLineDashSet", [])]
    if sum(dashes) >= 1:
        style += f' stroke-dasharray="{" ".join(map(str, dashes))}"'
    side = settings.get("strokeStyleLineAlignment", "Center").removeprefix("strokeStyleAlign")
    return Stroke(paint, share(settings, "strokeStyleOpacity"), width, side, style)


def _alike(one: np.ndarray, other: np.ndarray) -> bool:
    """But for edges that are a pixel apart or softer."""
    inked = cv2.countNonZero(rgba.alpha_of(one))
    one, other = cv2.blur(one, _NEAR.shape), cv2.blur(other, _NEAR.shape)
    solid = cv2.inRange(rgba.alpha_of(one) & rgba.alpha_of(other), 255, 255)
    if cv2.countNonZero(solid) > _LEAST_TINTED:
        tint = np.subtract(cv2.mean(one, solid), cv2.mean(other, solid))
        if abs(tint).max() > _SAME_TINT:
            return False
    unlike = _beyond_range(one, other) | _beyond_range(other, one)
    return cv2.countNonZero(unlike) <= _MOST_UNLIKE * inked


def _beyond_range(pixels: np.ndarray, other: np.ndarray) -> np.ndarray:
    above = cv2.subtract(pixels, cv2.dilate(other, _NEAR))
    below = cv2.subtract(cv2.erode(other, _NEAR), pixels)
    return rgba.exceeds(above | below, _ALIKE)
