"""A cut-out product, which stands on the stage in place of the photo's subject."""

import math

from everysize.layout.blocks import Block
from everysize.layout.frame import Frame, Place
from everysize.layout.items import Item
from everysize.layout.pins import collides
from everysize.layout.ruler import Ruler


def with_product(frame: Frame, ruler: Ruler) -> Frame | None:
    """The frame with its product as large as the stage allows; None if that is too small to see."""
    piece = frame.version.piece("product")
    if piece is None or piece.element.fixed_at:
        return frame
    aspect, stage, safe = piece.artworks[0].aspect, frame.stage, ruler.safe
    # Copy brings its own margin; the canvas's edges do not.
    width = min(stage.width - 0.8 * ruler.margin_x, safe.width - 2 * ruler.margin_x)
    height = min(stage.height - 0.8 * ruler.margin_y, safe.height - 1.6 * ruler.margin_y)
    ideal = min(
        0.85 * safe.height, 0.85 * safe.width / aspect, 0.62 * ruler.unit / math.sqrt(aspect)
    )
    height = min(height, width / aspect, ruler.fixed_size(piece.element) or 1.25 * ideal)
    if min(height, height * aspect) < 10:
        return None
    item = Item(piece, height, None, height * aspect, height)
    block = Block(
        "product", ((item, 0),), item.width, height, cost=3 * max(math.log(ideal / height), 0)
    )
    x, y = stage.centre
    x = min(
        max(x - item.width / 2, safe.x + 0.8 * ruler.margin_x),
        safe.right - 0.8 * ruler.margin_x - item.width,
    )
    y = min(
        max(y - height / 2, safe.y + 0.8 * ruler.margin_y),
        safe.bottom - 0.8 * ruler.margin_y - height,
    )
    place = Place(block, x, y)
    return (
        None
        if collides((place,), frame.places, 2)
        else frame._replace(places=(*frame.places, place))
    )
