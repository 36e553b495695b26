"""A photo that copy lies on, shown twice: its subject whole, and its scenery behind the copy.

In a strip or a tower, no one crop has room for both.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from everysize.layout.master.views import Backing
from everysize.model.geometry import Box
from everysize.model.master import Part
from everysize.model.paint import Fade

_AIR = 0.06  # round the subject, as a share of its mean side
_LONGEST_BLEND, _SEAM = 0.35, 0.015  # of the subject's panel
_ABUTS = 1  # px


def scenery_id(photo: str) -> str:
    return f"{photo}-scenery"


def with_scenery_apart(parts: Sequence[Part], photo: Backing) -> Iterator[Part]:
    """The photo shrinks to its subject. Its scenery takes its place, and what lay on it."""
    assert photo.subject_box
    own = photo.part
    subject = Box.around([photo.subject_box, *photo.heads, *photo.keep])
    for part in parts:
        if part.id == own.id:
            body = subject.grown(_AIR * subject.area**0.5).within(own.body)
            yield replace(own, id=scenery_id(own.id), is_scenery=True)
            yield replace(own, body=body)
        else:
            yield replace(part, on=scenery_id(own.id)) if part.on == own.id else part


def blend(photo: Backing, window: Box, panel: Box, scenery: Box) -> Fade | None:
    """How the subject's panel melts into the scenery under it, short of the subject itself."""
    subject = Box.around([photo.subject_box or photo.part.body, *photo.heads])
    margins = np.subtract(photo.window_of(subject).edges, window.edges) * (1, 1, -1, -1)
    shares = np.clip(margins / (window[2:] * 2), 0, _LONGEST_BLEND)
    goes_on = np.subtract(panel.edges, scenery.edges) * (1, 1, -1, -1) > _ABUTS
    left, top, right, bottom = np.where(goes_on, shares * (panel[2:] * 2), 0).round().tolist()
    return (
        Fade(box=panel, widths=(left, top, right, bottom)) if left + top + right + bottom else None
    )


def under_the_blend(scenery: Box, panel: Box, is_opaque: bool) -> Box:
    """The scenery's region, carried on under as much of the panel as may melt into it."""
    share = _LONGEST_BLEND if is_opaque else _SEAM
    reach = share * panel.width, share * panel.height
    wider = Box(
        scenery.x - reach[0],
        scenery.y - reach[1],
        scenery.width + 2 * reach[0],
        scenery.height + 2 * reach[1],
    )
    return wider.within(Box.around([scenery, panel]))
