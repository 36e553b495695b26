"""From pixels and the ground behind them, to the same pixels with true alpha.

Pictures are RGB in levels, as float32. Results are premultiplied RGBA, as uint8.
"""

import cv2
import numpy as np

from everysize.masters.flat import masks
from everysize.masters.smooth import apart, highest_channel

# JPEG keeps colour at half the resolution of lightness, so lightness tells more of an edge.
_TO_LIGHTNESS_AND_COLOR = np.array(
    [[0.3, 0.59, 0.11], [0.2, -0.2, 0], [0, -0.15, 0.15]], np.float32
)
_NOISE = 0.07  # the alpha that JPEG's ripples have, at each end of the range
_SOLID = 0.85
_SAME_INK = 34  # levels
_UNEVEN_INK, _UNEVEN_SHARE = 14, 0.15  # levels, and of a shape: it is not all one colour
_CLEAR, _UNCLEAR = 70, 25  # levels between ink and ground, for their mixture to tell the alpha
_FINE = 0.01  # of the ink: with less that is a pixel or more from any edge, it is all hairlines
_OTHER_COLOR = 9  # in the weighted levels of colour above
_RARE = 0.12  # of the ink
_STRONG = 40  # levels
_UNSEEN = 2.5  # levels


def of_ink(rgb: np.ndarray, ground: np.ndarray, guess: np.ndarray, trust: float) -> np.ndarray:
    """Letters or a mark, whose alpha is roughly `guess`. Each shape of one colour is given it.

    `trust` is how sure the ground is, from 0 to 1.
    """
    count, labels = masks.labelled(guess > 0.25)
    if count == 1:
        return np.zeros((*guess.shape, 4), np.uint8)
    inks = _inks(rgb, ground, guess, labels, count)
    is_ink = labels > 0
    is_fine = masks.grown(guess > 0.5, -1).sum() < _FINE * is_ink.sum()
    if trust < 1 and is_fine:  # so thin a stroke takes much of its colour from the photo
        inks[:] = _inks(rgb, ground, guess, is_ink.astype(np.int32), 2)[1]
    if trust < 1 and (is_speck := _specks(inks, guess, labels)).any():
        return of_ink(rgb, ground, guess * ~masks.grown(is_speck[labels], 1), trust)
    nearest = nearest_labels(labels)
    ink, reach = inks[nearest], masks.grown(is_ink, 1)
    seen, contrast = _mixture(rgb, ground, ink)
    weight = trust * np.clip((contrast - _UNCLEAR) / (_CLEAR - _UNCLEAR), 0, 1)
    if trust == 1:
        weight, reach = np.float32(1), reach | (guess > 0.1)
    alpha = (guess + weight * (seen - guess) - _NOISE) / (1 - 2 * _NOISE)
    alpha = alpha.clip(0, 1) * reach
    even = _premultiplied(ink * alpha[..., None], alpha)
    if is_fine:
        return even
    # Outlines, gradients and marks of several colours keep their own pixels.
    misfit = cv2.blur(rgb - ground - alpha[..., None] * (ink - ground), (3, 3))
    is_bold = (guess > 0.5) if trust == 1 else (guess > _SOLID)
    misfit = np.abs(misfit @ _TO_LIGHTNESS_AND_COLOR.T)
    is_tinted = masks.grown(is_bold, -2) & (2 * highest_channel(misfit[..., 1:]) > _UNEVEN_INK)
    is_off = is_bold & (misfit[..., 0] > _UNEVEN_INK) | is_tinted
    off, bold = (np.bincount(labels[where], minlength=count) for where in (is_off, is_bold))
    is_even = off <= np.maximum(_UNEVEN_SHARE * bold, 4)
    if trust == 1:  # another colour, however little of it, is the designer's
        is_colored = masks.grown(guess > 0.25, -1) & (
            highest_channel(misfit[..., 1:]) > _OTHER_COLOR
        )
        is_even &= np.bincount(labels[masks.opened(is_colored, 1)], minlength=count) == 0
    if is_even[1:].all():
        return even
    if bold[~is_even].sum() > 0.3 * bold.sum():
        is_even[:] = False
    elif trust < 1:  # more likely, a bit of the photo has stuck to a letter
        return even
    if trust == 1:
        own = of_object(rgb, ground, reach, masks.grown(apart(rgb, ground) > _STRONG, -1))
    else:
        own = unmixed(rgb, ground, ((guess - _NOISE) / (1 - 3 * _NOISE)).clip(0, 1))
    return np.where(is_even[nearest][..., None], even, own)


def guessed(apart: np.ndarray, own: np.ndarray) -> np.ndarray:
    """The rough alpha of the shapes `own`, from how many levels each pixel is from its ground."""
    count, labels = masks.labelled(own)
    weights = apart[own].astype(float) ** 4  # towards the fullest, but not JPEG's overshoot
    fullest = np.bincount(labels[own], weights * apart[own], count)
    fullest = fullest / (np.bincount(labels[own], weights, count) + 1e-9)
    return (apart / fullest.astype(np.float32)[nearest_labels(labels)]).clip(0, 1) * masks.grown(
        own, 1
    )


def of_object(
    rgb: np.ndarray, ground: np.ndarray, reach: np.ndarray, solid: np.ndarray
) -> np.ndarray:
    """The least opaque pixels that give `rgb` on `ground`, as a shadow's are; but `solid` is."""
    change = rgb - ground
    room = np.where(change > 0, 255 - ground, ground)
    alpha = highest_channel(np.abs(change) / np.maximum(room, _STRONG))
    # An edge is a mixture of the ground and the colour just inside it.
    inside = cv2.dilate(apart(rgb, ground) * solid, np.ones((5, 5), np.uint8))
    is_edge = masks.grown(solid, 1) & (inside > _STRONG)
    alpha = np.where(is_edge, np.maximum(alpha, apart(rgb, ground) / np.maximum(inside, 1)), alpha)
    alpha = np.maximum(alpha * (apart(rgb, ground) > _UNSEEN), solid)
    return unmixed(rgb, ground, alpha.clip(0, 1) * reach)


def unmixed(rgb: np.ndarray, ground: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    """The pixels with that alpha which give `rgb` on `ground`."""
    return _premultiplied(rgb - (1 - alpha[..., None]) * ground, alpha)


def nearest_labels(labels: np.ndarray) -> np.ndarray:
    """Each pixel's own label, or else that of the nearest pixel that has one."""
    _, nearest = cv2.distanceTransformWithLabels(
        (labels == 0).view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return labels[labels > 0][nearest - 1]


def _premultiplied(colors: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    levels = 255 * alpha[..., None]
    return np.rint(np.dstack([colors.clip(0, levels), levels])).astype(np.uint8)


def _mixture(rgb: np.ndarray, ground: np.ndarray, ink: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The share of ink in each pixel, and how many levels the ink is from the ground."""
    full, seen = ((each - ground) @ _TO_LIGHTNESS_AND_COLOR.T for each in (ink, rgb))
    length = np.einsum("...c,...c", full, full)
    return (np.einsum("...c,...c", seen, full) / (length + 1)).clip(0, 1), np.sqrt(length)


def _specks(inks: np.ndarray, guess: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each shape, whether it is a bit of the photo: unsure, and of a colour that few have."""
    is_ink = labels > 0
    sizes = np.bincount(labels[is_ink], minlength=len(inks))
    sureness = np.bincount(labels[is_ink], guess[is_ink], len(inks)) / sizes.clip(1)
    _, color = np.unique(inks, axis=0, return_inverse=True)
    is_rare = np.bincount(color.ravel(), sizes)[color.ravel()] < _RARE * sizes.sum()
    return is_rare & (sizes > 0) & (sureness < np.average(sureness, weights=sizes) - 0.1)


def _inks(
    rgb: np.ndarray, ground: np.ndarray, guess: np.ndarray, labels: np.ndarray, count: int
) -> np.ndarray:
    """(count, 3): each shape's colour."""
    is_ink = labels > 0
    label, alpha = labels[is_ink], guess[is_ink]
    seen, below = rgb[is_ink], ground[is_ink]
    is_deep = masks.grown(guess > _SOLID, -1)[is_ink]
    weight = alpha**4 * np.where(is_deep, 20, 1)

    def means(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        sums = [np.bincount(label, weights * column, count) for column in values.T]
        return np.stack(sums, 1) / (np.bincount(label, weights, count)[:, None] + 1e-9)

    grounds = means(below, weight)
    inks = means(below + (seen - below) / alpha[:, None], weight).clip(0, 255)

    # A thin shape never reaches its ink's full colour, so it takes that of the boldest like it.
    sizes = np.bincount(label, weight, count)
    left = np.arange(count) > 0
    while left.any():
        ink = inks[(sizes * left).argmax()]
        full, own = ink - grounds, inks - grounds
        share = ((own * full).sum(1) / ((full**2).sum(1) + 1)).clip(0.5, 1.3)
        is_alike = left & (np.abs(own - share[:, None] * full).max(1) < _SAME_INK)
        is_alike[(sizes * left).argmax()] = True
        inks[is_alike] = np.average(inks[is_alike], 0, sizes[is_alike] ** 2 + 1e-9)
        left &= ~is_alike
    return inks.astype(np.float32)
