"""The design with ever less copy: shorter wordings, and optional elements left out."""

from collections.abc import Iterator
from typing import NamedTuple

from everysize.layout.measure.prepared import PreparedDesign, PreparedElement
from everysize.model.design import Design, Element
from everysize.model.placement import Placement

_COST_OF_DROPPING = 2.4  # an element
_COST_OF_SHORTENING = 5.0  # by one step: the user's full wording matters more than a subhead


class Selection(NamedTuple):
    """What one size shows of the design."""

    elements: tuple[PreparedElement, ...]  # in reading order
    dropped: tuple[str, ...] = ()  # ids
    cost: float = 0

    def with_role(self, role: str) -> PreparedElement | None:
        return next((p for p in self.elements if p.element.role == role), None)


def selections(prepared: PreparedDesign, placement: Placement) -> list[Selection]:
    """Those that the placement's rules allow, the cheapest first."""
    if placement.content == "photo":
        products = tuple(p for p in prepared.in_full if p.element.role == "product")
        others = tuple(p.element.id for p in prepared.in_full if p not in products)
        return [Selection(products, others)]
    allowed = [_with_button_rule(selection, placement) for selection in _all(prepared)]
    return sorted(allowed, key=lambda selection: selection.cost)


def _all(prepared: PreparedDesign) -> Iterator[Selection]:
    for dropped in _drops(prepared.design):
        kept = [forms for id, forms in prepared.forms.items() if id not in dropped]
        cost = _COST_OF_DROPPING * (len(dropped) - len(prepared.design.withheld))
        for step in range(max(map(len, kept), default=1)):
            elements = tuple(forms[min(step, len(forms) - 1)] for forms in kept)
            yield Selection(elements, dropped, cost + _COST_OF_SHORTENING * step)


def _drops(design: Design) -> Iterator[tuple[str, ...]]:
    """Ever more ids to leave out, the lowest priority first."""
    dropped = design.withheld
    yield dropped
    for element in sorted(design.elements, key=lambda element: element.priority):
        going = _with_dependants(element, design)
        must_stay = any(e.required or e.fixed_at or e.fixed_size for e in going)
        if element.id not in dropped and not must_stay:
            dropped += tuple(e.id for e in going if e.id not in dropped)
            yield dropped


def _with_dependants(element: Element, design: Design) -> list[Element]:
    """The element, and whatever cannot run without it."""
    found = [element]
    for needed in found:  # the list grows as it is read
        found += [e for e in design.elements if e.needs == needed.id and e not in found]
    return found


def _with_button_rule(selection: Selection, placement: Placement) -> Selection:
    """Some networks draw a button of their own, and some want the call to action as plain text."""
    button = selection.with_role("cta")
    if button is None or placement.button == "button":
        return selection
    is_needed = any(p.element.needs == button.element.id for p in selection.elements)
    if placement.button == "text" or button.element.insisted or is_needed:
        plain = button.without_plate() if button.plate else button
        return selection._replace(
            elements=tuple(plain if p is button else p for p in selection.elements)
        )
    others = tuple(p for p in selection.elements if p is not button)
    return selection._replace(elements=others, dropped=(*selection.dropped, button.element.id))
