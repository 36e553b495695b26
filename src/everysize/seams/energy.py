"""What a pixel costs to remove: the choice of energy, and its options."""

from dataclasses import dataclass

import numpy as np

from everysize.errors import InputError, unknown
from everysize.maps import MAPS, information
from everysize.seams import limits, local

LOCAL = ("ip", "entropy", "gradient", "forward")
MAP_UNIT = 4096  # units of energy to a map's 1


@dataclass(frozen=True)
class Energy:
    name: str = "ip"
    window: int = information.WINDOW
    sigma: float = information.SIGMA

    def __post_init__(self) -> None:
        if self.name not in (*LOCAL, *MAPS):
            raise unknown("energy", self.name, dict.fromkeys((*LOCAL, *MAPS)))
        least = 3 if self.name in ("ip", "entropy") else 1  # one pixel has no entropy
        if self.window not in range(least, limits.WINDOW + 1, 2):
            raise InputError(
                f"the window cannot be {self.window}. "
                f"Give an odd number of pixels from {least} to {limits.WINDOW}."
            )
        if not limits.SIGMA[0] <= self.sigma <= limits.SIGMA[1]:
            raise InputError(
                f"sigma cannot be {self.sigma}. "
                f"Give {limits.SIGMA[0]} to {limits.SIGMA[1]} grey levels."
            )

    @property
    def is_local(self) -> bool:
        """Whether it follows the photo as seams go. Otherwise it is a map, carried along."""
        return self.name in LOCAL

    @property
    def radius(self) -> int:
        return int(self.window) // 2

    @property
    def reach(self) -> int:
        """How far from a seam the energy, or the way to a pixel, can change."""
        return {"ip": self.radius, "entropy": self.radius, "gradient": self.radius + 1}.get(
            self.name, 1
        )

    @property
    def ceiling(self) -> int:
        """The most that one row can add to a seam's cost."""
        return 510 * self.window**2 if self.name == "gradient" else 7 * local.NAT

    def fill(
        self, grey: np.ndarray, width: int, spans: np.ndarray, bias: np.ndarray, out: np.ndarray
    ) -> None:
        """Write a local energy plus `bias` into `out`, within `spans`."""
        place = grey, width, spans, bias, out
        if self.name == "ip":
            local.potential(*place, self.radius, information.kernel_features(self.sigma))
        elif self.name == "entropy":
            terms = (information.entropy_terms(self.window) * 2**32).astype(np.int64)
            local.entropy(*place, self.radius, terms)
        elif self.name == "gradient":
            local.gradient(*place, self.radius)
        elif self.name == "forward":
            local.new_edge(*place)
