"""The cheapest boundary between two regions: a minimum cut, by weighted total variation.

It is solved by Chambolle and Pock's primal-dual method (2011), on the undecided pixels alone.
"""

import numpy as np

from everysize.analyse.cutout.grids import grown

_ROUNDS = 120
_STEP = np.float32(8**-0.5)  # the longest with which the method converges on a grid


def cheapest_region(
    start: np.ndarray, is_free: np.ndarray, pull: np.ndarray, cost: np.ndarray
) -> np.ndarray:
    """The mask that gathers most `pull`, less the `cost` of each pixel that its boundary passes.

    It differs from the mask `start` only where it `is_free`. The picture's own edges cost nothing.
    """
    height, width = start.shape
    rows, columns = np.nonzero(grown(is_free, 1))
    count = len(rows)
    own = np.arange(count)
    numbers = np.full((height + 2, width + 2), count)  # `count` stands for no pixel
    numbers[rows + 1, columns + 1] = own
    before = np.stack([numbers[rows + 1, columns], numbers[rows, columns + 1]])
    after = np.stack([numbers[rows + 1, columns + 2], numbers[rows + 2, columns + 1]])
    after = np.where(after == count, own, after)

    pulls, costs = pull[rows, columns], cost[rows, columns]
    steps = is_free[rows, columns] * _STEP
    inside = start[rows, columns].astype(np.float32)
    ahead = inside
    flows = np.zeros((2, count + 1), np.float32)  # to the right and downwards
    flow = flows[:, :count]
    for _ in range(_ROUNDS):
        flow += _STEP * (ahead.take(after) - ahead)
        flow *= costs / np.maximum(np.sqrt(flow[0] ** 2 + flow[1] ** 2), costs)
        outflow = flow[0] + flow[1] - flows[0].take(before[0]) - flows[1].take(before[1])
        moved = np.clip(inside + steps * (outflow + pulls), 0, 1)
        inside, ahead = moved, 2 * moved - inside

    region = start.copy()
    region[rows, columns] = inside > 0.5
    return region
