"""A new price, on a master whose designer set the old price as a layer of its own."""

from dataclasses import replace
from itertools import takewhile

from everysize.model.ad import MasterLayer, MasterTable
from everysize.model.design import Element, Span, TextElement
from everysize.model.geometry import Box
from everysize.read.master_keys import Masters, is_masters_own, layers_named

_MIDDLE = Box(0.15, 0.3, 0.7, 0.4)  # of an amount: a line that strikes it out crosses this
_TALLEST_LINE = 1.6  # in heights of the amount, since it may be diagonal


def with_old_price_in_its_place(
    elements: dict[str, Element], hidden: set[str], master: MasterTable, masters: Masters
) -> tuple[dict[str, Element], set[str]]:
    """The elements by id, and the ids to hide. The master's old price runs only with its own."""
    found = _old_price(master)
    if found is None:
        return elements, hidden
    id, lines = found
    price, old = elements.get("price"), elements.get(id)
    if id in hidden or "price" in hidden:
        return elements, hidden | {id, *lines}
    if not isinstance(price, TextElement) or not isinstance(old, TextElement):
        return elements, hidden
    if is_masters_own(price.words, layers_named(masters, "price")):
        return elements, hidden
    if not is_masters_own(old.words, layers_named(masters, id)):  # the ad file sees to it
        return elements, hidden
    *now, last = price.wordings[0]
    if not (now and last.strike):
        return elements, hidden | {id, *lines}
    label = takewhile(lambda word: _is_label(word, last.text), old.words.split())
    was = Span(" ".join([*label, last.text]), strike=bool(lines))
    new = {
        "price": replace(price, wordings=(tuple(now[:-1] if now[-1].text.isspace() else now),)),
        id: replace(old, wordings=((was,),)),
    }
    return elements | new, hidden | lines  # a line was drawn for the length of the old amount


def _old_price(master: MasterTable) -> tuple[str, set[str]] | None:
    """Its id, and those of the lines that are drawn through it if its type is not struck out."""
    layers = list(master.layers.items())
    for place, (id, layer) in enumerate(layers):
        if id != "price" and layer.lettering and layer.lettering.is_short_amount:
            lines = {name for name, above in layers[place:] if _strikes(above, layer)}
            if lines or layer.lettering.is_old_price:
                return id, lines
    return None


def _strikes(line: MasterLayer, amount: MasterLayer) -> bool:
    box, body = Box(*line.box), Box(*(amount.body or amount.box))
    middle = _MIDDLE.laid_on(body)
    is_across = box.x <= middle.x and box.right >= middle.right and box.overlaps(middle)
    is_thin = box.height < _TALLEST_LINE * body.height and box.width < 2 * body.width
    return line.role == "decoration" and is_across and is_thin


def _is_label(word: str, amount: str) -> bool:
    """Such as "was" or "RRP:", and not the name of the currency."""
    return word.rstrip(":.").isalpha() and word not in amount
