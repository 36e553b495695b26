"""The thesis's master: a photo with one block of text on it, and the maps made from that."""

from collections.abc import Callable
from functools import cached_property

import cv2
import numpy as np

from everysize.layout.blocks import Block
from everysize.layout.brief import Brief, Piece, Version
from everysize.layout.items import Item
from everysize.maps.text_spot import choose_text_box
from everysize.model.ad import Wrap
from everysize.model.geometry import Box

MapMaker = Callable[[str, Box | None], np.ndarray]  # from a map's name and the master's text box

CELLS = 80  # along the longer side, for the search
# The thesis has only a headline. The rest moves with it, at these shares of its size.
_SHARES = {"headline": 1.0, "price": 0.85, "legal": 0.34, "image": 1.6, "product": 3.0}
_OTHER_SHARE = 0.52
_PADDING = (1.1, 0.8)


class Poster:
    """Where the ad states no position or size, they are chosen here, once."""

    def __init__(self, brief: Brief, aspect: float, map: str, make_map: MapMaker) -> None:
        self._brief, self._aspect, self._map, self._make_map = brief, aspect, map, make_map
        headline = brief.design.element("headline")
        self.at = (headline and headline.at) or choose_text_box(make_map("crf", None)).centre
        self.size = (headline and headline.size) or 0.085 * min(aspect, 1)  # of the photo's height

    @property
    def is_centred(self) -> bool:
        return abs(self.at[0] - 0.5) < 0.02

    def line_length(self, width: float) -> float:
        return width * min(max(2 * min(self.at[0], 1 - self.at[0]) - 0.08, 0.4), 0.88)

    @cached_property
    def importance(self) -> np.ndarray:
        values = self._cells(self._make_map(self._map, self._text_box))
        return values**2 if self._map == "gradient" else values  # as AAR-Grad has it

    @cached_property
    def relevance(self) -> np.ndarray:
        """Eq. 3.18: always from PCRF, whatever the importance map."""
        return 1 - self._cells(self._make_map("pcrf", self._text_box))

    @cached_property
    def _text_box(self) -> Box | None:
        brief = self._brief
        block = text_block(brief.full, self.size, self.line_length(self._aspect), brief.design.wrap)
        if block is None or not brief.design.on_master_photo:
            return None
        width = block.width / self._aspect
        box = Box(self.at[0] - width / 2, self.at[1] - headline_middle(block), width, block.height)
        return box.within(Box(0, 0, 1, 1))

    def _cells(self, values: np.ndarray) -> np.ndarray:
        size = (CELLS * min(self._aspect, 1), CELLS / max(self._aspect, 1))
        return cv2.resize(
            values, [max(round(side), 1) for side in size], interpolation=cv2.INTER_AREA
        )


def text_block(version: Version, size: float, limit: float, wrap: Wrap) -> Block | None:
    """All but the logo, one above another, wrapped to `limit` where the words allow."""
    items, top = [], 0.0
    for piece in version.pieces:
        if piece.role != "logo":
            item = _item(piece, size * _SHARES.get(piece.role, _OTHER_SHARE), limit, wrap)
            items.append((item, top))
            top += item.height + 0.4 * size
    if not items:
        return None
    return Block(
        "message", tuple(items), max(item.width for item, _ in items), top - 0.4 * size, size
    )


def headline_middle(block: Block) -> float:
    middles = (top + item.height / 2 for item, top in block.items if item.piece.role == "headline")
    return next(middles, block.height / 2)


def _item(piece: Piece, size: float, limit: float, wrap: Wrap) -> Item:
    paragraph = piece.paragraph
    if paragraph is None:
        return Item(piece, size, None, size * piece.artworks[0].aspect, size)
    if piece.is_filled or piece.role == "price":
        setting = paragraph.settings[0]
    else:
        setting = paragraph.wrapped(wrap, limit / size) or paragraph.settings[-1]
    width, height = setting.width, setting.height
    if piece.is_filled:
        width, height = width + 2 * _PADDING[0], setting.baselines[-1] + 2 * _PADDING[1]
    return Item(piece, size, setting, width * size, height * size)
