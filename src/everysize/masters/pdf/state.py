"""The graphics state: what a page's earlier instructions have set for its later ones."""

import copy
from dataclasses import dataclass, field

from everysize.masters.pdf.paintings import NORMAL, Clip, Code, SoftMask
from everysize.masters.pieces import Group
from everysize.model.geometry import Matrix


def _default_lettering() -> dict[str, Code]:
    """Spelled out, since text that clips would otherwise pass its own on."""
    return {"Tc": Code(b"0 Tc"), "Tw": Code(b"0 Tw"), "Tz": Code(b"100 Tz"), "Ts": Code(b"0 Ts")}


@dataclass
class State:
    matrix: Matrix
    clips: tuple[Clip, ...] = ()
    clip_groups: tuple[Group, ...] = ()  # what shares a clip is a group to its designer
    # The last instruction for each of colour, line style and opacity, and for each text setting.
    settings: dict[str, Code] = field(default_factory=dict)
    lettering: dict[str, Code] = field(default_factory=_default_lettering)
    line_width: float = 1
    leading: float = 0
    text_mode: int = 0
    fill_opacity: float = 1
    stroke_opacity: float = 1
    fills_with_pattern: bool = False
    strokes_with_pattern: bool = False
    blend_mode: str = NORMAL
    soft_mask: SoftMask | None = None

    def copy(self) -> "State":
        other = copy.copy(self)
        other.settings, other.lettering = dict(self.settings), dict(self.lettering)
        return other

    @property
    def is_transparent(self) -> bool:
        return self.fill_opacity < 1 or self.blend_mode != NORMAL or self.soft_mask is not None

    def within_group(self) -> "State":
        """What a group's content starts with, when the transparency and clips are the group's."""
        inner = self.copy()
        inner.settings.pop("/ca", None)
        inner.settings.pop("/CA", None)
        inner.fill_opacity = inner.stroke_opacity = 1
        inner.blend_mode, inner.soft_mask, inner.clips = NORMAL, None, ()
        return inner
