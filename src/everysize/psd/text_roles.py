"""Which copy is the headline, the button, the legal line and so on."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from everysize.model.geometry import Box
from everysize.psd import words
from everysize.psd.lettering import Copy
from everysize.psd.parts import Part
from everysize.psd.plates import Plate
from everysize.psd.sheet import ancestors

TEXT_ROLES = ("headline", "subhead", "cta", "legal", "badge", "price")
_LABEL_LENGTH = 32  # characters: more is not a button or a badge


def text_parts(copies: list[Copy], plates: dict[Copy, Plate], canvas: Box) -> Iterator[Part]:
    """Names decide first; then looks, the surest sign first."""
    left = sorted(copies, key=lambda copy: -_prominence(copy, copy in plates))
    taken: dict[str, Part] = {}

    def take(role: str, reason: str, suits: Callable[[Copy], object]) -> None:
        if role not in taken and (copy := next(filter(suits, left), None)):
            left.remove(copy)
            taken[role] = Part(role, reason, copy.leaves, copy, plates.get(copy))

    def is_label(copy: Copy) -> bool:
        return len(copy.text) <= _LABEL_LENGTH

    def is_sticker(copy: Copy) -> bool:
        box = plates[copy].box
        return words.is_offer(copy.text) or box.width < 1.4 * box.height

    def is_small_print(copy: Copy) -> bool:
        share = copy.style.size / max(other.style.size for other in copies)
        is_at_the_foot = copy.box.centre[1] > 0.85 * canvas.height and len(copy.text) > 12
        return (share < 0.7 and words.is_legal(copy.text)) or (share < 0.4 and is_at_the_foot)

    for role in TEXT_ROLES:
        take(role, "its name", lambda copy, role=role: _named(copy) == role)  # type: ignore[misc]
    take("headline", "the most prominent text", lambda copy: not is_small_print(copy))
    on_plates = {copy for copy in plates if is_label(copy)}
    take("cta", "a call to action on a shape", lambda c: c in on_plates and words.is_call(c.text))
    take("badge", "an offer on a shape", lambda c: c in on_plates and is_sticker(c))
    take("cta", "a short label on a shape", lambda c: c in on_plates and not is_sticker(c))
    take("cta", "a call to action", lambda c: is_label(c) and words.is_call(c.text))
    take("price", "an amount", lambda c: words.is_price(c.text) and not c.style.strike)
    take("legal", "small print", is_small_print)
    take(
        "subhead", "the next most prominent text", lambda c: _is_prose(c) and not is_small_print(c)
    )
    yield from map(_as_drawn, taken.values())
    for copy in sorted(left, key=lambda copy: copy.box.y):
        required = is_small_print(copy) or _named(copy) == "legal"
        yield Part("text", "it fits no role", copy.leaves, copy, plates.get(copy), required)


def _named(copy: Copy) -> str | None:
    layers = (one for leaf in copy.leaves for one in (leaf.layer, *ancestors(leaf.layer)))
    return next((role for role in map(words.named_role, layers) if role in TEXT_ROLES), None)


def _is_prose(copy: Copy) -> bool:
    return not words.is_price(copy.text) and not copy.style.strike


def _prominence(copy: Copy, is_on_plate: bool) -> float:
    """Large type leads, unless it is a lone figure or a label."""
    is_label = len(copy.text) <= _LABEL_LENGTH and (is_on_plate or words.is_call(copy.text))
    length = min(sum(map(str.isalnum, copy.text)), 12) / 12
    weight = (0.55 if is_on_plate else 0.85) if is_label else 1
    return copy.style.size * length**0.3 * weight * (1 if _is_prose(copy) else 0.3)


def _as_drawn(part: Part) -> Part:
    """A badge of a shape that an ad file cannot state, such as a starburst, stays a picture."""
    if part.role == "badge" and part.plate and part.plate.radius is None:
        leaves = part.plate.leaves + part.leaves
        return replace(part, role="sticker", leaves=leaves, copy=None, plate=None)
    return part
