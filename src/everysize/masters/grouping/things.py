"""A thing is one piece or several, drawn at the scale of analysis and measured there.

Boxes are in the master's pixels.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from everysize.export.raster.patch import Patch, flatten, part_of
from everysize.masters.grouping import words
from everysize.masters.lettering import looks_like_lettering
from everysize.masters.pieces import Master, Piece
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.read.picture import straight

_SOLID = 0.6  # of its most opaque pixel
_OPAQUE = 250
_SAMPLE_SIDE = 160  # px
_PHOTOGRAPHIC = 14  # colours, of 4,096, that make up nine tenths of it
_PHOTOGRAPHIC_GREYS = 20  # of 32, in a photo that has few colours
_FLAT_COLORS, _MOSTLY_FLAT = 8, 0.6  # a count; a share
_EDGE = 14  # levels: a pixel that differs by more from its neighbours' mean is on an edge
_SMOOTH = 0.004  # the most of a smooth thing that is edges
_SOFT = 0.55  # the least of a soft thing's ink that is neither clear nor solid
_LINE_HEIGHT = 0.88  # of a line's ink, in ems
_TRAILING = 0.004  # of its ink, at each side
_RIM = np.ones((5, 5), np.uint8)


@dataclass(frozen=True, eq=False)
class Thing:
    pieces: tuple[Piece, ...]  # in painting order
    depths: tuple[int, ...]  # each one's place in that order
    area: Box  # whole pixels at `density`
    pixels: np.ndarray  # of `area`: premultiplied RGBA
    density: float

    @classmethod
    def drawn(cls, master: Master, depths: Sequence[int], density: float) -> "Thing":
        pieces = tuple(master.pieces[depth] for depth in depths)
        box = Box.around(piece.box for piece in pieces)
        canvas = master.canvas.scaled(density, density).snapped()
        area = box.scaled(density, density).touched_pixels().within(canvas)
        area = area._replace(width=max(area.width, 1), height=max(area.height, 1))
        pixels = master.draw(pieces, area.scaled(1 / density, 1 / density), density)
        return cls(pieces, tuple(depths), area, pixels, density)

    @classmethod
    def joined(cls, things: Iterable["Thing"]) -> "Thing":
        in_order = sorted(things, key=lambda thing: thing.depth)
        if len(in_order) == 1:
            return in_order[0]
        area = Box.around(thing.area for thing in in_order)
        pixels = flatten((Patch(thing.area, thing.pixels) for thing in in_order), area)
        by_depth = {d: p for t in in_order for d, p in zip(t.depths, t.pieces, strict=True)}
        depths = tuple(sorted(by_depth))
        return cls(tuple(by_depth[d] for d in depths), depths, area, pixels, in_order[0].density)

    @property
    def depth(self) -> int:
        """Higher is nearer the viewer."""
        return self.depths[len(self.depths) // 2]

    @cached_property
    def box(self) -> Box:
        return Box.around(piece.box for piece in self.pieces)

    @cached_property
    def alpha(self) -> np.ndarray:
        return cv2.extractChannel(self.pixels, 3)

    @cached_property
    def ink(self) -> np.ndarray:
        """1 where it is solid, and else 0."""
        return (self.alpha >= max(_SOLID * int(self.alpha.max()), 1)).view(np.uint8)

    @cached_property
    def filled(self) -> np.ndarray:
        """Its ink, and any holes in that."""
        if self.pieces[0].role == "plate" and self.ink.any():  # its outline may have gaps
            return cv2.fillConvexPoly(self.ink.copy(), cv2.convexHull(cv2.findNonZero(self.ink)), 1)
        outlines, _ = cv2.findContours(self.ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        return cv2.drawContours(self.ink.copy(), outlines, -1, 1, cv2.FILLED)

    @cached_property
    def body(self) -> Box:
        """Its box without soft shadows and glows."""
        solid = Box(*cv2.boundingRect(self.ink)).moved(self.area.x, self.area.y)
        body = solid.scaled(1 / self.density, 1 / self.density).within(self.box)
        return body if body.area else self.box

    @cached_property
    def solidity(self) -> float:
        """The share of its body that is ink, or a hole in it."""
        return min(cv2.countNonZero(self.filled) / (self.body.area * self.density**2), 1)

    @cached_property
    def ink_area(self) -> float:
        return cv2.countNonZero(self.ink) / self.density**2

    @cached_property
    def convexity(self) -> float:
        """The share of its convex hull that is ink, or a hole in it."""
        hull = cv2.contourArea(cv2.convexHull(cv2.findNonZero(self.filled)))
        return min(cv2.countNonZero(self.filled) / max(hull, 1), 1)

    @cached_property
    def islands(self) -> int:
        return cv2.connectedComponents(self.ink)[0] - 1

    @cached_property
    def is_opaque(self) -> bool:
        return int(self.alpha.max()) >= _OPAQUE

    @cached_property
    def is_soft(self) -> bool:
        """A glow, a shadow, a tint or a fade."""
        if self.pieces[0].role == "plate":  # however fine its outline is
            return False
        seen = self.alpha > 3
        return bool(np.count_nonzero(seen & (self.alpha < 235)) > _SOFT * np.count_nonzero(seen))

    @cached_property
    def _sample(self) -> np.ndarray:
        """(n, 3): some of its ink's colours."""
        step = max(self.ink.shape) // _SAMPLE_SIDE + 1
        chosen = self.pixels[::step, ::step][self.ink[::step, ::step] > 0]
        if not len(chosen):
            chosen = self.pixels.reshape(-1, 4)[[int(self.alpha.argmax())]]
        return straight(chosen[None])[0, :, :3]

    @cached_property
    def _cells(self) -> np.ndarray:
        return self._sample // 16 @ (256, 16, 1)

    @cached_property
    def color(self) -> Color:
        """The commonest."""
        commonest = self._sample[self._cells == np.bincount(self._cells).argmax()]
        return Color(*np.rint(commonest.mean(0)).astype(int).tolist())

    @cached_property
    def colors(self) -> int:
        """How many make up nine tenths of it: a few for a logo, dozens for a photo."""
        counts = np.sort(np.bincount(self._cells))[::-1]
        return int(np.searchsorted(counts.cumsum(), 0.9 * counts.sum())) + 1

    @property
    def is_flat(self) -> bool:
        """In a few colours. In a tiny drawing, the soft edges add many that count for little."""
        counts = np.sort(np.bincount(self._cells))[::-1]
        is_mostly_three = counts[:3].sum() > _MOSTLY_FLAT * counts.sum()
        return self.colors <= _FLAT_COLORS or bool(is_mostly_three)

    @cached_property
    def spread(self) -> float:
        """The standard deviation of its lightness, in levels."""
        return float(self._sample.mean(1).std())

    @cached_property
    def detail(self) -> float:
        """The share of it, inside its rim, that is edges."""
        inside = cv2.erode(self.filled, _RIM, borderType=cv2.BORDER_CONSTANT, borderValue=0)
        apart = cv2.absdiff(self.pixels, cv2.blur(self.pixels, (5, 5)))
        edges = cv2.bitwise_not(cv2.inRange(apart, (0,) * 4, (_EDGE,) * 4))
        return cv2.countNonZero(edges & inside) / max(cv2.countNonZero(inside), 1)

    @property
    def is_smooth(self) -> bool:
        return self.detail < _SMOOTH

    @cached_property
    def is_photographic(self) -> bool:
        has_pixels = any(piece.kind == "pixels" for piece in self.pieces)
        greys = np.bincount(self._sample[:, 1] // 8) > 0.008 * len(self._sample)
        has_tones = self.colors >= _PHOTOGRAPHIC or np.count_nonzero(greys) >= _PHOTOGRAPHIC_GREYS
        return has_pixels and bool(has_tones) and not self.is_smooth

    @cached_property
    def is_plain_rectangle(self) -> bool:
        flat = cv2.inRange(
            self.pixels, (*(c - 1 for c in self.color), 254), (*(c + 1 for c in self.color), 255)
        )
        inside = flat[1:-1, 1:-1] if self.pieces[-1].color else flat
        return bool(inside.size) and cv2.countNonZero(inside) == inside.size

    @cached_property
    def words(self) -> str:
        return " ".join(piece.text.words for piece in self.pieces if piece.text).strip()

    @cached_property
    def lettering(self) -> float:
        """From 0 to 1: how much it looks like lines of words."""
        return looks_like_lettering(self.pixels)

    @cached_property
    def line_heights(self) -> list[float]:
        """Of each run of rows that has ink."""
        rows = np.concatenate([[0], self.ink.max(1), [0]]).astype(np.int8)
        starts, ends = np.flatnonzero(np.diff(rows)).reshape(-1, 2).T
        heights = (ends - starts) / self.density
        return [h for h in heights.tolist() if h > 0.35 * heights.max()]  # not dots and accents

    @cached_property
    def x_height(self) -> float:
        """Of the rows that most letters have ink in, whatever tails a line happens to have."""
        rows = self.ink.sum(1)
        return (
            np.count_nonzero(rows > 0.45 * rows.max())
            / max(len(self.line_heights), 1)
            / self.density
        )

    @cached_property
    def core(self) -> Box:
        """Its body without thin trailing bits, such as a cable."""
        ends = []
        for axis in (0, 1):
            mass = self.ink.sum(axis).cumsum()
            found = np.searchsorted(mass, (_TRAILING * mass[-1], (1 - _TRAILING) * mass[-1]))
            ends.append((found + (0, 1) + self.area[axis]) / self.density)
        (left, right), (top, bottom) = np.array(ends).tolist()
        slack = 0.12 * max(self.body[2:])
        pairs = zip((left, top, right, bottom), self.body.edges, strict=True)
        return Box.between(*(new if abs(new - old) > slack else old for new, old in pairs))

    @cached_property
    def type_size(self) -> float:
        """About the pixels in an em, if it is copy."""
        texts = [piece.text for piece in self.pieces if piece.text]
        if texts:
            return max(texts, key=lambda text: len(text.words)).size
        heights = sorted(self.line_heights) or [self.body.height]
        return heights[(len(heights) - 1) // 2] / _LINE_HEIGHT

    @cached_property
    def own_role(self) -> str | None:
        """What its layers' own names make it, or its reader."""
        roles = (piece.role or words.named_role(piece.name) for piece in self.pieces)
        return next(filter(None, roles), None)

    @cached_property
    def named_role(self) -> str | None:
        """Or else the names of the groups that it is in."""
        of_groups = (words.named_role(group.name) for group in self.pieces[0].groups[::-1])
        return self.own_role or next(filter(None, of_groups), None)

    def covers(self, box: Box, with_holes: bool = True) -> float:
        """The share of `box` that has its ink."""
        cells = box.scaled(self.density, self.density).touched_pixels()
        shared = cells.within(self.area)
        if not shared.area:
            return 0
        under = part_of(self.filled if with_holes else self.ink, self.area, shared)
        return cv2.countNonZero(under) / cells.area

    def mean_under(self, box: Box) -> tuple[float, ...]:
        """Its red, green and blue in `box`, in levels."""
        cells = box.scaled(self.density, self.density).touched_pixels().within(self.area)
        return cv2.mean(part_of(self.pixels, self.area, cells))[:3]

    def share_on(self, other: "Thing") -> float:
        """The share of its ink that lies on the other's."""
        shared = self.area.within(other.area)
        if not shared.area:
            return 0
        both = part_of(self.ink, self.area, shared) & part_of(other.filled, other.area, shared)
        return cv2.countNonZero(both) / max(cv2.countNonZero(self.ink), 1)

    def touches(self, other: "Thing") -> bool:
        """Their ink comes within a pixel or two, as a leaf's does of its twig."""
        shared = self.area.grown(2).within(other.area.grown(2))
        if not self.area.grown(2).overlaps(other.area):
            return False
        one, two = (
            part_of(np.pad(thing.ink, 2), thing.area.grown(2), shared) for thing in (self, other)
        )
        return bool((cv2.dilate(one, _RIM) & two).any())


def gaps(one: Box, other: Box) -> tuple[float, float]:
    """Across and down; negative where they overlap."""
    return (
        max(one.x, other.x) - min(one.right, other.right),
        max(one.y, other.y) - min(one.bottom, other.bottom),
    )


def share_inside(box: Box, other: Box) -> float:
    return box.within(other).area / box.area
