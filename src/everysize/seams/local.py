"""The local energies, as whole numbers below 2**19.

Each fills columns `spans[0, y]` to `spans[1, y]` of row y, with its value plus `bias`. So the same
loop computes a whole photo and mends the band beside a seam. Past the edge, the edge repeats.
Indices are cast to unsigned where that spares numba's test for negative ones.
"""

import numpy as np
from numpy import ndarray as Array
from numpy import uint64 as at

from everysize.seams.compiled import inlined, kernel

NAT = 4096  # units of energy to one nat of entropy


@inlined
def _clamped(index: int, length: int) -> at:
    return at(min(max(index, 0), length - 1))


@inlined
def _slope(grey: Array, y: int, left: at, x: at, right: at) -> np.int32:
    """Eq. 1, by central differences."""
    rows = len(grey)
    y = min(max(y, 0), rows - 1)
    across = np.int32(grey[at(y), right]) - grey[at(y), left]
    down = np.int32(grey[_clamped(y + 1, rows), x]) - grey[_clamped(y - 1, rows), x]
    return abs(np.int32(across)) + abs(np.int32(down))


@inlined
def _column_slope(grey: Array, width: int, y: int, x: int, radius: int) -> np.int32:
    x, total = min(max(x, 0), width - 1), np.int32(0)
    for row in range(y - radius, y + radius + 1):
        total += _slope(grey, row, _clamped(x - 1, width), at(x), _clamped(x + 1, width))
    return total


@kernel
def gradient(grey: Array, width: int, spans: Array, bias: Array, out: Array, radius: int) -> None:
    """Eq. 1 summed over the window. A column's sum slides down from the row above where it can."""
    sums = np.empty(width + 2 * radius, np.int32)  # column x is at x + radius
    known_from = known_to = 0
    for y in range(len(grey)):
        start, stop = spans[0, y] - radius, spans[1, y] + radius
        slide_from = max(start, known_from, 1)
        slide_to = max(min(stop, known_to, width - 1), slide_from)
        for step in range(slide_to - slide_from):
            x = slide_from + step
            entering = _slope(grey, y + radius, at(x - 1), at(x), at(x + 1))
            leaving = _slope(grey, y - radius - 1, at(x - 1), at(x), at(x + 1))
            sums[at(x + radius)] += entering - leaving
        for x in range(start, slide_from):
            sums[at(x + radius)] = _column_slope(grey, width, y, x, radius)
        for x in range(slide_to, stop):
            sums[at(x + radius)] = _column_slope(grey, width, y, x, radius)
        total = 0
        for x in range(start, start + 2 * radius):
            total += sums[at(x + radius)]
        for x in range(spans[0, y], spans[1, y]):
            total += sums[at(x + 2 * radius)]
            out[y, at(x)] = total + bias[y, at(x)]
            total -= sums[at(x)]
        known_from, known_to = start, stop


@kernel
def potential(
    grey: Array, width: int, spans: Array, bias: Array, out: Array, radius: int, features: Array
) -> None:
    """−log IP less a flat window's, from sums of `maps.information.kernel_features`."""
    rows, count = len(grey), features.shape[1]
    flat = np.float32((features[0].astype(np.float64) ** 2).sum() * (2 * radius + 1) ** 4)
    sums, total = np.empty((width + 2 * radius, count), np.int32), np.empty(count, np.int32)
    known_from = known_to = 0
    for y in range(rows):
        start, stop = spans[0, y], spans[1, y]
        below, above = _clamped(y + radius, rows), _clamped(y - radius - 1, rows)
        total[:] = 0
        for column in range(start, stop + 2 * radius):
            here, x = at(column), _clamped(column - radius, width)
            if known_from <= column < known_to:
                entering, leaving = grey[below, x], grey[above, x]
                for k in range(count):
                    sums[here, k] += features[entering, k] - features[leaving, k]
            else:
                for k in range(count):
                    sums[here, k] = 0
                for row in range(y - radius, y + radius + 1):
                    level = grey[_clamped(row, rows), x]
                    for k in range(count):
                        sums[here, k] += features[level, k]
            if column - 2 * radius < start:
                for k in range(count):
                    total[k] += sums[here, k]
                continue
            first, square = at(column - 2 * radius), np.float32(0)
            for k in range(count):
                whole = np.int32(total[k] + sums[here, k])
                square += np.float32(whole) * np.float32(whole)
                total[k] = whole - sums[first, k]
            out[y, first] = max(int(NAT * np.log(flat / square)), 0) + bias[y, first]
        known_from, known_to = start, stop + 2 * radius


@kernel
def entropy(
    grey: Array, width: int, spans: Array, bias: Array, out: Array, radius: int, terms: Array
) -> None:
    """Shannon's entropy from a sliding histogram. `terms` is −p log p by count, in 2**-32 nats."""
    rows, counts, steps = len(grey), np.empty(256, np.uint16), terms[1:] - terms[:-1]
    for y in range(rows):
        start, total = spans[0, y], 0
        counts[:] = 0
        for x in range(start - radius, spans[1, y] + radius):
            for row in range(y - radius, y + radius + 1):
                level = grey[_clamped(row, rows), _clamped(x, width)]
                total += steps[counts[level]]
                counts[level] += 1
            if x - radius < start:
                continue
            out[y, at(x - radius)] = (total * NAT >> 32) + bias[y, at(x - radius)]
            for row in range(y - radius, y + radius + 1):
                level = grey[_clamped(row, rows), _clamped(x - 2 * radius, width)]
                counts[level] -= 1
                total -= steps[counts[level]]


@kernel
def new_edge(grey: Array, width: int, spans: Array, bias: Array, out: Array) -> None:
    """Forward energy's own part: the contrast of the two pixels that would become neighbours."""
    for y in range(len(grey)):
        for x in range(spans[0, y], spans[1, y]):
            left, right = grey[y, _clamped(x - 1, width)], grey[y, _clamped(x + 1, width)]
            out[y, at(x)] = abs(np.int32(right) - left) + bias[y, at(x)]
