"""A master's copy, and the ways to set it at another size."""

from msgspec.structs import replace

from everysize.layout.master.copy import breaking, layers
from everysize.layout.master.copy.artwork import ArtworkWords
from everysize.layout.master.copy.settings import Setting, rewrapped, thinned
from everysize.model.advice import Notice
from everysize.model.design import Design, TextElement
from everysize.model.geometry import Box
from everysize.model.master import Part
from everysize.model.master_lettering import Align
from everysize.model.scene import Layer

__all__ = ["Copy", "Setting", "copy_of"]


class Copy:
    def __init__(self, part: Part, picture_size: tuple[int, int]) -> None:
        assert part.lettering
        self._part, self._lettering, self._picture_size = part, part.lettering, picture_size
        lettering = part.lettering
        self.size, self.is_leftward = lettering.size, lettering.is_leftward
        self.notices: tuple[Notice, ...] = ()
        own = Setting(part.body.width, part.body.height, len(lettering.lines) or 1, 0, True)
        others = []
        if lettering.lines:
            words = ArtworkWords(lettering, part.file, picture_size)
            others = rewrapped(words, lettering.align or "left", lettering.rotation)
        self.settings = (own, *thinned([s for s in others if s.lines != own.lines], 7))

    def layer(self, setting: Setting, box: Box, align: Align) -> Layer:
        if setting.words is None:
            layer = layers.whole_artwork(self._part, self._lettering, self._picture_size, box)
        else:
            rows = breaking.stacked(setting.words, setting.rows, align)
            layer = layers.fitted_rows(setting.words, rows, self._lettering.rotation, box, align)
        return replace(layer, id=self._part.id, role=self._part.role)


def copy_of(
    part: Part, element: TextElement | None, design: Design, picture_size: tuple[int, int]
) -> Copy:
    return Copy(part, picture_size)
