"""Importance maps. Each takes a small RGB photo and `Hints`, and gives floats in 0..1.

A map covers the whole photo, at whatever resolution suits it.
"""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from everysize.errors import InputError, unknown

if TYPE_CHECKING:
    import numpy as np

    from everysize.model.geometry import Box

# A map's name, the module whose `compute` makes it, and that function's options.
MAPS: dict[str, tuple[str, dict[str, Any]]] = {
    "learned": ("learned", {}),
    "crf": ("crf", {}),
    "icrf": ("crf", {"coupled": False}),
    "bcrf": ("crf", {"boundary": True}),
    "bicrf": ("crf", {"boundary": True, "coupled": False}),
    "pcrf": ("crf", {"poster": True}),
    "picrf": ("crf", {"poster": True, "coupled": False}),
    "pbcrf": ("crf", {"poster": True, "boundary": True}),
    "pbicrf": ("crf", {"poster": True, "boundary": True, "coupled": False}),
    "itti-koch": ("itti_koch", {}),
    "itti-koch-iterative": ("itti_koch", {"iterative": True}),
    "gradient": ("gradient", {}),
    "entropy": ("information", {"measure": "entropy"}),
    "ip": ("information", {"measure": "ip"}),
}


@dataclass(frozen=True)
class Hints:
    """What a map may know besides the pixels."""

    text_box: "Box | None" = None  # the master's text, as fractions of the photo
    model: str | None = None  # the path of the user's own network


def map_name(name: str, model: object = None) -> str:
    if name.lower() not in MAPS:
        raise unknown("map", name, MAPS)
    if model and name.lower() != "learned":
        raise InputError(f"a model replaces the learned map, not {name!r}. Give one or the other.")
    return name.lower()


def compute(name: str, rgb: "np.ndarray", hints: Hints) -> "np.ndarray":
    module, options = MAPS[map_name(name)]
    return import_module(f"{__name__}.{module}").compute(rgb, hints, **options)
