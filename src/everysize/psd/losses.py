"""What an ad file cannot keep of a master, so that the report can name it."""

import math
import re
from collections.abc import Iterable, Iterator

from psd_tools.api.layers import Layer, TypeLayer
from psd_tools.api.typesetting import WritingDirection
from psd_tools.composite.adjustments import ADJUSTMENT_FUNC
from psd_tools.constants import BlendMode, FontCaps

from everysize.psd.parts import Part
from everysize.psd.sheet import Sheet, ancestors

_UNDRAWN = ("inner shadow", "inner glow", "bevel emboss", "satin")  # by psd-tools


def missing_fonts(part: Part) -> list[str]:
    faces = (style.face for text, style in part.copy.runs if text.strip()) if part.copy else ()
    return list(dict.fromkeys(face.name for face in faces if not face.installed))


def lost(part: Part) -> list[str]:
    if part.copy is None:
        return _once(loss for leaf in part.leaves for loss in _undrawn(leaf.layer))
    losses = [loss for leaf in part.leaves for loss in _of_text(leaf.layer)]
    if plate := part.plate:
        of_shape = [loss for leaf in plate.leaves for loss in _of_live(leaf.layer)]
        of_shape += ["ornaments"] * (len(plate.leaves) > 1)
        losses += [f"the shape's {loss}" for loss in of_shape]
        losses += ["the shape's form, now a rectangle"] * (plate.radius is None)
        losses += ["the hollow shape, now filled with its ground"] * plate.is_outline
    elif part.role == "cta":
        losses.append("the bare label, now on a button")
    return _once(losses)


def lost_in_picture(layers: Iterable[Layer], sheet: Sheet) -> list[str]:
    effects = (f"{loss} of {layer.name!r}" for layer in layers for loss in _undrawn(layer))
    adjustments = (
        f"the adjustment {layer.name!r}"
        for layer in sheet.adjustments
        if layer.kind not in ADJUSTMENT_FUNC
    )
    return _once((*effects, *adjustments))


def _effects(layer: Layer) -> Iterator[str]:
    for member in (layer, *ancestors(layer)):
        for effect in member.effects.active:
            yield re.sub("(?<=.)(?=[A-Z])", " ", type(effect).__name__).lower()


def _undrawn(layer: Layer) -> Iterator[str]:
    return (effect for effect in _effects(layer) if effect in _UNDRAWN)


def _of_live(layer: Layer) -> Iterator[str]:
    yield from (effect for effect in _effects(layer) if effect != "color overlay")
    if min(layer.opacity, layer.fill_opacity) < 250:
        yield "transparency"
    if layer.blend_mode != BlendMode.NORMAL:
        yield "blend mode"
    if any(clipped.visible and clipped.has_pixels() for clipped in layer.clip_layers):
        yield "texture"


def _of_text(layer: Layer) -> Iterator[str]:
    assert isinstance(layer, TypeLayer)
    yield from _of_live(layer)
    xx, xy, yx, yy, *_ = layer.transform
    styles = [run.style for run in layer.typesetting.runs]
    warp = layer.warp and layer.warp.get(b"warpStyle")
    stretch = math.hypot(xx, xy) / math.hypot(yx, yy)
    signs = {
        "rotation": abs(math.atan2(xy, xx)) > math.radians(1),
        "stretch": any(
            abs(stretch * style.horizontal_scale / style.vertical_scale - 1) > 0.05
            for style in styles
        ),
        "warp": warp and warp.enum != b"warpNone",
        "mask": layer.has_mask(),
        "underline": any(style.underline for style in styles),
        "small capitals": any(style.font_caps == FontCaps.SMALL_CAPS for style in styles),
        "vertical writing": layer.typesetting.writing_direction == WritingDirection.VERTICAL_RL,
    }
    yield from (name for name, applies in signs.items() if applies)


def _once(losses: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(losses))
