"""Elements measured to fit a space: the message, the button, the logo and the small print."""

import math
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from everysize.layout.brief import Piece, Version
from everysize.layout.items import Item, image_item, label_item, text_item
from everysize.layout.ruler import Ruler
from everysize.text.paragraph import Setting

_OWN_BLOCK = ("cta", "logo", "legal")


class Block(NamedTuple):
    """Items one above another."""

    kind: str  # message, or the role of its only item
    items: tuple[tuple[Item, float], ...]  # each with its top
    width: float
    height: float
    headline: float = 0  # the leading text's size
    cost: float = 0  # for awkward breaks and squeezed items
    clear: float = 0  # space that nothing else may enter


class Fitter:
    """Measures one version of the ad for one canvas. None means that it cannot fit legibly."""

    def __init__(self, version: Version, ruler: Ruler, tight: bool = False) -> None:
        self.version, self.ruler = version, ruler
        self._tight = tight
        self.flowing = [
            piece
            for piece in version.pieces
            if not piece.element.fixed_at and piece.role != "product"
        ]
        self._alone = {piece.role: piece for piece in self.flowing if piece.role in _OWN_BLOCK}
        self._message = [piece for piece in self.flowing if piece.role not in _OWN_BLOCK]
        self.has = {*self._alone, *["message"] * bool(self._message)}.__contains__
        # Many frames ask for the same fits.
        self._singles: dict[tuple[str, float, float], Block | None] = {}
        self._headed: dict[tuple[int, float, float], Block | None] = {}

    def without(self, pieces: list[Piece]) -> "Fitter":
        kept = tuple(piece for piece in self.version.pieces if piece not in pieces)
        return Fitter(self.version._replace(pieces=kept), self.ruler, self._tight)

    def alone(self, role: str, width: float, height: float) -> Block | None:
        if (key := (role, width, height)) not in self._singles:
            self._singles[key] = self.single(self._alone[role], width, height)
        return self._singles[key]

    def single(self, piece: Piece, width: float, height: float) -> Block | None:
        size = self.ruler.type_size(piece.element, self.ruler.headline_ideal)
        item = self._item(piece, size, width, height)
        if item is None:
            return None
        kind = piece.role if piece.role in (*_OWN_BLOCK, "product") else "message"
        clear = piece.element.clear_space * item.size
        return Block(kind, ((item, 0),), item.width, item.height, 0, item.squeeze, clear)

    def message(
        self, width: float, height: float, most: float, pieces: list[Piece] | None = None
    ) -> Block | None:
        """The headline as large as fits, up to `most`, with all that reads on from it."""
        pieces = pieces or self._message
        lead = next((piece for piece in pieces if piece.role == "headline"), None)
        ruler = self.ruler
        if lead is None or lead.is_filled:
            sizes = (ruler.headline_ideal, ruler.headline_small, ruler.headline_least)
            blocks = (self.stacked(pieces, None, size, width) for size in sizes)
            return next((block for block in blocks if block and block.height <= height), None)
        most, least = max(most, ruler.headline_small), ruler.headline_least
        per_line = 0.06 * min(1.4 * ruler.ratio, 1)  # a tower is made for many lines
        options: list[tuple[float, int, float, float, Setting]] = []
        for setting in self._settings(lead):
            if (size := min(most, width / setting.width, height / setting.height)) >= least:
                strain = (
                    0.5 * max(setting.awkwardness, -0.1)
                    + per_line * (len(setting.lines) - 1) ** 1.6
                )
                options.append((strain + self.size_cost(size), len(options), strain, size, setting))
            if width / setting.width >= most:
                break
        # The most promising first. One that proves too tall goes back in, smaller.
        heapify(options)
        known = self._headed if pieces is self._message else {}
        while options:
            _, rank, strain, size, setting = heappop(options)
            if (key := (id(setting), size, width)) not in known:
                headline = Item(lead, size, setting, setting.width * size, setting.height * size)
                known[key] = self.stacked(pieces, headline, size, width)
            if (block := known[key]) is None:
                return None
            if block.height <= height + 1e-6:
                return Block(
                    "message", block.items, block.width, block.height, size, block.cost + strain
                )
            if size > least:  # the other text has floors, so it does not shrink in step
                size = max(
                    size - max((block.height - height) / (setting.height + 0.3), 0.02 * size), least
                )
                heappush(options, (strain + self.size_cost(size), rank, strain, size, setting))
        return None

    def size_cost(self, headline: float) -> float:
        short = math.log(self.ruler.headline_ideal / headline)
        too_small = headline < self.ruler.headline_small
        return (1.3 * short + 2.4 * short**2 if short > 0 else 0.6 * short) + 8 * too_small

    def stacked(
        self, pieces: list[Piece], lead: Item | None, size: float, width: float
    ) -> Block | None:
        items, top, widest, cost, above = [], 0.0, 0.0, 0.0, None
        for piece in pieces:
            if lead and piece is lead.piece:
                item: Item | None = lead
            else:
                own = (
                    size if piece.role == "headline" else self.ruler.type_size(piece.element, size)
                )
                item = self._item(piece, own, width, 0.45 * self.ruler.safe.height)
            if item is None:
                return None
            if above:
                # Descenders hang into the gap: it is measured from the baseline, as the eye does.
                hanging = 0.0
                if above.setting and not above.piece.is_filled:
                    hanging = (above.setting.height - above.setting.baselines[-1]) * above.size
                space = 0.34 * size + 0.45 * min(item.size, 0.6 * size)
                top += max(space - hanging, 0.28 * size)
            items.append((item, top))
            top, cost = top + item.height, cost + item.squeeze
            widest, above = max(widest, item.width), item
        return Block("message", tuple(items), widest, top, size, cost)

    def _settings(self, piece: Piece) -> list[Setting]:
        assert piece.paragraph
        return (self._tight and piece.paragraph.tight_settings) or piece.paragraph.settings

    def _item(self, piece: Piece, size: float, width: float, height: float) -> Item | None:
        if piece.artworks:
            return image_item(piece, self.ruler, width, height)
        least = (
            size if piece.element.fixed_size else min(self.ruler.least_size(piece.element), size)
        )
        if piece.is_filled:
            return label_item(piece, self._settings(piece), size, least, width, height)
        return text_item(piece, self._settings(piece), size, least, width)
