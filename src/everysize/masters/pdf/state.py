"""The graphics state: what a page's earlier instructions have set for its later ones."""

import copy
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pikepdf

from everysize.masters.pdf.fonts import Font
from everysize.masters.pdf.paintings import NORMAL, Clip, Code, numbers
from everysize.masters.pdf.resources import Resources
from everysize.masters.pieces import Group
from everysize.model.geometry import Matrix

# Each operator's key in a dictionary of graphics state, which sets the same thing.
LINE_STYLES = {"w": "/LW", "J": "/LC", "j": "/LJ", "M": "/ML", "d": "/D"}
_KEPT_ENTRIES = frozenset((*LINE_STYLES.values(), "/ca", "/CA", "/TR", "/TR2"))
_WHITE = re.compile(rb"(1(\.0*)? )+(g|rg|scn?)")
_LEAST_AREA = 1e-14  # that a matrix may give a unit square, and still paint


class Tile(NamedTuple):
    side: float  # the longer, in the master's pixels
    density: float


class Ink(NamedTuple):
    """What fills, or what strokes."""

    space: Code = Code(b"")
    color: Code = Code(b"")
    is_pattern: bool = False
    tile: Tile | None = None  # of a pattern that is a picture
    opacity: float = 1

    @property
    def is_plain(self) -> bool:
        return self.opacity == 1 and not self.is_pattern

    @property
    def is_white(self) -> bool:
        return _WHITE.fullmatch(self.color.source) is not None


def _default_lettering() -> dict[str, Code]:
    """Spelled out, since text that clips would otherwise pass its own on."""
    return {"Tc": Code(b"0 Tc"), "Tw": Code(b"0 Tw"), "Tz": Code(b"100 Tz"), "Ts": Code(b"0 Ts")}


@dataclass
class State:
    matrix: Matrix
    clips: tuple[Clip, ...] = ()
    clip_groups: tuple[Group, ...] = ()  # what shares a clip is a group to its designer
    fill: Ink = field(default_factory=Ink)
    stroke: Ink = field(default_factory=Ink)
    line_width: float = 1
    settings: dict[str, Code] = field(default_factory=dict)  # of line style and opacity
    lettering: dict[str, Code] = field(default_factory=_default_lettering)
    font: Font | None = None
    leading: float = 0
    text_mode: int = 0
    blend_mode: str = NORMAL
    soft_mask: Code | None = None
    mask_clips: tuple[Clip, ...] = ()  # in place of a soft mask that is only a shape

    def copy(self) -> "State":
        other = copy.copy(self)
        other.settings, other.lettering = dict(self.settings), dict(self.lettering)
        return other

    @property
    def is_collapsed(self) -> bool:
        """Its matrix leaves nothing to see."""
        return abs(self.matrix.determinant) < _LEAST_AREA

    @property
    def is_transparent(self) -> bool:
        return self.fill.opacity < 1 or self.blend_mode != NORMAL or self.soft_mask is not None

    def within_form(self) -> "State":
        """What a form's content starts with. Transparency is the form's own, if it has any."""
        inner = self.copy()
        inner.settings.pop("/ca", None)
        inner.settings.pop("/CA", None)
        inner.fill, inner.stroke = self.fill._replace(opacity=1), self.stroke._replace(opacity=1)
        inner.blend_mode, inner.soft_mask, inner.mask_clips = NORMAL, None, ()
        inner.clips = () if self.is_transparent else self.clips + self.mask_clips
        return inner

    def code(self, fills: bool = False, strokes: bool = False) -> list[Code]:
        """Without the colours that go unused, since they may be patterns of other pieces."""
        parts = list(self.settings.values())
        if fills:
            parts += [self.fill.space, self.fill.color]
        if strokes:
            parts += [self.stroke.space, self.stroke.color]
        return parts

    def set_entry(self, key: str, value: Any, resources: Resources) -> None:
        """One from a dictionary of graphics state, other than the soft mask."""
        if key in _KEPT_ENTRIES:
            self.settings[key] = resources.setting(key, value)
        if key == "/ca":
            self.fill = self.fill._replace(opacity=float(value))
        elif key == "/CA":
            self.stroke = self.stroke._replace(opacity=float(value))
        elif key == "/LW":
            self.line_width = float(value)
        elif key == "/BM":
            mode = str(value[0] if isinstance(value, pikepdf.Array) else value)
            self.blend_mode = NORMAL if mode == "/Compatible" else mode
        elif key == "/Font":
            self.set_font(value[0], float(value[1]), resources)

    def set_font(self, font: pikepdf.Object, size: float, resources: Resources) -> None:
        self.lettering["Tf"] = resources.naming("/Font", font, b"%s " + numbers([size]) + b" Tf")
        self.font = resources.font(font)
