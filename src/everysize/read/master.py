"""An ad's `[masters]` to the `MasterDesign` that one of its variants shows in one placement."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from everysize.errors import InputError, unknown
from everysize.model.ad import MasterLayer, MasterTable
from everysize.model.design import Design, Element, ImageElement, TextElement
from everysize.model.geometry import Box
from everysize.model.master import COPY_ROLES, MASTER_ROLES, MasterDesign, Part
from everysize.model.master_lettering import Lettering
from everysize.model.placement import Placement
from everysize.read.colors import parse_color
from everysize.read.overrides import Document, element_tables

Masters = dict[str, MasterTable]

MAIN_IMAGE = "image"  # the id of the layer that the ad's own `image` stands for
_WEIGHT_OF_SIZE = 0.15  # beside that of shape, in choosing the nearest master
_STYLE_KEYS = ("font", "weight", "italic", "color", "case", "tracking", "leading", "shorter")
# For words that are added to a master with no copy: their size, and for a picture its side.
_ADDED_TYPE, _ADDED_PICTURE = 0.08, 0.2  # of the side of a square as large as the master


def nearest(masters: Masters, placement: Placement) -> str:
    def distance(name: str) -> float:
        width, height = masters[name].size
        across, down = math.log(placement.width / width), math.log(placement.height / height)
        return abs(across - down) + _WEIGHT_OF_SIZE * abs(across + down) / 2

    return min(masters, key=distance)


def check(masters: Masters) -> None:
    for name, master in masters.items():
        for id, layer in master.layers.items():
            where = f"[masters.{name}.layers.{id}]"
            if layer.role not in MASTER_ROLES:
                raise unknown("role", layer.role, MASTER_ROLES, where)
            if layer.on is not None and layer.on not in master.layers:
                raise unknown("layer", layer.on, master.layers, f"{where}, on")
            if layer.on == id:
                raise InputError(f"{where} is `on` itself. Remove that line.")
            if not layer.image and not layer.color:
                raise InputError(f"{where} has nothing to show. Give it an `image` or a `color`.")
            if not Box(*(layer.body or layer.box)).overlaps(Box(0, 0, *master.size)):
                raise InputError(
                    f"{where} lies off its master. Give x, y, width and height in its pixels."
                )


def master_design(
    masters: Masters, name: str, design: Design, document: Document, fix: Document
) -> MasterDesign:
    """`design` is what the other keys make of `document`, the variant with `fix` laid over it."""
    master, canvas = masters[name], Box(0, 0, *masters[name].size)
    tables, orders = dict(element_tables(document)), dict(element_tables(fix))
    elements = {element.id: element for element in design.elements}

    parts = []
    for id, layer in master.layers.items():
        part = _part(id, layer, canvas, f"masters.{name}.layers.{id}")
        versions = [each.layers[id] for each in masters.values() if id in each.layers]
        if id == MAIN_IMAGE:
            part = _with_main_image(part, design, versions)
        elif (element := elements.get(id)) and _is_changed(element, versions):
            part = _with_element(part, element)
        elif not element and tables.get(id, {}).keys() & _STYLE_KEYS and _is_shown(tables[id]):
            raise InputError(
                f"the master has only the outlines of the {id}, so it cannot be restyled. "
                "Type its words too, as `text`."
            )
        parts.append(part)
    parts = _with_background(parts, design)
    in_any_master = {id for each in masters.values() for id in each.layers}
    parts += _added([e for e in design.elements if e.id not in in_any_master], parts, canvas)

    def stated(part: Part) -> Part:
        table, order = tables.get(part.id, {}), orders.get(part.id, {})
        return replace(
            part,
            is_hidden=not _is_shown(table) or part.id in design.withheld,
            required=table.get("required"),
            priority=table.get("priority"),
            needs=table.get("needs"),
            fixed_at=tuple(order["at"]) if order.get("at") else None,
            fixed_size=order.get("size") or None,
        )

    return MasterDesign(*master.size, tuple(map(stated, parts)))


def _is_shown(table: dict[str, Any]) -> bool:
    words = table.get("text")
    is_emptied = (isinstance(words, str) and not words.strip()) or table.get("image") == ""
    return not table.get("hide") and not is_emptied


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
        cut=frozenset(layer.cut),
        stretches=layer.stretches or not layer.image,
    )


def _is_changed(element: Element, versions: list[MasterLayer]) -> bool:
    """Whether it differs from what every master has. If not, each size shows its own master's."""
    if isinstance(element, ImageElement):
        return not any(element.files == (layer.image,) for layer in versions)
    assert isinstance(element, TextElement)
    is_styled = any(
        span.font or span.weight or span.italic or span.color or span.strike or span.scale != 1
        for span in element.wordings[0]
    )
    if is_styled or element.color or element.tracking or element.leading or element.wordings[1:]:
        return True
    reads = (layer.lettering.reads for layer in versions if layer.lettering)
    return not any(_reads_the_same(element.words, words) for words in reads)


def _reads_the_same(typed: str, reads: str) -> bool:
    """The same letters, with no line break but the master's own."""

    def line_ends(text: str) -> set[str]:
        lines = ["".join(line.split()) for line in text.split("\n")]
        return {"".join(lines[: count + 1]) for count in range(len(lines))}

    return "".join(typed.split()) == "".join(reads.split()) and line_ends(typed) <= line_ends(reads)


def _with_element(part: Part, element: Element) -> Part:
    if isinstance(element, ImageElement):
        return replace(part, element=element, file=element.files[0], lettering=None, box=part.body)
    # Words in place of a picture, such as a wordmark, are as tall as it was.
    plain = Lettering(size=part.body.height, color=part.color.hex if part.color else "#000000")
    return replace(part, element=element, lettering=part.lettering or plain)


def _with_main_image(part: Part, design: Design, versions: list[MasterLayer]) -> Part:
    file = design.photo.image
    if any(file == layer.image for layer in versions):
        return part
    element = ImageElement(id=part.id, role="image", files=(file,))
    return replace(part, element=element, role="photo", file=file, box=part.body, stretches=False)


def _with_background(parts: list[Part], design: Design) -> list[Part]:
    """A stated `background` takes the place of the lowest ground."""
    if design.background and parts[0].role == "ground":
        ground = replace(parts[0], file="", color=design.background, stretches=True)
        return [ground, *parts[1:]]
    return parts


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
