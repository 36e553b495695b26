"""The dynamic programme (Eq. 5), and the bookkeeping of taking a seam out.

A plane's rows keep their length in memory; only the first `width` columns count. `grey` is given
for forward energy, where a diagonal step also costs the contrast that it creates, and is otherwise
None. Indices are cast to unsigned where that lets a loop use vector instructions.
"""

import numpy as np
from numpy import ndarray as Array
from numpy import uint64 as at

from everysize.seams.compiled import inlined, kernel, move


@inlined
def _ways(cost: Array, grey: Array | None, y: int, left: int, x: int, right: int) -> tuple:
    """The cost of arriving from straight above, from the left and from the right."""
    row = at(y - 1)
    straight, from_left, from_right = cost[row, at(x)], cost[row, at(left)], cost[row, at(right)]
    if grey is None:
        return straight, from_left, from_right
    above = np.int32(grey[row, at(x)])
    return (
        straight,
        from_left + abs(above - grey[at(y), at(left)]),
        from_right + abs(above - grey[at(y), at(right)]),
    )


@inlined
def _cell(energy: Array, cost: Array, grey: Array | None, width: int, y: int, x: int) -> int:
    return energy[at(y), at(x)] + min(_ways(cost, grey, y, max(x - 1, 0), x, min(x + 1, width - 1)))


@kernel
def accumulate(energy: Array, cost: Array, grey: Array | None, width: int, spans: Array) -> None:
    """Renew `cost` within `spans`, and below them as far as the change really spreads."""
    start, stop = spans[0, 0], spans[1, 0]
    for x in range(start, stop):
        cost[0, x] = energy[0, x]
    for y in range(1, len(cost)):
        start, stop = max(min(start - 1, spans[0, y]), 0), min(max(stop + 1, spans[1, y]), width)
        while start < spans[0, y] and cost[y, start] == _cell(energy, cost, grey, width, y, start):
            start += 1
        while stop > spans[1, y] and cost[y, stop - 1] == _cell(
            energy, cost, grey, width, y, stop - 1
        ):
            stop -= 1
        cost[y, start] = _cell(energy, cost, grey, width, y, start)
        cost[y, stop - 1] = _cell(energy, cost, grey, width, y, stop - 1)
        for step in range(stop - start - 2):
            x = start + 1 + step
            cost[y, at(x)] = energy[y, at(x)] + min(_ways(cost, grey, y, x - 1, x, x + 1))


@kernel
def trace(cost: Array, grey: Array | None, width: int, x: int) -> Array:
    """The cheapest seam that ends in column `x`. Ties go straight, then left."""
    seam = np.empty(len(cost), np.int32)
    for y in range(len(cost) - 1, 0, -1):
        seam[y] = x
        left, right = max(x - 1, 0), min(x + 1, width - 1)
        straight, from_left, from_right = _ways(cost, grey, y, left, x, right)
        if min(from_left, from_right) < straight:
            x = left if from_left <= from_right else right
    seam[0] = x
    return seam


@kernel
def close_up(plane: Array, width: int, seam: Array, from_left: bool) -> None:
    """Move one side of each row over the seam. From the left, rows then start a column later."""
    for y in range(len(plane)):
        x = seam[y]
        if from_left:
            move(plane, y, 0, 1, x)
        else:
            move(plane, y, x + 1, x, width - x - 1)


@kernel
def disturbed(seam: Array, width: int, reach: int) -> Array:
    """The columns of each row whose surroundings, `reach` pixels each way, lost part of `seam`."""
    spans = np.empty((2, len(seam)), np.int32)
    for y in range(len(seam)):
        least = most = seam[y]
        for row in range(max(y - reach, 0), min(y + reach + 1, len(seam))):
            least, most = min(least, seam[at(row)]), max(most, seam[at(row)])
        spans[0, y], spans[1, y] = max(least - reach, 0), min(most + reach, width)
    return spans


@kernel
def ranked(seams: Array, width: int) -> Array:
    """The number of the seam that takes each pixel, or the count of seams where none does.

    `seams[y, n]` is a column of what the seams before n left over.
    """
    rows, count = seams.shape
    ranks, columns = np.full((rows, width), count, np.uint16), np.empty((1, width), np.uint16)
    for y in range(rows):
        for x in range(width):
            columns[0, x] = x
        for number in range(count):
            x = seams[y, number]
            ranks[y, columns[0, x]] = number
            move(columns, 0, x + 1, x, width - number - x - 1)
    return ranks


@kernel
def rebuilt(pixels: Array, origin: Array, ranks: Array, width: int) -> tuple[Array, Array]:
    """Pixels and their origins at a new width. A pixel put in is the mean of its neighbours."""
    rows, old_width, channels = pixels.shape
    count = abs(width - old_width)
    result, sources = np.empty((rows, width, channels), np.uint8), np.empty((rows, width), np.int32)
    for y in range(rows):
        new = 0
        for x in range(old_width):
            if ranks[y, x] >= count or width > old_width:
                result[y, at(new), 0], result[y, at(new), 1] = pixels[y, x, 0], pixels[y, x, 1]
                result[y, at(new), 2] = pixels[y, x, 2]
                result[y, at(new), channels - 1] = pixels[y, x, channels - 1]  # any alpha
                sources[y, at(new)] = origin[y, x]
                new += 1
            if ranks[y, x] < count and width > old_width:
                beside = x + 1 if x + 1 < old_width else x
                for k in range(channels):
                    result[y, new, k] = (pixels[y, x, k] + pixels[y, beside, k] + 1) // 2
                sources[y, new] = origin[y, x]
                new += 1
    return result, sources
