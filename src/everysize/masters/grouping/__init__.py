"""From a master's pieces to its parts: grouped as a designer would, each with its role.

separate    pieces that hold several things are parted
paragraphs  and so is a text box at its blank lines
clumps      small shapes that lie together, such as the letters of a line, are joined
things      each is drawn once, and measured
sorting     the steps below take things, in turn, until every one is in a part
grounds     grounds, photos and frames
photo_edges a backdrop that a photo fades into, and a shape that trims its side
blocks      lines of copy into blocks
carriers    what copy lies on: plates, cards and bands
marks       logos, and the rules and icons that go with copy
captions    copy that belongs to a picture
pictures    what is left: pictures and decoration
copy_roles  which block is the headline, the button and so on
words       what layer names and copy give away
"""

from everysize.masters.grouping import (
    blocks,
    captions,
    carriers,
    copy_roles,
    grounds,
    marks,
    photo_edges,
    pictures,
)
from everysize.masters.grouping.separate import separated
from everysize.masters.grouping.sorting import Sorting
from everysize.masters.pieces import Master


def sorted_into_parts(master: Master) -> Sorting:
    sorting = Sorting(separated(master))
    marks.take_named(sorting)
    photo_edges.take_blended(sorting)
    grounds.take_frames(sorting)
    grounds.take_grounds(sorting)
    blocks.take_copy(sorting)
    grounds.take_watermarks(sorting)
    grounds.take_photos(sorting)
    carriers.take_carriers(sorting)
    marks.take_companions(sorting)
    captions.take_cells(sorting)
    pictures.take_pictures(sorting)
    captions.tie_to_pictures(sorting)
    grounds.take_two_toned(sorting)
    carriers.settle_riders(sorting)
    photo_edges.take_trims(sorting)
    copy_roles.name_copy(sorting)
    return sorting
