"""A layer's effects, as its file states them. `coats` draws them."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from psd_tools.constants import Tag

from everysize.masters.blends import NORMAL
from everysize.masters.psd.blending import mode_named
from everysize.masters.psd.curves import curve_through
from everysize.masters.psd.document import Document
from everysize.masters.psd.paints import Paint, Solid, anchor_of, read_paint
from everysize.masters.psd.settings import Settings, number, settings_of, share
from everysize.model.color import BLACK, WHITE
from everysize.model.paint import Point

_LARGEST_SIZE = 250  # px, as in Photoshop
_LONGEST_DISTANCE = 2000  # px
_TAGS = (
    Tag.OBJECT_BASED_EFFECTS_LAYER_INFO_V0,
    Tag.OBJECT_BASED_EFFECTS_LAYER_INFO_V1,
    Tag.OBJECT_BASED_EFFECTS_LAYER_INFO,
)
# In painting order: each kind, its key, and the key of a list of several.
_KINDS = (
    ("drop shadow", "DrSh", "dropShadowMulti"),
    ("outer glow", "OrGl", ""),
    ("overlay", "patternFill", ""),
    ("overlay", "GrFl", "gradientFillMulti"),
    ("overlay", "SoFi", "solidFillMulti"),
    ("satin", "ChFX", ""),
    ("inner glow", "IrGl", ""),
    ("inner shadow", "IrSh", "innerShadowMulti"),
    ("stroke", "FrFX", "frameFXMulti"),
    ("bevel", "ebbl", ""),
)


@dataclass(frozen=True, eq=False)
class Effect:
    kind: str  # one of `_KINDS`, but a bevel is a "highlight" and a "shade"
    paint: Paint
    mode: str
    opacity: float
    size: float  # in the document's pixels
    angle: float  # of its light, in radians, anticlockwise
    distance: float
    contour: np.ndarray | None  # what each level of its coverage becomes
    settings: Settings

    @property
    def offset(self) -> Point:
        """Away from the light, in whole pixels."""
        x, y = -math.cos(self.angle) * self.distance, math.sin(self.angle) * self.distance
        return round(x), round(y)

    @property
    def reach(self) -> float:
        """How far from a pixel the layer's shape matters to it."""
        if self.kind == "overlay":
            return 0
        return math.ceil(self.size + self.distance + self.softening) + 2

    @property
    def softening(self) -> float:
        return number(self.settings, "Sftn", 0, 0, 16)

    @property
    def outward_share(self) -> float:
        """How much of its size lies outside the layer's shape."""
        if self.kind == "stroke":
            return {"InsF": 0, "CtrF": 0.5}.get(self.settings.get("Styl", ""), 1)
        if self.kind in ("highlight", "shade"):
            return {"OtrB": 1, "Embs": 0.5, "PlEb": 0.5}.get(self.settings.get("bvlS", ""), 0)
        return 1 if self.kind in ("drop shadow", "outer glow") else 0


def read_effects(source: Any, document: Document) -> list[Effect]:
    """Those of a psd-tools layer that are switched on, in painting order."""
    blocks = source.tagged_blocks
    stated = next((settings_of(blocks.get_data(tag)) for tag in _TAGS if tag in blocks), {})
    if not stated.get("masterFXSwitch", True):
        return []
    anchor = anchor_of(source)
    effects = []
    for kind, key, list_key in _KINDS:
        for settings in reversed(stated.get(list_key) or [stated.get(key, {})]):
            if not settings.get("enab") or not settings.get("present", True):
                continue
            if kind == "bevel":
                effects.append(_effect("shade", _side_of_bevel(settings, "sdw"), document))
                effects.append(_effect("highlight", _side_of_bevel(settings, "hgl"), document))
            else:
                effects.append(_effect(kind, settings, document, anchor))
    return [effect for effect in effects if effect.opacity]


def _side_of_bevel(settings: Settings, prefix: str) -> Settings:
    names = {"Md": "M", "Clr": "C", "Opct": "O"}
    return settings | {
        name: settings[prefix + letter]
        for name, letter in names.items()
        if prefix + letter in settings
    }


def _effect(kind: str, settings: Settings, document: Document, anchor: Point = (0, 0)) -> Effect:
    paint, opacity = read_paint(settings, document, anchor), share(settings, "Opct")
    if paint is None:  # the saved picture will supply it
        paint, opacity = Solid(BLACK), 1 / 255
    mode = mode_named(settings.get("Md", "Nrml"))
    if (mode, paint) in (("multiply", Solid(BLACK)), ("screen", Solid(WHITE))):
        mode = NORMAL  # which looks the same, whatever is below
    angle = number(settings, "lagl", 120, -360, 360)
    if settings.get("uglg"):
        angle = document.light_angle
        settings = settings | {"Lald": document.light_altitude}
    return Effect(
        kind=kind,
        paint=paint,
        mode=mode,
        opacity=opacity,
        size=number(settings, "Sz" if kind == "stroke" else "blur", 0, 0, _LARGEST_SIZE),
        angle=math.radians(angle),
        distance=number(settings, "Dstn", 0, 0, _LONGEST_DISTANCE),
        contour=_contour(settings.get("TrnS") or settings.get("MpgS") or {}),
        settings=settings,
    )


def _contour(settings: Settings) -> np.ndarray | None:
    points = [
        (number(point, "Hrzn", 0, 0, 255), number(point, "Vrtc", 0, 0, 255))
        for point in settings.get("Crv", [])
    ]
    if len(points) < 2 or points == [(0, 0), (255, 255)]:
        return None
    return curve_through(points).round().astype(np.uint8)
