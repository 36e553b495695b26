"""What is lifted out of the picture, and as what."""

from dataclasses import dataclass

from everysize.model.geometry import Box
from everysize.psd.leaves import Leaf, around
from everysize.psd.lettering import Copy
from everysize.psd.plates import Plate


@dataclass(frozen=True, eq=False)
class Part:
    role: str  # one of the ad file's, or a name for a further element
    reason: str
    leaves: tuple[Leaf, ...]
    copy: Copy | None = None  # without it, the part is a picture of its leaves
    plate: Plate | None = None
    required: bool = False  # of a further element

    @property
    def box(self) -> Box:
        return self.copy.box if self.copy else around(self.leaves)
