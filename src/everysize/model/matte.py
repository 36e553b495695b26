"""What lifts a subject off its backdrop: plain data, which a scene can carry."""

from typing import Literal

from msgspec import Struct

from everysize.model.advice import Assignment, Blank, Change, KeyPath, Notice
from everysize.model.geometry import Box

# Whether a picture is to be cut out. None leaves it unsaid, which outside a feed means no.
# "whole" is for a place away from the ad's edges, where a subject that the photo cuts would end in
# mid-air. "packshot" is a feed's default: as "whole", but only off white, and with no warning.
CutOut = bool | Literal["whole", "packshot"] | None

# Why a picture is not cut out, each as a clause about it.
TOO_SMALL = "it is too small"
NOT_PLAIN = "its backdrop is not plain"
UNCLEAR_SUBJECT = "it is unclear what belongs to its subject"
FAINT_EDGE = "part of its subject is too like the backdrop"
RUNS_OFF = "its subject runs off its edge, and would end in mid-air"
MASK_MISSES = "its mask is not white on the subject and black around it"

_LARGE_ENOUGH = 500  # pixels
_BETTER_PHOTOS = {
    TOO_SMALL: Blank("photo", least_width=_LARGE_ENOUGH),
    RUNS_OFF: Blank("photo", quality="wider-view"),
}


class Matte(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Both of its PNG files are stretched over `box`. Outside that, nothing shows.

    The subject's premultiplied colour is the picture's, less (1 - alpha) times the backdrop's.
    It lies over its shadow, which is black.
    """

    box: Box  # in the upright picture's full-size pixels
    alpha: bytes  # grey: how much of each pixel is subject
    backdrop: bytes  # small, RGBA: the colour behind the subject, and the shadow's opacity


def cutout_declined(what: str, table: KeyPath, reason: str) -> Notice:
    """The warning. `table` holds the `image` of what was to be cut out."""
    photo = _BETTER_PHOTOS.get(reason, Blank("photo", quality="plain-backdrop"))
    change: Change = (
        Assignment((*table, "image"), photo),
        Assignment((*table, "cutout"), True),  # which a new `image` would drop
    )
    if reason == MASK_MISSES:
        change = (Assignment((*table, "mask"), ""),)
    problem = f"The {what} was not cut out, because {reason}."
    return Notice("cutout-declined", problem, suggestion=change, in_every_size=True)
