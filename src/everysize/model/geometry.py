"""Rectangles, and the transforms that move them."""

import math
from collections.abc import Iterable
from typing import NamedTuple

SLIVER = 0.001  # of a pixel: too little to change an 8-bit colour


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*(box.edges for box in boxes), strict=True)
        return cls.between(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def edges(self) -> tuple[float, float, float, float]:
        x, y, width, height = self
        return x, y, x + width, y + height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        """Rows and columns of an array, for a box on whole pixels."""
        left, top, right, bottom = (max(round(edge), 0) for edge in self.edges)
        return slice(top, bottom), slice(left, right)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.width, self.height)

    def scaled(self, across: float, down: float) -> "Box":
        return Box(self.x * across, self.y * down, self.width * across, self.height * down)

    def laid_on(self, whole: "Box") -> "Box":
        """A box that is given in fractions of `whole`, in the units of `whole`."""
        return self.scaled(whole.width, whole.height).moved(whole.x, whole.y)

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def snapped(self) -> "Box":
        return Box.between(*map(round, self.edges))

    def touched_pixels(self) -> "Box":
        """The whole pixels that it lies on, not counting slivers that come of rounding errors."""
        x, y, width, height = self
        left, top = math.floor(x + SLIVER), math.floor(y + SLIVER)
        right, bottom = math.ceil(x + width - SLIVER), math.ceil(y + height - SLIVER)
        if right < left or bottom < top:
            return Box(left, top, 0, 0)
        return Box(left, top, right - left, bottom - top)

    def is_on_pixels(self) -> bool:
        x, y, width, height = self
        return math.dist(self, (round(x), round(y), round(width), round(height))) <= SLIVER

    def holds(self, other: "Box") -> bool:
        x, y, width, height = self
        x2, y2, width2, height2 = other
        return x <= x2 and y <= y2 and x2 + width2 <= x + width and y2 + height2 <= y + height

    def within(self, other: "Box") -> "Box":
        """The part inside `other`, with no area if there is none."""
        x, y, width, height = self
        x2, y2, width2, height2 = other
        left, top = max(x, x2), max(y, y2)
        right, bottom = min(x + width, x2 + width2), min(y + height, y2 + height2)
        return Box(left, top, max(right - left, 0), max(bottom - top, 0))

    def overlaps(self, other: "Box") -> bool:
        return self.within(other).area > 0

    def likeness(self, other: "Box") -> float:
        """Their intersection over their union."""
        shared = self.within(other).area
        return shared and shared / (self.area + other.area - shared)


class Matrix(NamedTuple):
    """As in SVG: x, y goes to a x + c y + e, b x + d y + f."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    @classmethod
    def rotation(cls, degrees: float, about: tuple[float, float]) -> "Matrix":
        """Clockwise on the page."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        x, y = about
        return cls(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)

    @classmethod
    def between(cls, old: Box, new: Box) -> "Matrix":
        """The stretch and shift that put `old` onto `new`."""
        across, down = new.width / old.width, new.height / old.height
        return cls(across, 0, 0, down, new.x - across * old.x, new.y - down * old.y)

    @property
    def is_upright(self) -> bool:
        """It only stretches and shifts: nothing is turned, slanted or mirrored."""
        return self.b == 0 and self.c == 0 and self.a > 0 and self.d > 0

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    @property
    def zoom(self) -> float:
        """How much longer it makes the longer of the two axes."""
        return max(math.hypot(self.a, self.b), math.hypot(self.c, self.d))

    def then(self, other: "Matrix") -> "Matrix":
        """This transform, followed by `other`."""
        a, b, c, d, e, f = self
        a2, b2, c2, d2, e2, f2 = other
        return Matrix(
            a * a2 + b * c2,
            a * b2 + b * d2,
            c * a2 + d * c2,
            c * b2 + d * d2,
            e * a2 + f * c2 + e2,
            e * b2 + f * d2 + f2,
        )

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        scaled = (d, -b, -c, a, c * f - d * e, b * e - a * f)
        return Matrix(*(value / self.determinant for value in scaled))

    def point(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self
        return a * x + c * y + e, b * x + d * y + f

    def around(self, box: Box) -> Box:
        """The upright box around what `box` becomes."""
        if self == IDENTITY:
            return box
        if self.is_upright:
            return Box(*self.point(box.x, box.y), box.width * self.a, box.height * self.d)
        corners = [self.point(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
        xs, ys = zip(*corners, strict=True)
        return Box.between(min(xs), min(ys), max(xs), max(ys))


IDENTITY = Matrix()
