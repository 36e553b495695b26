"""The renderer casts a shadow one way on the page, even where a browser turns it with its shape."""

from xml.etree.ElementTree import Element

from everysize.model.geometry import IDENTITY, Matrix
from everysize.read.svg import spaces, values
from everysize.read.svg.document import Unsupported

_UPRIGHT = 0.1  # the sine of the largest turn that does not show in a shadow's direction


def check_shadows(shown: Element, definitions: Element) -> None:
    """Refuse a plain tree in which that would show."""
    by_id = {copy.get("id"): copy for copy in definitions}
    directed = {f"url(#{id})" for id, copy in by_id.items() if _has_direction(copy)}

    def check(element: Element, matrix: Matrix) -> None:
        matrix = spaces.transform(element.get("transform", "")).then(matrix)
        effect = element.get("filter", "")
        if (effect in directed or "drop-shadow" in effect) and not _is_upright(matrix):
            raise Unsupported("has a shadow on a turned or flipped shape, which cannot be drawn")
        used = by_id.get(element.get("href", "")[1:]) if element.tag == "use" else None
        for child in element if used is None else [used]:
            check(child, matrix)

    if any("filter" in one.attrib for tree in (shown, definitions) for one in tree.iter()):
        check(shown, IDENTITY)


def _has_direction(copy: Element) -> bool:
    if copy.tag != "filter":
        return False
    for step in copy:
        is_offset = any(values.numbers(f"{step.get('dx', '')} {step.get('dy', '')}"))
        is_streaked = len(set(values.numbers(step.get("stdDeviation", "")))) > 1
        if is_offset or is_streaked:
            return True
    return False


def _is_upright(matrix: Matrix) -> bool:
    return abs(matrix.b) <= _UPRIGHT * matrix.a and abs(matrix.c) <= _UPRIGHT * matrix.d
