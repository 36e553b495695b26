"""A text layer as copy: styled runs at their real size, in the colours that Photoshop shows."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from psd_tools.api.layers import TypeLayer
from psd_tools.api.typesetting import CharacterStyle, Paragraph
from psd_tools.constants import FontBaseline, FontCaps

from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.psd.leaves import Leaf
from everysize.psd.sheet import Sheet
from everysize.psd.typefaces import Typeface, typeface

Fill = tuple[float, ...]  # as stored: alpha, then grey, RGB or CMYK

_APART = 1.4  # paragraphs whose sizes differ by this much are separate pieces of copy


class Style(NamedTuple):
    face: Typeface
    size: float  # in the canvas's pixels
    color: Color
    capitals: bool
    strike: bool
    superscript: bool
    tracking: float  # in ems, like leading
    leading: float | None


class Run(NamedTuple):
    text: str
    style: Style


@dataclass(frozen=True, eq=False)
class Copy:
    leaves: tuple[Leaf, ...]
    runs: tuple[Run, ...]  # lines end in "\n"
    box: Box
    align: str

    @property
    def text(self) -> str:
        """On one line."""
        return " ".join("".join(run.text for run in self.runs).split())

    @cached_property
    def style(self) -> Style:
        """The one that takes the most room."""
        room: Counter[Style] = Counter()
        for text, style in self.runs:
            room[style] += round(len("".join(text.split())) * style.size**2)
        return room.most_common(1)[0][0]


def read_copy(leaf: Leaf, sheet: Sheet) -> Iterator[Copy]:
    """Usually one; more where a headline and smaller text share a layer."""
    layer = leaf.layer
    assert isinstance(layer, TypeLayer)
    xx, xy, yx, yy, *_ = layer.transform
    zoom, colors = math.sqrt(abs(xx * yy - xy * yx)), _shown_colors(layer, leaf.box, sheet)
    paragraphs = [paragraph for paragraph in layer.typesetting if paragraph.text.strip()]
    sizes = [max(run.style.font_size for run in p.runs if run.text.strip()) for p in paragraphs]
    steps = np.cumsum(abs(np.diff(np.log(sizes[:1] + sizes))) > math.log(_APART))
    top = leaf.box.y
    for _, group in groupby(zip(steps, paragraphs, sizes, strict=True), lambda row: row[0]):
        _, members, heights = zip(*group, strict=True)
        runs = tuple(
            Run(re.sub("[\r\x03]", "\n", run.text), _style(run.style, zoom, colors))
            for paragraph in members
            for run in paragraph.runs
        )
        box = leaf.box._replace(y=top, height=leaf.box.height * sum(heights) / sum(sizes))
        yield Copy((leaf,), runs, box, _alignment(layer, members[0], box, sheet.canvas))
        top = box.bottom


def is_leftward(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((d != "L" for d in directions if d in ("L", "R", "AL")), False)


def _style(stored: CharacterStyle, zoom: float, colors: dict[Fill, Color]) -> Style:
    face = typeface(stored.font_name or "")
    return Style(
        face._replace(
            weight=max(face.weight, 700 * stored.faux_bold),
            italic=face.italic or stored.faux_italic,
        ),
        round(
            stored.font_size * zoom * math.sqrt(stored.horizontal_scale * stored.vertical_scale), 2
        ),
        colors[_fill(stored)],
        stored.font_caps != FontCaps.NORMAL,
        stored.strikethrough,
        stored.font_baseline == FontBaseline.SUPERSCRIPT,
        stored.tracking / 1000,
        None if stored.auto_leading else stored.leading / stored.font_size,
    )


def _alignment(layer: TypeLayer, paragraph: Paragraph, box: Box, canvas: Box) -> str:
    stated = paragraph.style.justification.name.rpartition("_")[2].lower().replace("all", "left")
    is_one_line = not re.search("[\r\x03]", layer.text.strip()) and box.height < box.width / 4
    if is_one_line and abs(box.centre[0] / canvas.width - 0.5) < 0.03:
        return "center"  # it was dragged there, whatever its paragraph says
    if is_leftward(paragraph.text):  # "left" is stored for the side that lines start on
        return {"left": "right", "right": "left"}.get(stated, stated)
    return stated


def _fill(style: CharacterStyle) -> Fill:
    return style.fill_color or (1, 0, 0, 0)


def _shown_colors(layer: TypeLayer, box: Box, sheet: Sheet) -> dict[Fill, Color]:
    """Each stored colour as the profile, overlays and adjustments leave it."""
    fills = list(dict.fromkeys(_fill(run.style) for run in layer.typesetting.runs))
    colors = np.array([_rough_rgb(fill) for fill in fills])
    if plain := layer.topil():
        own = sheet.box(layer)
        letters = np.array(plain.convert("RGBA"))[box.moved(-own.x, -own.y).slices]
        shown = sheet.pixels([layer], box)
        solid = (letters[..., 3] >= 0.9 * letters[..., 3].max()) & (shown[..., 3] > 0)
        nearest = np.array([abs(letters[solid][:, :3] - c).sum(1) for c in colors]).argmin(0)
        for index in np.unique(nearest):
            colors[index] = np.median(shown[solid][nearest == index, :3], axis=0)
    return dict(
        zip(fills, (Color(*rgb) for rgb in colors.round().astype(int).tolist()), strict=True)
    )


def _rough_rgb(fill: Fill) -> np.ndarray:
    values = np.clip(fill[1:], 0, 1)
    rgb = (1 - values[:3]) * (1 - values[3]) if len(values) == 4 else np.resize(values, 3)
    return 255.0 * rgb
