"""Layers to JSON's plain values and back.

A layer is saved as its fields, but for what a person could not read or another machine could not
use: colours become "#rrggbb", lines of text have named parts, and fonts and files go by name.
"""

import re
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from everysize.export.saved.checks import Damaged
from everysize.export.saved.sources import FoundSources, ListedSources
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.model.lettering import FontStyle, GlyphRun, ShapedLine
from everysize.model.scene import ImageLayer, Line

_COLOR_KEYS = ("ground", "fill", "paint", "color", "ink", "accent")


class _Run(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    font: str
    axes: dict[str, float] = {}
    embolden: float = 0
    slant: float = 0
    scale: float = 1
    color: str | None = None
    strike: Box | None = None
    glyphs: tuple[tuple[int, float, float], ...]


class _Line(Struct, kw_only=True, forbid_unknown_fields=True):
    text: str
    x: float
    baseline: float
    ink: Box
    ink_in_ems: Box
    runs: list[_Run]


_fields = cache(msgspec.structs.fields)  # it works out their types each time


def as_json(value: Any, sources: ListedSources) -> Any:
    """A scene, or any value within one."""
    if isinstance(value, Color):
        return value.hex
    if isinstance(value, Line):
        return _saved_line(value, sources)
    if isinstance(value, tuple):
        return [as_json(item, sources) for item in value]
    if not isinstance(value, Struct):
        return value
    kind = value.__struct_config__.tag
    data = {"kind": kind} if kind else {}
    for field in _fields(type(value)):
        item = getattr(value, field.name)
        if field.required or item != field.default:
            data[field.name] = as_json(item, sources)
    if isinstance(value, ImageLayer):
        data["file"] = sources.file_name(value.file)
    return data


def from_json(value: Any, sources: FoundSources) -> Any:
    """A scene, or any value within one, as `msgspec.convert` takes it."""
    if isinstance(value, list):
        return [from_json(item, sources) for item in value]
    if not isinstance(value, dict):
        return value
    data: dict[str, Any] = {}
    for key, item in value.items():
        if key in _COLOR_KEYS and not isinstance(item, dict | None):
            data[key] = _parsed_color(item)
        elif key == "stops":
            stops = msgspec.convert(item, list[tuple[float, str, float]])
            data[key] = [(at, _parsed_color(color), opacity) for at, color, opacity in stops]
        elif key == "lines":
            data[key] = [_loaded_line(line, sources) for line in msgspec.convert(item, list[_Line])]
        elif key == "file":
            data[key] = sources.file(msgspec.convert(item, str))
        else:
            data[key] = from_json(item, sources)
    return data


def _parsed_color(text: object) -> Color:
    if not isinstance(text, str) or not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise Damaged(f"{repr(text)[:40]} is not a colour such as '#ff8000'")
    return Color.from_hex(text)


def _saved_line(line: Line, sources: ListedSources) -> _Line:
    runs = [
        _Run(
            font=sources.font_name(run.font.file),
            axes=dict(run.font.axes),
            # A struct leaves out only the very values that are its defaults.
            embolden=run.font.embolden or 0,
            slant=run.font.slant or 0,
            scale=1 if run.scale == 1 else run.scale,
            color=run.color.hex if run.color else None,
            strike=run.strike,
            glyphs=run.glyphs,
        )
        for run in line.shaped.runs
    ]
    text, in_ems = line.shaped.text, line.shaped.ink
    return _Line(
        text=text, x=line.x, baseline=line.baseline, ink=line.ink, ink_in_ems=in_ems, runs=runs
    )


def _loaded_line(line: _Line, sources: FoundSources) -> Line:
    runs = []
    for run in line.runs:
        style = FontStyle(sources.font(run.font), tuple(run.axes.items()), run.embolden, run.slant)
        color = None if run.color is None else _parsed_color(run.color)
        runs.append(GlyphRun(style, run.scale, color, run.glyphs, run.strike))
    shaped = ShapedLine(line.text, tuple(runs), line.ink_in_ems)
    return Line(shaped, line.x, line.baseline, line.ink)
