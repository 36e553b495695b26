"""Elements measured to fit a space: the message, the button, the logo and the small print."""

import math
from typing import NamedTuple

from everysize.layout.brief import Piece, Version
from everysize.layout.ruler import Ruler
from everysize.text.paragraph import Setting

_OWN_BLOCK = ("cta", "logo", "legal")
# A plate's padding in ems, sideways and up: at ease, then when squeezed.
_PADDING = {"cta": ((1.2, 0.86), (0.65, 0.55))}
_LABEL_PADDING = ((0.55, 0.42), (0.4, 0.3))


class Item(NamedTuple):
    piece: Piece
    size: float
    setting: Setting | None
    width: float
    height: float
    squeeze: float = 0  # how much smaller than it would like to be, as a log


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
        self._items: dict[tuple[Piece, float, float, float], Item | None] = {}

    def without(self, pieces: list[Piece]) -> "Fitter":
        kept = tuple(piece for piece in self.version.pieces if piece not in pieces)
        return Fitter(self.version._replace(pieces=kept), self.ruler, self._tight)

    def has(self, role: str) -> bool:
        return bool(self._message) if role == "message" else role in self._alone

    def alone(self, role: str, width: float, height: float) -> Block | None:
        return self.single(self._alone[role], width, height)

    def single(self, piece: Piece, width: float, height: float) -> Block | None:
        size = self.ruler.type_size(piece.element, self.ruler.headline_ideal)
        item = self._item(piece, size, width, height)
        if item is None:
            return None
        kind = piece.role if piece.role in (*_OWN_BLOCK, "product") else "message"
        clear = piece.element.clear_space * item.height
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
        most = max(most, ruler.headline_least)
        per_line = 0.06 * min(1.4 * ruler.ratio, 1)  # a tower is made for many lines
        best, best_cost = None, math.inf
        for setting in self._settings(lead):
            size = min(most, width / setting.width, height / setting.height)
            strain = (
                0.5 * max(setting.awkwardness, -0.1) + per_line * (len(setting.lines) - 1) ** 1.6
            )
            for _ in range(4):  # the other text has floors, so it does not shrink in step
                if size < ruler.headline_least or strain + self.size_cost(size) >= best_cost:
                    break
                headline = Item(lead, size, setting, setting.width * size, setting.height * size)
                block = self.stacked(pieces, headline, size, width)
                if block is None:
                    return None
                if block.height <= height + 1e-6:
                    best = block._replace(cost=block.cost + strain)
                    best_cost = strain + self.size_cost(size)
                    break
                smaller = size - (block.height - height) / (setting.height + 0.3)
                size = (
                    smaller if size == ruler.headline_least else max(smaller, ruler.headline_least)
                )
            if width / setting.width >= most:
                break
        return best

    def size_cost(self, headline: float) -> float:
        short = math.log(self.ruler.headline_ideal / headline)
        too_small = headline < self.ruler.headline_small
        return (1.3 * short + 2.4 * short**2 if short > 0 else 0.6 * short) + 6 * too_small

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
                space = 0.34 * size + 0.45 * min(item.size or size, 0.6 * size)
                top += max(space - hanging, 0.28 * size)
            items.append((item, top))
            top, widest, cost, above = (
                top + item.height,
                max(widest, item.width),
                cost + item.squeeze,
                item,
            )
        return Block("message", tuple(items), widest, top, size, cost)

    def _settings(self, piece: Piece) -> list[Setting]:
        assert piece.paragraph
        return (self._tight and piece.paragraph.tight_settings) or piece.paragraph.settings

    def _item(self, piece: Piece, size: float, width: float, height: float) -> Item | None:
        key = piece, size, width, height
        if key not in self._items:
            fit = self._image if piece.artworks else self._label if piece.is_filled else self._text
            self._items[key] = fit(piece, size, width, height)
        return self._items[key]

    def _least(self, piece: Piece, size: float) -> float:
        return size if piece.element.fixed_size else min(self.ruler.least_size(piece.element), size)

    def _text(self, piece: Piece, size: float, width: float, _height: float) -> Item | None:
        """In the fewest lines; a little smaller, if that saves one."""
        settings, least = self._settings(piece), self._least(piece, size)
        for setting in settings:
            fitted = min(size, width / setting.width)
            if fitted >= (least if setting is settings[-1] else max(0.88 * size, least)):
                strain = math.log(size / fitted) + 0.04 * (len(setting.lines) - 1)
                return Item(
                    piece, fitted, setting, setting.width * fitted, setting.height * fitted, strain
                )
        return None

    def _label(self, piece: Piece, size: float, width: float, height: float) -> Item | None:
        """Text on a plate: the padding gives way first, then the size, and last of all it wraps."""
        assert piece.paragraph
        (easy_x, easy_y), (tight_x, tight_y) = _PADDING.get(piece.role, _LABEL_PADDING)
        for extra_lines, setting in enumerate(self._settings(piece)):
            body = piece.paragraph.cap_height + setting.baselines[-1] - setting.baselines[0]
            fitted = min(
                size, width / (setting.width + easy_x + tight_x), height / (body + easy_y + tight_y)
            )
            fitted = max(fitted, self._least(piece, size))
            plate = (
                min((setting.width + 2 * easy_x) * fitted, width),
                min((body + 2 * easy_y) * fitted, height),
            )
            if (
                plate[0] >= (setting.width + 2 * tight_x) * fitted
                and plate[1] >= (body + 2 * tight_y) * fitted
            ):
                ease = (setting.width + 2 * easy_x) * (body + 2 * easy_y) * size**2
                return Item(
                    piece,
                    fitted,
                    setting,
                    *plate,
                    0.6 * math.log(ease / math.prod(plate)) + extra_lines,
                )
        return None

    def _image(self, piece: Piece, _size: float, width: float, height: float) -> Item | None:
        aspect = max(artwork.aspect for artwork in piece.artworks)
        least, ideal = self.ruler.image_heights(piece.element, aspect)
        fitted = min(ideal, width / aspect, max(height, least if piece.role == "image" else 0))
        if fitted < least - 1e-6:
            return None
        return Item(piece, 0, None, fitted * aspect, fitted, 0.6 * math.log(ideal / fitted))
