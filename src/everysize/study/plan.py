"""What a study compares: its methods and its sizes."""

import random
import re
from typing import NamedTuple

from everysize import maps
from everysize.errors import InputError, unknown
from everysize.limits import SHORTEST_SIDE
from everysize.methods import METHODS
from everysize.model.placement import Placement
from everysize.study import limits

THESIS = "thesis"
_THESIS_METHODS = "aar:pbicrf,aar:gradient,aar:itti-koch,center,saliency-sum,seam"
_MASTER_SIDE = 800  # two posters of this size fit a laptop's screen
# The share of the rows or columns that is left (the thesis's γ).
RANGES = {
    "rows L": (0.6, 0.75),
    "rows M": (0.4, 0.55),
    "rows S": (0.25, 0.35),
    "columns L": (0.6, 0.75),
    "columns M": (0.4, 0.55),
    "columns S": (0.2, 0.35),
}


class Method(NamedTuple):
    name: str
    map: str

    @property
    def label(self) -> str:
        return self.name if self.map == METHODS[self.name] else f"{self.name}:{self.map}"


def methods(typed: str) -> list[Method]:
    """From a list such as "adaptive,aar:pbicrf", in which "thesis" stands for its six."""
    names = re.split(r"[,;\s]+", re.sub(rf"\b{THESIS}\b", _THESIS_METHODS, typed.lower()))
    found = list(dict.fromkeys(map(_method, filter(None, names))))
    if not 2 <= len(found) <= limits.METHODS:
        raise InputError(
            f"a study compares 2 to {limits.METHODS} different methods, not {len(found)}. "
            "Try --methods adaptive,center"
        )
    return found


def _method(typed: str) -> Method:
    name, _, map = typed.partition(":")
    if name not in METHODS:
        raise unknown("method", name, (*METHODS, THESIS))
    return Method(name, maps.map_name(map or METHODS[name], None))


def thesis_sizes(width: int, height: int, chance: random.Random) -> dict[str, Placement]:
    """A size drawn from each range, for a photo of this size."""
    zoom = min(_MASTER_SIDE / max(width, height), 1)
    sizes = {}
    for name, bounds in RANGES.items():
        left = chance.uniform(*bounds)
        across, down = (1, left) if name.startswith("rows") else (left, 1)
        sizes[name] = Placement(
            name=name.replace(" ", "-"),
            width=max(round(width * zoom * across), SHORTEST_SIDE),
            height=max(round(height * zoom * down), SHORTEST_SIDE),
        )
    return sizes
