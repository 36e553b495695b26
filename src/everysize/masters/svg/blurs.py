"""A wide blur, such as a glow, is slow to draw at every size: it is drawn once, and small."""

import math
from dataclasses import replace
from xml.etree.ElementTree import Element

from everysize.masters.svg.design import Design
from everysize.masters.svg.parts import Part, drawn
from everysize.masters.svg.places import Place, blend_of, has, without
from everysize.read.svg import pictures, spaces, values

_NARROWEST = 6  # px of standard deviation, from which a blur is drawn small
_PIXELS_A_DEVIATION = 3  # enough that the picture, when enlarged, looks like the blur
_MOST_PIXELS = 1_000_000
_MOST = 100  # parts in one master: the largest
_EFFECTS = ("clip-path", "mask", "filter", "opacity", "style")
# Figma's blur starts with two steps that change nothing.
_BLURS = (["feGaussianBlur"], ["feFlood", "feBlend", "feGaussianBlur"])


def with_quick_blurs(parts: list[Part], design: Design) -> list[Part]:
    blurred = {part: blur for part in parts if (blur := _wide_blur(part, design))}
    largest = sorted(blurred, key=lambda part: -part.extent.box.area)[:_MOST]
    quick = {part: _as_picture(part, *blurred[part], design) for part in largest}
    return [replace(part, quick=quick[part]) if part in quick else part for part in parts]


def _wide_blur(part: Part, design: Design) -> tuple[int, float] | None:
    """How many of its shells lie outside the blur, and the deviation on the canvas."""
    for depth, element in enumerate(part.chain):
        steps = design.definition(element, "filter")
        if steps is None or [step.tag for step in steps] not in _BLURS:
            continue
        has_edges = has(element, "clip-path") or has(element, "mask")
        if has_edges or "primitiveUnits" in steps.attrib or any(map(blend_of, part.chain[depth:])):
            return None
        matrix = _around(part, depth).of(element).space.matrix
        if not matrix.determinant:
            return None
        stated = min(values.numbers(steps[-1].get("stdDeviation", "")), default=0)
        deviation = stated * abs(matrix.determinant) / matrix.zoom
        pixels = part.extent.box.area * (_PIXELS_A_DEVIATION / max(deviation, 1)) ** 2
        is_wide = _NARROWEST <= deviation < math.inf
        return (depth, deviation) if is_wide and pixels <= _MOST_PIXELS else None
    return None


def _around(part: Part, depth: int) -> Place:
    shell = part.shells[depth - 1]
    return shell.place.inside(shell.element)


def _as_picture(part: Part, depth: int, deviation: float, design: Design) -> Part:
    outer = part.shells[:depth]
    bare = [shell._replace(element=without(shell.element, *_EFFECTS)) for shell in outer]
    alone = replace(part, shells=(*bare, *part.shells[depth:]))
    box = part.extent.box.grown(deviation)
    pixels = drawn(design, [alone], box, _PIXELS_A_DEVIATION / deviation)
    around = _around(part, depth)
    image = Element(
        "image",
        spaces.box_attributes(box),
        href=design.photos.add(pictures.png_of(pixels)).address,
        preserveAspectRatio="none",
        transform=spaces.written(around.space.matrix.inverse()),
        visibility="visible",
    )
    return replace(part, element=image, around=around, shells=outer)
