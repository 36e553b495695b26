"""An ad's `[masters]` to the `MasterDesign` that one of its variants shows in one placement."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import msgspec

from everysize.model.ad import MasterLayer, MasterTable
from everysize.model.color import Color
from everysize.model.design import Design, Element, ImageElement, Span, TextElement
from everysize.model.geometry import Box
from everysize.model.master import BACKING_ROLES, CONTENT_ROLES, COPY_ROLES, MasterDesign, Part
from everysize.model.master_lettering import Lettering
from everysize.model.placement import Placement
from everysize.read.colors import parse_color
from everysize.read.master_keys import (
    CONTENT_KEYS,
    MAIN_IMAGE,
    Masters,
    can_be_recolored,
    is_shown,
    layers_named,
)
from everysize.read.master_prices import with_old_price_in_its_place
from everysize.read.master_style import lettering_in_place_of
from everysize.read.overrides import Document, element_tables

__all__ = ["MAIN_IMAGE", "Masters", "master_design", "nearest"]

_WEIGHT_OF_SIZE = 0.15  # beside that of shape, in choosing the nearest master
# For words that are added to a master with no copy: their size, and for a picture its side.
_ADDED_TYPE, _ADDED_PICTURE = 0.08, 0.2  # of the side of a square as large as the master
_NO_TRACKING = 1e-6  # ems: an element's 0 would mean "as on the master"


def nearest(masters: Masters, placement: Placement) -> str:
    def distance(name: str) -> float:
        width, height = masters[name].size
        across, down = math.log(placement.width / width), math.log(placement.height / height)
        return abs(across - down) + _WEIGHT_OF_SIZE * abs(across + down) / 2

    return min(masters, key=distance)


def master_design(
    masters: Masters, name: str, design: Design, document: Document, fix: Document
) -> MasterDesign:
    """`design` is what the other keys make of `document`, the variant with `fix` laid over it."""
    master, canvas = masters[name], Box(0, 0, *masters[name].size)
    tables, orders = dict(element_tables(document)), dict(element_tables(fix))
    elements = {element.id: element for element in design.elements}
    hidden = {id for id, table in tables.items() if not is_shown(table)} | {*design.withheld}
    elements, hidden = with_old_price_in_its_place(elements, hidden, master, masters)
    hidden |= _rest_of_roundels(master, hidden)

    def is_fixed(id: str) -> bool:
        return bool(orders.get(id, {}).keys() & CONTENT_KEYS)

    parts = []
    for id, layer in master.layers.items():
        part = _part(id, layer, canvas, f"masters.{name}.layers.{id}")
        # The ad file starts with the first master's words and files. While those stand, each of
        # the other masters keeps its own.
        as_imported = [layer] if is_fixed(id) else [layer, layers_named(masters, id)[0]]
        table, element = tables.get(id, {}), elements.get(id)
        is_on_plate = layer.on is not None and master.layers[layer.on].role == "plate"
        if id == MAIN_IMAGE:
            part = _with_main_image(part, design, layers_named(masters, id))
        elif isinstance(element, ImageElement):
            part = _with_image(part, element, as_imported)
        elif part.role in CONTENT_ROLES:
            ink = table.get("color", None if is_on_plate else document.get("color"))
            colors = (_color(each, id, document) for each in (ink, table.get("fill")))
            part = _with_copy(part, master, element, table, as_imported, *colors)
        elif not part.file:
            color = _color(table.get("fill") or table.get("color"), id, document)
            part = replace(part, color=color or part.color, has_new_colors=bool(color))
        parts.append(part)
    parts = _with_background(parts, design)
    # What the designer left out of this shape alone stays out, unless the ad file insists.
    absent = [element for element in design.elements if element.id not in master.layers]
    added = [e for e in absent if e.insisted or is_fixed(e.id) or not layers_named(masters, e.id)]
    parts += _added(added, parts, canvas)
    new_grounds = [p.body for p in parts if p.role in BACKING_ROLES and p.has_new_colors]

    def stated(part: Part) -> Part:
        table, order = tables.get(part.id, {}), orders.get(part.id, {})
        is_on_new_ground = part.role in CONTENT_ROLES and any(map(part.body.overlaps, new_grounds))
        return replace(
            part,
            is_hidden=part.id in hidden,
            has_new_colors=part.has_new_colors or is_on_new_ground,
            required=table.get("required"),
            priority=table.get("priority"),
            needs=table.get("needs"),
            fixed_at=tuple(order["at"]) if order.get("at") else None,
            fixed_size=order.get("size") or None,
        )

    return MasterDesign(*master.size, tuple(map(stated, parts)), master.flat)


def _rest_of_roundels(master: MasterTable, hidden: set[str]) -> set[str]:
    """A plate with several lines on it goes whole, if it is hidden itself or its price is."""
    rest = set()
    for plate, layer in master.layers.items():
        riders = {id for id, each in master.layers.items() if each.on == plate}
        lines = [id for id in riders if master.layers[id].lettering]
        if layer.role == "plate" and len(lines) > 1 and hidden & {plate, *riders & {"price"}}:
            rest |= {plate, *riders}
    return rest


def _part(id: str, layer: MasterLayer, canvas: Box, where: str) -> Part:
    box = Box(*layer.box)
    return Part(
        id=id,
        role=layer.role,
        file=layer.image or "",
        box=box,
        body=Box(*(layer.body or box)).within(canvas),
        on=layer.on,
        lettering=layer.lettering,
        color=parse_color(layer.color, f"{where}.color") if layer.color else None,
        stretches=layer.stretches or not layer.image,
        cut=frozenset(layer.cut),
        words=tuple(Box(*each) for each in layer.words),
        is_rough=layer.rough,
    )


def _color(typed: str | None, id: str, document: Document) -> Color | None:
    return parse_color(typed, f"{id}'s colour", document.get("palette")) if typed else None


def _with_main_image(part: Part, design: Design, versions: list[MasterLayer]) -> Part:
    file = design.photo.image
    if any(file == layer.image for layer in versions):
        return part
    element = ImageElement(id=part.id, role="image", files=(file,))
    return replace(_with_file(part, element), role="photo", stretches=False)


def _with_image(part: Part, element: ImageElement, as_imported: list[MasterLayer]) -> Part:
    if all(element.files != (layer.image,) for layer in as_imported):
        return _with_file(part, element)
    if part.file and (element.min_height or element.cutout):
        own = replace(element, files=(part.file,))
        return replace(part, element=own, lettering=None, box=part.body)
    return part


def _with_file(part: Part, element: ImageElement) -> Part:
    """Its colour is no longer known."""
    return replace(
        part,
        element=element,
        file=element.files[0],
        box=part.body,
        cut=frozenset(),
        words=(),
        lettering=None,
        color=None,
        has_new_colors=True,
    )


def _with_copy(
    part: Part,
    master: MasterTable,
    typed: Element | None,
    table: Document,
    as_imported: list[MasterLayer],
    color: Color | None,
    fill: Color | None,
) -> Part:
    """`typed` is None if the ad file has no words for it. `as_imported` starts with its layer."""
    element = typed if isinstance(typed, TextElement) else None
    own = part.lettering
    if element is None or _has_imported_words(element, as_imported):
        is_reset = element is not None and _is_reset(element, table)
        if not own or not (is_reset or color or fill or table.get("align")):
            return part
        if not is_reset and not own.reads and not can_be_recolored(as_imported[0]):
            color = None if element is None else color
            is_reset = color is not None
        element = _with_own_words(element, part, is_reset)
    lettering = own or lettering_in_place_of(part, master)
    if table.get("case") and lettering.case == "upper":
        lettering = msgspec.structs.replace(lettering, case="none")
    if table.get("italic") is False:
        lettering = msgspec.structs.replace(lettering, italic=False)
    tracking = element.tracking or 0
    if table.get("tracking") == 0 and lettering.tracking:
        tracking = _NO_TRACKING
    element = replace(element, color=color, fill=fill, align=table.get("align"), tracking=tracking)
    return replace(
        part,
        element=element,
        lettering=lettering,
        color=color or part.color,
        has_new_colors=bool(color or fill),
    )


def _has_imported_words(element: TextElement, as_imported: list[MasterLayer]) -> bool:
    return any(layer.lettering.reads_as(element.words) for layer in as_imported if layer.lettering)


def _is_reset(element: TextElement, table: Document) -> bool:
    """Whether the ad file states something that takes more than moving or recolouring letters."""
    is_styled = any(span != Span(span.text) for span in element.wordings[0])
    return is_styled or "tracking" in table or bool(element.leading or element.wordings[1:])


def _with_own_words(element: TextElement | None, part: Part, is_reset: bool) -> TextElement:
    """The words that this master has, which are empty for outlines that can stay as they are."""
    assert part.lettering
    reads = part.lettering.reads
    if element is None:
        return TextElement(id=part.id, role=part.role, wordings=((Span(reads),),))
    full, *shorter = element.wordings
    if part.lettering.reads_as(element.words) or len(full) > 1 or (is_reset and not reads):
        return element
    return replace(element, wordings=((replace(full[0], text=" ".join(reads.split())),), *shorter))


def _with_background(parts: list[Part], design: Design) -> list[Part]:
    """A stated `background` takes the place of every ground."""
    if not design.background:
        return parts
    return [
        replace(
            part,
            file="",
            element=None,
            color=design.background,
            stretches=True,
            words=(),
            has_new_colors=True,
        )
        if part.role == "ground"
        else part
        for part in parts
    ]


def _added(elements: Iterable[Element], parts: list[Part], canvas: Box) -> Iterator[Part]:
    """Each goes at the foot, with words in the style of the master's smallest copy."""
    copy = [part for part in parts if part.lettering and part.role in COPY_ROLES]
    plates = {part.id for part in parts if part.role == "plate"}
    bare = [part for part in copy if part.on not in plates]
    model = min(bare or copy, key=lambda p: p.lettering.size if p.lettering else 0, default=None)
    unit = math.sqrt(canvas.area)
    for element in elements:
        lettering, file, height = None, "", _ADDED_PICTURE * unit
        if isinstance(element, ImageElement):
            file = element.files[0]
        else:
            lettering = model.lettering if model else Lettering(size=_ADDED_TYPE * unit)
            height = lettering.size if lettering else height
        beside = model.body if model else canvas
        box = Box(beside.x, canvas.bottom - height, beside.width, height).within(canvas.grown(-2))
        yield Part(
            id=element.id,
            role="picture" if element.role == "image" else element.role,
            file=file,
            box=box,
            body=box,
            on=model.on if model and model in bare else None,
            lettering=lettering,
            color=model.color if model and lettering else None,
            element=element,
            is_added=True,
        )
