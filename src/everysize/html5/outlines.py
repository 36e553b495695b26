"""Shaped text as SVG paths, each glyph and each run of glyphs defined once."""

import re

from fontTools.pens.svgPathPen import SVGPathPen

from everysize.html5.markup import number, tag
from everysize.model.color import Color
from everysize.model.layout import Line
from everysize.model.lettering import FontStyle, GlyphRun
from everysize.text import fonts


class Outlines:
    def __init__(self) -> None:
        self._ids: dict[object, str] = {}
        self._definitions: dict[str, str] = {}

    def use(self, run: GlyphRun, line: Line, size: float, color: Color) -> str:
        unit = size * run.scale / fonts.font(run.font).face.upem
        across, down = number(unit, 6), number(-unit, 6)
        matrix = f"matrix({across} 0 0 {down} {number(line.x)} {number(line.baseline)})"
        return tag("use", href="#" + self._run(run), transform=matrix, fill=color.hex)

    def definitions(self, markup: str) -> str:
        """Of the runs that `markup` uses, and of their glyphs."""
        runs = self._used_by(markup)
        return tag("defs", self._used_by(runs) + runs)

    def _used_by(self, markup: str) -> str:
        ids = dict.fromkeys(re.findall(r'<use href="#(\w+)"', markup))
        return "".join(self._definitions[id] for id in ids)

    def _run(self, run: GlyphRun) -> str:
        """In the font's own units, where y points up."""
        key = run.font, run.scale, run.glyphs
        if key not in self._ids:
            units = fonts.font(run.font).face.upem / run.scale
            uses = "".join(
                tag(
                    "use",
                    href="#" + self._glyph(run.font, glyph),
                    x=round(x * units),
                    y=round(-y * units) or None,
                )
                for glyph, x, y in run.glyphs
            )
            self._define(key, "g", uses)
        return self._ids[key]

    def _glyph(self, style: FontStyle, glyph: int) -> str:
        if (style, glyph) not in self._ids:
            pen = SVGPathPen(None, ntos=lambda value: str(round(value)))
            fonts.font(style).draw_glyph_with_pen(glyph, pen)
            self._define((style, glyph), "path", d=pen.getCommands())
        return self._ids[style, glyph]

    def _define(self, key: object, name: str, content: str = "", d: str | None = None) -> None:
        id = self._ids[key] = f"s{len(self._ids)}"
        self._definitions[id] = tag(name, content, id=id, d=d)
