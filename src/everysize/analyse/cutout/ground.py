"""The backdrop as it would be with nothing on it, and how each pixel compares with that."""

from typing import NamedTuple

import cv2
import numpy as np

from everysize.analyse.cutout.grids import (
    LIKELY,
    difference,
    grey_difference,
    grown,
    joined_to,
    largest_channel,
    shrunk,
    square,
)
from everysize.analyse.cutout.steps import edge_strengths

DEEP_SHADOW = 0.3  # of the light: only where a subject meets the floor is a shadow darker
SOFT = 3  # the sharpest crease of a soft shadow
OWN_COLOR = 90  # levels of tint: no shadow or reflection has so much
DARK = 80  # levels: a backdrop whose channels are all below it
COLORFUL = 40  # a chroma, past which its hue alone tells a backdrop
_CELLS = 40  # across and down the grid that is fitted
_DEGREES = (0, 2, 4, 4)  # of the polynomial in each round, which drops the last one's outliers
_STIFFNESS = 1e-3  # keeps the fit level behind a subject that hides a whole side
_MAYBE_SUBJECT = 0.3  # a chance
_LEAST_CLEAR_CELLS = 40
_JPEG_NOISE = 4  # levels
_SHADOW_TINT = 0.16  # levels of colour cast that a shadow may have for each level of its depth
_LIT_SLACK = 10  # levels by which a backdrop may stray from its fit
_FOOT = 0.3  # of a subject's height
_RUNS_OFF_FOOT = 0.1  # of the picture's lower edge


class Ground(NamedTuple):
    """Each array is as large as the working copy."""

    lit: np.ndarray  # RGB: the backdrop with no subject and no shadow
    noise: float  # in levels: how far the bare backdrop strays from that
    apart: np.ndarray  # in levels: how far the pixel is from it,
    grey_apart: np.ndarray  # how far in lightness alone,
    tint: np.ndarray  # and how far in colour alone
    light: np.ndarray  # the pixel's brightness as a share of it
    is_bare: np.ndarray  # the pixel is the backdrop's colour
    is_like: np.ndarray  # it is that colour, or that colour in shadow
    is_floor: np.ndarray  # the rows in which the subject's shadow may lie on a floor
    sharp_edge: np.ndarray  # as `edge_strengths` gives them
    any_edge: np.ndarray
    crease: np.ndarray  # in levels: how sharply the colour bends. In a soft shadow it does not.

    @property
    def is_dark(self) -> bool:
        """Then any shadow on the subject has the backdrop's colour too."""
        return max(cv2.mean(self.lit)) < DARK

    @property
    def chroma(self) -> float:
        """In levels between the backdrop's channels: 0 for a grey."""
        return float(np.ptp(cv2.mean(self.lit)[:3]))


def fit_ground(rgb: np.ndarray, chance: np.ndarray) -> Ground | None:
    """None if too little of the backdrop shows."""
    calm = cv2.blur(rgb, (3, 3))
    cells = cv2.resize(calm, (_CELLS, _CELLS))
    is_clear = ~grown(cv2.resize(chance, (_CELLS, _CELLS)) > _MAYBE_SUBJECT, 1)
    if is_clear.sum() < _LEAST_CLEAR_CELLS:
        return None
    fitted, scatter = _fitted(cells.reshape(-1, 3).astype(np.float32), is_clear.ravel())
    lit = cv2.resize(fitted.reshape(_CELLS, _CELLS, 3), chance.shape[::-1])
    noise = _JPEG_NOISE + 2.5 * scatter

    brightness, lit_brightness = _brightness(rgb), _brightness(lit)
    light = brightness / lit_brightness
    tint = difference(rgb, cv2.multiply(lit, cv2.merge([light] * 3), dtype=cv2.CV_8U))
    depth = lit_brightness - brightness
    slack = noise + _LIT_SLACK
    has_its_hue = tint < slack + _SHADOW_TINT * np.maximum(depth, 0)
    apart = difference(rgb, lit)
    sharp_edge, any_edge = edge_strengths(rgb, is_backdrop=chance <= LIKELY)
    return Ground(
        lit=lit,
        noise=noise,
        apart=apart,
        grey_apart=grey_difference(rgb, lit),
        tint=tint,
        light=light,
        is_bare=apart <= noise,
        is_like=has_its_hue & (depth > -slack),
        is_floor=_floor(chance > LIKELY, tint),
        sharp_edge=sharp_edge,
        any_edge=any_edge,
        crease=cv2.dilate(difference(calm, cv2.blur(calm, (3, 3))), square(1)),
    )


def _floor(is_seen: np.ndarray, tint: np.ndarray) -> np.ndarray:
    """The subject's lowest rows and all below, unless it runs off the foot of the picture."""
    subject = joined_to(is_seen | shrunk(tint > OWN_COLOR, 1), is_seen)
    is_floor = np.zeros(subject.shape, bool)
    if subject[-1].mean() < _RUNS_OFF_FOOT:
        _, top, _, height = cv2.boundingRect(subject.view(np.uint8))
        is_floor[round(top + (1 - _FOOT) * height) :] = True
    return is_floor


def _brightness(rgb: np.ndarray) -> np.ndarray:
    """Never 0, so that it can divide."""
    return largest_channel(rgb).astype(np.float32) + 1


def _fitted(colors: np.ndarray, is_clear: np.ndarray) -> tuple[np.ndarray, float]:
    """A smooth surface through the clear cells' (n, 3) colours, and their usual miss in levels."""
    middle = np.median(colors[is_clear], axis=0)
    down, across = np.meshgrid(*[np.linspace(-1, 1, _CELLS)] * 2, indexing="ij")
    fitted = np.broadcast_to(middle, colors.shape)
    for degree in _DEGREES:
        misses = np.abs(colors - fitted).max(1)
        fits = is_clear & (misses <= 1 + 3 * np.median(misses[is_clear]))
        powers = np.polynomial.legendre.legvander2d(across.ravel(), down.ravel(), (degree, degree))
        known = powers[fits]
        normal = known.T @ known + _STIFFNESS * len(known) * np.eye(powers.shape[1])
        fitted = middle + powers @ np.linalg.solve(normal, known.T @ (colors[fits] - middle))
    scatter = float(np.median(np.abs(colors - fitted).max(1)[is_clear]))
    return fitted.round().clip(0, 255).astype(np.uint8), scatter
