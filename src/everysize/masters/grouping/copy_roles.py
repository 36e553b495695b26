"""Which block of copy is the headline, the button, the small print and so on."""

from collections.abc import Callable

from everysize.masters.grouping import words
from everysize.masters.grouping.sorting import Part, Sorting

_NAMED = ("headline", "subhead", "cta", "legal", "badge", "price")
_LABEL_LENGTH = 32  # characters: more is not a button or a badge
_BODY_COPY = 110  # characters: more is not a headline
_ROUND = 1.4  # a plate's width, in heights
_SMALL_PRINT = 0.7  # of the largest type


def name_copy(sorting: Sorting) -> None:
    """Names decide first; then looks, the surest sign first."""
    left = sorted(sorting.having("text"), key=lambda part: -_prominence(part))
    largest = max((part.thing.type_size for part in left), default=0)
    for part in left:
        part.reason = "it fits no other role"

    def take(role: str, reason: str, suits: Callable[[Part], object]) -> None:
        if not sorting.having(role) and (part := next(filter(suits, left), None)):
            left.remove(part)
            part.role, part.reason = role, reason

    def is_small_print(part: Part) -> bool:
        return part.thing.type_size < _SMALL_PRINT * largest and words.is_legal(part.thing.words)

    def is_sticker(part: Part) -> bool:
        assert part.on
        plate, headlines = part.on.thing.body, sorting.having("headline")
        is_above = any(plate.bottom <= each.thing.body.y for each in headlines)
        return words.is_offer(part.thing.words) or plate.width < _ROUND * plate.height or is_above

    for role in _NAMED:
        take(role, "its name", lambda part, role=role: part.thing.named_role == role)  # type: ignore[misc]
    take("headline", "the most prominent copy", lambda p: not is_small_print(p) and _is_short(p))
    take("cta", "a call to action on a shape", lambda p: _is_on_plate(p) and _is_call(p))
    take("badge", "a label on a shape", lambda p: _is_on_plate(p) and is_sticker(p))
    take("cta", "a short label on a shape", lambda p: _is_on_plate(p) and not is_sticker(p))
    take("cta", "a call to action", _is_call)
    take("price", "an amount", lambda part: words.is_price(part.thing.words))
    take("legal", "small print", is_small_print)
    take("subhead", "the next most prominent copy", lambda part: not is_small_print(part))
    for part in filter(is_small_print, left):
        part.role, part.reason = "legal", "small print"


def _is_on_plate(part: Part) -> bool:
    return (
        part.on is not None and part.on.role == "plate" and len(part.thing.words) <= _LABEL_LENGTH
    )


def _is_short(part: Part) -> bool:
    return len(part.thing.words) < _BODY_COPY


def _is_call(part: Part) -> bool:
    return len(part.thing.words) <= _LABEL_LENGTH and words.is_call(part.thing.words)


def _prominence(part: Part) -> float:
    """Large type leads, unless it is a lone figure or a label."""
    thing = part.thing
    letters = sum(map(str.isalnum, thing.words)) or thing.islands
    weight = 0.55 if _is_on_plate(part) else 0.85 if _is_call(part) else 1
    if words.is_price(thing.words):
        weight *= 0.3
    return thing.type_size * (min(letters, 12) / 12) ** 0.3 * weight
