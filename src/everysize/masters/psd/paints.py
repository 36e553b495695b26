"""What fills a shape or an effect: a colour, a gradient or a pattern.

Each draws premultiplied RGBA on a grid. `frame` is the box of the layer that it is aligned with.
"""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from psd_tools.constants import Tag

from everysize.masters import rgba
from everysize.masters.psd.document import Document
from everysize.masters.psd.grid import Grid
from everysize.masters.psd.settings import Settings, number, share
from everysize.model.color import LINEAR, Color, from_oklab, oklab
from everysize.model.geometry import Box
from everysize.model.paint import Point

LAST_LOCATION = 4096  # of a gradient's stop
_STEPS = np.linspace(0, 1, 256)


@dataclass(frozen=True)
class Solid:
    color: Color

    def draw(self, grid: Grid, frame: Box) -> np.ndarray:
        return rgba.filled(grid.rows, grid.columns, self.color)


@dataclass(frozen=True, eq=False)
class Gradient:
    ramp: np.ndarray  # premultiplied RGBA of shape (1, 256, 4)
    style: str  # "Lnr", "Rdl", "Angl", "Rflc" or "Dmnd"
    angle: float  # in radians, anticlockwise
    scale: float
    offset: Point  # in shares of the frame
    frame: Box | None  # in place of the layer's

    def axis(self, frame: Box) -> tuple[Point, Point]:
        """Its centre, and the step from there to its end."""
        frame = self.frame or frame
        cos, sin = math.cos(self.angle), -math.sin(self.angle)
        # It runs through the centre until it meets the frame.
        length = min(frame.width / max(abs(cos), 1e-6), frame.height / max(abs(sin), 1e-6))
        radius = max(length * self.scale / 2, 0.5)
        x, y = frame.centre
        centre = x + self.offset[0] * frame.width, y + self.offset[1] * frame.height
        return centre, (cos * radius, sin * radius)

    def draw(self, grid: Grid, frame: Box) -> np.ndarray:
        (x, y), (dx, dy) = self.axis(frame)
        xs, ys = grid.centres()
        xs, ys = (xs - x) / (dx * dx + dy * dy), (ys - y) / (dx * dx + dy * dy)
        along = xs * dx + ys * dy
        if self.style == "Rdl":
            position = cv2.magnitude(along, ys * dx - xs * dy)
        elif self.style == "Angl":
            position = cv2.phase(along, ys * dx - xs * dy) / math.tau
        elif self.style == "Dmnd":
            position = abs(along) + abs(ys * dx - xs * dy)
        elif self.style == "Rflc":
            position = abs(along)
        else:
            position = (along + 1) / 2
        return self.colors_at(rgba.as_levels(position))

    def colors_at(self, levels: np.ndarray) -> np.ndarray:
        return cv2.LUT(cv2.merge([levels] * 4), self.ramp)


@dataclass(frozen=True, eq=False)
class Pattern:
    tile: np.ndarray
    scale: float
    origin: Point

    def draw(self, grid: Grid, frame: Box) -> np.ndarray:
        rows, columns = self.tile.shape[:2]
        step_x, step_y = 1 / (grid.matrix.a * self.scale), 1 / (grid.matrix.d * self.scale)
        x = (grid.box.x - self.origin[0]) / self.scale % columns + (step_x - 1) / 2
        y = (grid.box.y - self.origin[1]) / self.scale % rows + (step_y - 1) / 2
        back = np.array([[step_x, 0, x], [0, step_y, y]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        size = grid.columns, grid.rows
        return cv2.warpAffine(self.tile, back, size, None, flags, cv2.BORDER_WRAP)


Paint = Solid | Gradient | Pattern


def read_paint(settings: Settings, document: Document, anchor: Point = (0, 0)) -> Paint | None:
    """None if it cannot be drawn."""
    kind = settings.get("PntT")  # a stroke keeps the settings of the kinds that it does not use
    if "Grad" in settings and kind in (None, "GrFl"):
        return _gradient(settings, document)
    if "Ptrn" in settings and kind in (None, "Ptrn"):
        return _pattern(settings, document, anchor)
    if "Clr" in settings:
        return Solid(document.colors.color(settings["Clr"]))
    return None


def anchor_of(source: Any) -> Point:
    """Where the patterns of a psd-tools layer start, if they move with it."""
    x, y = source.tagged_blocks.get_data(Tag.REFERENCE_POINT) or (0, 0)
    return x, y


def color_ramp(
    stops: list[tuple[float, float, Color]], smoothness: float, method: str = ""
) -> np.ndarray:
    """256 colours as uint8. A stop has a location and a midpoint, from 0 to 1, and a colour."""
    colors = np.array([color for _, _, color in stops])
    places = [(location, midpoint) for location, midpoint, _ in stops]
    if method in ("Perc", "Smoo"):
        mixed = _interpolated(places, oklab(colors), smoothness)
        return np.array([from_oklab(*color) for color in mixed], np.uint8)
    if method == "Lnr":
        levels = np.searchsorted(LINEAR, _interpolated(places, LINEAR[colors], smoothness))
    else:
        levels = _interpolated(places, colors, smoothness).round()
    return levels.clip(0, 255).astype(np.uint8)


def _gradient(settings: Settings, document: Document) -> Gradient | None:
    form = settings["Grad"]
    if not form.get("Clrs"):  # it is made of noise
        return None
    smoothness = number(form, "Intr", LAST_LOCATION, 0, LAST_LOCATION) / LAST_LOCATION
    stops = [(*_place(stop), document.colors.color(stop.get("Clr", {}))) for stop in form["Clrs"]]
    method = settings.get("gs99") or settings.get("gradientsInterpolationMethod", "")
    ramp = rgba.opaque(color_ramp(stops, smoothness, method)[None])
    if fades := form.get("Trns"):
        opacities = np.array([[share(stop, "Opct")] for stop in fades])
        alpha = _interpolated([_place(stop) for stop in fades], opacities, smoothness)
        ramp = rgba.faded(ramp, rgba.as_levels(alpha.T))
    offset = settings.get("Ofst", {})
    return Gradient(
        ramp=ramp[:, ::-1].copy() if settings.get("Rvrs") else ramp,
        style=settings.get("Type", "Lnr"),
        angle=math.radians(number(settings, "Angl", 0, -360, 360)),
        scale=number(settings, "Scl", 100, 1, 10_000) / 100,
        offset=(
            number(offset, "Hrzn", 0, -10_000, 10_000) / 100,
            number(offset, "Vrtc", 0, -10_000, 10_000) / 100,
        ),
        frame=None if settings.get("Algn", True) else document.box,
    )


def _place(stop: Settings) -> tuple[float, float]:
    return number(stop, "Lctn", 0, 0, LAST_LOCATION) / LAST_LOCATION, share(stop, "Mdpn", 50)


def _interpolated(
    places: list[tuple[float, float]], values: np.ndarray, smoothness: float
) -> np.ndarray:
    """256 rows from a row for each stop. A stop's midpoint is that of the stretch before it."""
    order = sorted(range(len(places)), key=lambda index: places[index][0])
    # A position is a stop's number, plus the share of the way to the next stop.
    locations, positions = [places[order[0]][0]], [0.0]
    for count, index in enumerate(order[1:]):
        location, midpoint = places[index]
        locations += [locations[-1] + (location - locations[-1]) * midpoint, location]
        positions += [count + 0.5, count + 1]
    position = np.interp(_STEPS, locations, positions)
    stop, t = position.astype(int), (position % 1)[:, None]
    before, start, end, after = (
        values[order].take(stop + step, axis=0, mode="clip") for step in (-1, 0, 1, 2)
    )
    straight = start + (end - start) * t
    # What a Catmull-Rom spline adds to the straight line.
    bend = t * (1 - t) * ((2 * start - before - end) * (1 - t) + (2 * end - start - after) * t) / 2
    return straight + smoothness * bend


def _pattern(settings: Settings, document: Document, anchor: Point) -> Pattern | None:
    tile = document.pattern(settings["Ptrn"].get("Idnt", ""))
    if tile is None:
        return None
    scale = number(settings, "Scl", 100, 1, 1000) / 100
    if scale < 1:
        size = [max(round(side * scale), 1) for side in tile.shape[1::-1]]
        tile, scale = cv2.resize(tile, size, interpolation=cv2.INTER_AREA), 1
    x, y = anchor if settings.get("Algn", settings.get("Lnkd", True)) else (0, 0)
    phase = settings.get("phase", {})
    origin = x + number(phase, "Hrzn", 0, -1e6, 1e6), y + number(phase, "Vrtc", 0, -1e6, 1e6)
    return Pattern(tile, scale, origin)
