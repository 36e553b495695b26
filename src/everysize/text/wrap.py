"""Line breaking: the thesis's three methods (4.3), and the evenest lines for each line count.

All work on `lengths[i, j]`: the length of a line from break `i` to break `j`, infinite where there
can be no such line. They give the breaks from first to last, or None when nothing fits.
"""

import numpy as np

Breaks = list[int] | None


def greedy(lengths: np.ndarray, limit: float) -> Breaks:
    breaks = [0]
    while breaks[-1] < len(lengths) - 1:
        fitting = np.flatnonzero(lengths[breaks[-1]] <= limit)
        if not len(fitting):
            return None
        breaks.append(int(fitting[-1]))
    return breaks


def raggedness(lengths: np.ndarray, limit: float) -> Breaks:
    """The least sum of squared unused space, over all lines."""
    costs = np.where(lengths <= limit, (limit - lengths) ** 2, np.inf)
    best, before = costs[0].copy(), np.zeros(len(costs), int)
    for end in range(2, len(costs)):
        totals = np.append(best[end], best[1:end] + costs[1:end, end])
        before[end], best[end] = totals.argmin(), totals.min()
    if best[-1] == np.inf:
        return None
    breaks = [len(costs) - 1]
    while breaks[0]:
        breaks.insert(0, int(before[breaks[0]]))
    return breaks


def balanced(lengths: np.ndarray, limit: float) -> Breaks:
    """Eq. 4.10: neighbouring lines of like length, and as few lines as can be.

    The cost couples each line to the one before it, so the programme's state is a whole line
    (both its breaks), not one break as the thesis implies.
    """
    fits = lengths <= limit
    best, before = np.full(lengths.shape, np.inf), np.zeros(lengths.shape, int)
    best[0, fits[0]] = 0
    for start in range(1, len(lengths) - 1):
        earlier, ends = np.flatnonzero(best[:, start] < np.inf), np.flatnonzero(fits[start])
        if len(earlier):
            steps = (lengths[start, ends] - lengths[earlier, start, None]) ** 2
            totals = best[earlier, start, None] + steps + limit**2
            best[start, ends], before[start, ends] = totals.min(0), earlier[totals.argmin(0)]
    if best[:, -1].min() == np.inf:
        return None
    breaks = [int(best[:, -1].argmin()), len(lengths) - 1]
    while breaks[0]:
        breaks.insert(0, int(before[breaks[0], breaks[1]]))
    return breaks


METHODS = {"greedy": greedy, "raggedness": raggedness, "balanced": balanced}


def evenest(lengths: np.ndarray, penalties: np.ndarray, most: int) -> list[list[int]]:
    """For each possible line count up to `most`, the lines with the least sum of squared lengths.

    `penalties` says how bad each break is, as a share of one even line's squared length.
    """
    squares, results = lengths**2, []
    total = np.diagonal(lengths, 1).sum()
    counts = np.arange(1, min(most, len(lengths) - 1) + 1)
    extra = penalties * ((total / counts) ** 2)[:, None]
    best = squares[0] + extra
    before: list[np.ndarray] = []
    for count in counts:  # row k of `best` serves k + 1 lines; rows are finished one by one
        if best[0, -1] < np.inf:
            breaks = [len(lengths) - 1]
            for step in reversed(range(count - 1)):
                breaks.insert(0, int(before[step][count - step - 2, breaks[0]]))
            results.append([0, *breaks])
        totals = best[1:, :, None] + squares
        before.append(totals.argmin(1))
        best = totals.min(1) + extra[count:]
    return results
