"""Titles that are painted into a layered master's photo, which a crop must not cut."""

import math

from everysize.maps import words
from everysize.masters.grouping.sorting import Part, Sorting
from everysize.model.geometry import Box

_PIXELS = 30_000  # enough for a title, and too few for most signs and labels to show
_SURE = 0.9  # of a reading
_LEAST_LETTERS = 4


def painted_titles(photo: Part, box: Box, sorting: Sorting) -> list[Box]:
    """Round each level line that is as large as the master's copy, in the master's pixels.

    A photo that has copy on it is only a setting for that, and is not searched.
    """
    if any(part.on is photo for part in sorting.copy):
        return []
    least = max((part.thing.type_size for part in sorting.copy), default=0)
    density = math.sqrt(_PIXELS / box.area)
    rgb = sorting.master.draw(photo.thing.pieces, box, density)[..., :3].copy()
    large = (
        words.read(rgb, line)
        for line in words.find_lines(rgb)
        if not line.rotation and line.height / density > least
    )
    return [
        line.box.scaled(1 / density, 1 / density).moved(box.x, box.y).within(box)
        for line, text, sureness in large
        if sureness > _SURE and sum(map(str.isalnum, text)) >= _LEAST_LETTERS
    ]
