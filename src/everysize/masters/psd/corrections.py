"""Mends what was not drawn exactly, from the picture that Photoshop saved with the layers.

Each difference goes to the lowest doubtful part that lies bare there. Under other parts the saved
picture says nothing of it, so its correction is continued from around them: no part gets a trace
of those above it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from everysize.masters import blends, rgba
from everysize.masters.psd.drawn import Drawn
from everysize.masters.psd.grid import Grid, Slices
from everysize.model.geometry import Box

_NEAR = np.ones((3, 3), np.uint8)
_SLIGHT, _PLAIN_TO_SEE = 10, 40  # levels of difference, averaged over three pixels each way
_MOST_UNLIKE = 0.01  # of the canvas, that may plainly differ in a true drawing
_WORTH_MENDING = 0.01  # of a part's pixels, that differ more than slightly
_BARE, _VEILED = 253, 100  # levels of a part that show through those above it
_ENOUGH_BARE = 0.2  # of a part's pixels: with fewer, it is judged through what veils it
_SAMPLES = 4000  # pixels that a change of colours is fitted to
_LEAST_RECOLORING = 1.5  # levels, on average
_MOST_WEIGHT_CHANGE = 0.7


@dataclass(frozen=True)
class _Recoloring:
    """A change to each colour, as a quadratic in its red, green and blue."""

    weights: np.ndarray  # of shape (10, 3), in levels: for each of `_terms`, then a constant
    most: float  # levels by which it changes any channel

    def __call__(self, pixels: np.ndarray, grid: Grid) -> np.ndarray:
        colors = rgba.colors_of(pixels)
        change = np.zeros(colors.shape, np.float32) + self.weights[-1].astype(np.float32)
        for term, weights in zip(_terms(colors), np.split(self.weights[:-1], 3), strict=True):
            change += cv2.transform(term, weights.T)
        colors = cv2.add(colors, change.clip(-self.most, self.most), dtype=cv2.CV_8U)
        return rgba.faded(rgba.opaque(colors), rgba.alpha_of(pixels))


@dataclass(frozen=True)
class _Retouching:
    """Levels added to and taken from each channel, within a box of the document."""

    box: Box
    added: np.ndarray
    taken: np.ndarray

    def __call__(self, pixels: np.ndarray, grid: Grid) -> np.ndarray:
        added, taken = (
            cv2.merge([grid.placed(plane, self.box) for plane in cv2.split(levels)])
            for levels in (self.added, self.taken)
        )
        return rgba.within_alpha(cv2.subtract(cv2.add(pixels, added), taken))


@dataclass(frozen=True)
class _Weight:
    """Photoshop mixes the edges of letters in lighter tones than those of other layers."""

    change: float  # edges gain this times alpha times (1 - alpha)

    def __call__(self, pixels: np.ndarray, grid: Grid) -> np.ndarray:
        gain = rgba.faded(pixels, ~rgba.alpha_of(pixels))
        return rgba.within_alpha(cv2.addWeighted(pixels, 1, gain, self.change, 0))


@dataclass
class _View:
    """A part's box on the canvas, while it is being corrected. Pictures are opaque RGBA."""

    drawn: Drawn
    grid: Grid
    below: np.ndarray
    wanted: np.ndarray  # how it would look with nothing above it, wherever `bare`
    bare: np.ndarray  # 255 where it has ink and the saved picture shows it

    @property
    def pixels(self) -> np.ndarray:
        return self.drawn.cropped(self.grid.box)

    @property
    def shown(self) -> np.ndarray:
        return rgba.over(self.below, self.pixels)


def correct(parts: Sequence[Drawn], saved: np.ndarray, frame: Box) -> bool:
    """Whether they then look like `saved`, which is opaque RGBA of the canvas `frame`."""
    areas = [drawn.box.within(frame).moved(-frame.x, -frame.y).slices for drawn in parts]
    ours = np.full_like(saved, 255)
    for drawn, area in zip(parts, areas, strict=True):
        ours[area] = rgba.over(ours[area], drawn.cropped(frame))
    if _is_faithful(ours, saved):
        return True
    if not _is_of_these_layers(saved, ours, parts, areas, frame):
        return False
    showing = _showing(parts, areas, frame)
    below = np.full_like(saved, 255)
    for drawn, area in zip(parts, areas, strict=True):
        if drawn in showing and not _is_faithful(ours[area], saved[area]):
            before = rgba.over(below[area], drawn.cropped(frame)).copy()
            through = showing.pop(drawn)
            # An error is seen only as far as the part shows through those above it.
            through_each = cv2.merge([cv2.max(through, _VEILED)] * 4)
            error = cv2.subtract(saved[area], ours[area], dtype=cv2.CV_16S)
            change = cv2.divide(error, through_each, scale=255, dtype=cv2.CV_16S)
            wanted = cv2.add(before, change, dtype=cv2.CV_8U)
            grid = Grid.over(drawn.box.within(frame))
            view = _View(drawn, grid, below[area], wanted, _bare(drawn.cropped(frame), through))
            _correct_part(view)
            after = cv2.subtract(view.shown, before, dtype=cv2.CV_16S)
            seen = cv2.multiply(after, cv2.merge([through] * 4), scale=1 / 255, dtype=cv2.CV_16S)
            ours[area] = cv2.add(ours[area], seen, dtype=cv2.CV_8U)
        below[area] = rgba.over(below[area], drawn.cropped(frame))
    return _share(_differs(ours, saved, _PLAIN_TO_SEE)) <= _MOST_UNLIKE


def _is_faithful(ours: np.ndarray, saved: np.ndarray) -> bool:
    return cv2.norm(ours, saved, cv2.NORM_INF) <= _SLIGHT / 2


def _is_of_these_layers(
    saved: np.ndarray, ours: np.ndarray, parts: Sequence[Drawn], areas: list[Slices], frame: Box
) -> bool:
    """Other programs leave a blank picture, or the one from before they changed the layers."""
    unexplained = _differs(ours, saved, _PLAIN_TO_SEE)
    if not cv2.hasNonZero(unexplained):
        return True
    if (saved == saved[0, 0]).all():
        return False
    doubted = np.zeros_like(unexplained)
    for drawn, area in zip(parts, areas, strict=True):
        alpha = rgba.alpha_of(drawn.cropped(frame))
        if drawn.is_doubtful:
            doubted[area][alpha > 0] = 255
        else:
            doubted[area][alpha == 255] = 0
    return _share(unexplained & ~doubted) <= _MOST_UNLIKE


def _showing(parts: Sequence[Drawn], areas: list[Slices], frame: Box) -> dict[Drawn, np.ndarray]:
    """For each part that may be corrected, how much of it shows through those above."""
    through = np.full((int(frame.height), int(frame.width)), 255, np.uint8)
    showing = {}
    for drawn, area in zip(reversed(parts), reversed(areas), strict=True):
        if drawn.is_doubtful or drawn.part.layer.is_text:
            showing[drawn] = through[area].copy()
        through[area] = rgba.faded(through[area], ~rgba.alpha_of(drawn.cropped(frame)))
    return showing


def _bare(pixels: np.ndarray, through: np.ndarray) -> np.ndarray:
    ink = cv2.inRange(rgba.alpha_of(pixels), 1, 255)
    least = cv2.erode(through, _NEAR)
    bare = ink & cv2.inRange(least, _BARE, 255)
    if cv2.countNonZero(bare) >= _ENOUGH_BARE * cv2.countNonZero(ink):
        return bare
    is_even = cv2.inRange(cv2.dilate(through, _NEAR) - least, 0, 255 - _BARE)
    return ink & is_even & cv2.inRange(least, _VEILED, 255)


def _correct_part(view: _View) -> None:
    drawn = view.drawn
    if not cv2.hasNonZero(view.bare):
        return
    if drawn.part.is_recolored and (recoloring := _recoloring(view)):
        drawn.correct(recoloring)
    if drawn.part.layer.is_text and not drawn.part.layer.effects and (weight := _weight(view)):
        drawn.correct(weight)
    if drawn.is_doubtful and (retouching := _retouching(view)):
        drawn.correct(retouching)


def _recoloring(view: _View) -> _Recoloring | None:
    """For adjustments. Unlike retouching, it also holds under other parts and off the canvas."""
    pixels = view.pixels
    places = np.flatnonzero(view.bare & cv2.inRange(rgba.alpha_of(pixels), 255, 255))
    if not places.size:
        return None
    places = np.random.default_rng(0).choice(places, _SAMPLES)
    colors, wanted = (p.reshape(-1, 4)[places, :3] for p in (pixels, view.wanted))
    changes = wanted.astype(float) - colors
    terms = np.hstack([*_terms(colors), np.ones((_SAMPLES, 1))])
    # The small ridge keeps it tame at colours that the sample lacks.
    weights = np.linalg.solve(terms.T @ terms + 0.1 * np.eye(10), terms.T @ changes)
    fitted = abs(terms @ weights)
    return _Recoloring(weights, fitted.max()) if fitted.mean() >= _LEAST_RECOLORING else None


def _terms(colors: np.ndarray) -> tuple[np.ndarray, ...]:
    centred = rgba.as_shares(colors) - np.float32(0.5)
    return centred, centred * centred, centred * np.roll(centred, 1, axis=-1)


def _weight(view: _View) -> _Weight | None:
    shown, is_bare = view.shown, view.bare > 0
    heavier = rgba.over(view.below, _Weight(1)(view.pixels, view.grid))
    step, error = (p[is_bare].astype(np.float32) - shown[is_bare] for p in (heavier, view.wanted))
    change = float((step * error).sum() / max((step * step).sum(), 1))
    if not 0.05 < abs(change) < _MOST_WEIGHT_CHANGE:
        return None
    return _Weight(change)


def _retouching(view: _View) -> _Retouching | None:
    pixels, shown = view.pixels, view.shown
    # Differences under other parts must not blur into those that count.
    wanted = cv2.copyTo(view.wanted, view.bare, shown.copy())
    wrong = _differs(shown, wanted, _SLIGHT) & view.bare
    if cv2.countNonZero(wrong) < _WORTH_MENDING * cv2.countNonZero(view.bare):
        return None
    alpha = rgba.alpha_of(pixels)
    difference = cv2.subtract(wanted, shown, dtype=cv2.CV_32F)
    change = np.zeros_like(difference)
    # A body and its shadow are wrong in different ways, so neither is continued into the other.
    for zone in cv2.inRange(alpha, 255, 255), cv2.inRange(alpha, 1, 254):
        if cv2.hasNonZero(zone & wrong):
            cv2.copyTo(_continued(difference, (zone & view.bare) > 0), zone, change)
    after = cv2.add(shown, change, dtype=cv2.CV_8U)
    mended = blends.plain_difference(view.below, after, alpha)
    return _Retouching(view.grid.box, cv2.subtract(mended, pixels), cv2.subtract(pixels, mended))


def _continued(values: np.ndarray, is_known: np.ndarray) -> np.ndarray:
    """With the unknown ones filled smoothly from the known, by way of ever smaller copies."""
    rows, columns = is_known.shape
    if is_known.all() or max(rows, columns) == 1:
        return values
    half = (columns + 1) // 2, (rows + 1) // 2
    known = is_known.astype(np.float32)
    weights = cv2.resize(known, half, interpolation=cv2.INTER_AREA)
    sums = cv2.resize(values * known[..., None], half, interpolation=cv2.INTER_AREA)
    coarse = _continued(sums / np.maximum(weights, 1e-6)[..., None], weights > 0)
    return cv2.copyTo(values, is_known.view(np.uint8), cv2.resize(coarse, (columns, rows)))


def _differs(one: np.ndarray, other: np.ndarray, levels: int) -> np.ndarray:
    """255 where they do by more than this."""
    blurred = cv2.blur(one, _NEAR.shape)
    return rgba.exceeds(cv2.absdiff(blurred, cv2.blur(other, _NEAR.shape), blurred), levels)


def _share(mask: np.ndarray) -> float:
    return cv2.countNonZero(mask) / mask.size
