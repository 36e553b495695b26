"""Follows the instructions of a page and its forms, and cuts them into paintings."""

from typing import Any

import pikepdf
from pikepdf import Object

from everysize.errors import InputError
from everysize.masters import limits
from everysize.masters.pdf import clips, text_cutting, writing
from everysize.masters.pdf.marks import Place, marked
from everysize.masters.pdf.page import Instruction, PageContext
from everysize.masters.pdf.paintings import (
    FLIP,
    NORMAL,
    Clip,
    Code,
    Kind,
    MaskShape,
    Painting,
    Resource,
    Showing,
    numbers,
)
from everysize.masters.pdf.resources import entry, matrix_of
from everysize.masters.pdf.state import LINE_STYLES, Ink, State, Tile
from everysize.model.geometry import IDENTITY, Box, Matrix
from everysize.read.pdf import check_photo_size, image_density

_PATH_BUILDERS = frozenset(("m", "l", "c", "v", "y", "h", "re"))
_FILLS = frozenset(("f", "F", "f*", "B", "B*", "b", "b*"))
_STROKES = frozenset(("S", "s", "B", "B*", "b", "b*"))
_PATH_ENDS = _FILLS | _STROKES | {"n"}
_COLORS = frozenset(("g", "rg", "k", "cs", "sc", "scn", "G", "RG", "K", "CS", "SC", "SCN"))
_DEVICE_SPACES = ("/DeviceGray", "/DeviceRGB", "/DeviceCMYK", "/Pattern")
_DEFAULT_SPACES = ("/DefaultGray", "/DefaultRGB", "/DefaultCMYK")


def paintings_of(page: pikepdf.Page, context: PageContext) -> list[Painting]:
    """In painting order, without those of hidden layers."""
    reader = _Reader(context, State(context.matrix), Place(), [])
    return reader.read(page.obj, pikepdf.Dictionary())


class _Reader:
    """Of one page, form or pattern. It adds what that paints to `found`."""

    def __init__(
        self,
        page: PageContext,
        state: State,
        place: Place,
        found: list[Painting],
        is_mask: bool = False,
    ) -> None:
        page.check(place.depth, limits.PDF_DEPTH, "groups within each other")
        self._page, self._resources = page, page.resources
        self._found, self._is_mask = found, is_mask
        self._state, self._saved = state, list[State]()
        self._places = [place]
        self._pattern_space = state.matrix
        self._path: list[Instruction] = []
        self._clip_rule = ""
        self._text = text_cutting.TextCutter(page, self._add_text)
        self._patterns: dict[str, tuple[Resource, Tile | None]] = {}

    def read(self, owner: Object, inherited: Object) -> list[Painting]:
        if "/Resources" not in owner:
            owner.Resources = inherited
        instructions = self._page.instructions(owner)
        self._named = owner.Resources
        for instruction in instructions:
            operator = instruction.operator.unparse().decode("latin-1")
            if operator in _PATH_BUILDERS:
                self._path.append(instruction)
            else:
                self._follow(operator, instruction)
        self._text.cut()
        return self._found

    def _follow(self, operator: str, instruction: Instruction) -> None:
        state, operands = self._state, instruction.operands
        if operator in _PATH_ENDS:
            self._end_path(operator)
        elif operator in ("W", "W*"):
            self._clip_rule = operator
        elif operator == "q":
            self._saved.append(state.copy())
            self._page.check(len(self._saved), limits.PDF_STATES, "states within each other")
        elif operator == "Q" and self._saved:
            self._text.cut()
            self._state = self._saved.pop()
        elif operator == "cm":
            self._text.cut()
            state.matrix = Matrix(*map(float, operands)).then(state.matrix)
        elif operator in _COLORS and operator.islower():
            state.fill = self._colored(state.fill, operator, instruction)
        elif operator in _COLORS:
            state.stroke = self._colored(state.stroke, operator, instruction)
        elif operator in LINE_STYLES:
            state.settings[LINE_STYLES[operator]] = _verbatim(instruction)
            if operator == "w":
                state.line_width = float(operands[0])
        elif operator == "gs":
            self._set_state(self._named.ExtGState[operands[0]])
        elif operator == "Tf":
            state.set_font(self._named.Font[operands[0]], float(operands[1]), self._resources)
        elif operator in text_cutting.OPERATORS:
            self._text.follow(operator, operands, state, self._places[-1])
        elif operator == "sh":
            self._paint_shading(self._named.Shading[operands[0]])
        elif operator == "Do":
            self._paint_object(self._named.XObject[operands[0]])
        elif operator in ("BMC", "BDC"):
            self._places.append(marked(self._places[-1], operands, self._named, self._page))
        elif operator == "EMC" and len(self._places) > 1:
            self._places.pop()

    def _add(self, kind: Kind, code: Code, state: State, place: Place, **facts: Any) -> None:
        """`facts` are further fields of the painting."""
        self._page.count_painting()
        if place.is_hidden or state.is_collapsed:
            return
        if lettering := tuple(showing for clip in state.clips for showing in clip.showings):
            kind, facts = "text", {"showings": lettering}
        blend = None
        if state.blend_mode != NORMAL:
            blend = self._resources.setting("/BM", pikepdf.Name(state.blend_mode))
        painting = Painting(
            kind=kind,
            code=code,
            matrix=state.matrix,
            clips=state.clips + state.mask_clips,
            soft_mask=state.soft_mask,
            blend=blend,
            blend_mode=state.blend_mode,
            backdrop_start=place.backdrop_start,
            groups=tuple(sorted(place.groups + state.clip_groups)),
            **facts,
        )
        self._found.append(painting)

    def _add_text(
        self, code: Code, showings: tuple[Showing, ...], state: State, place: Place
    ) -> None:
        is_plain = all(showing.is_plain for showing in showings)
        self._add("text", code, state, place, showings=showings, is_plain=is_plain)

    def _colored(self, ink: Ink, operator: str, instruction: Instruction) -> Ink:
        """The ink after an instruction that sets its colour or its colour space."""
        operands, code = instruction.operands, _verbatim(instruction)
        if operator in ("cs", "CS"):
            if str(operands[0]) not in _DEVICE_SPACES:
                space = self._named.ColorSpace[operands[0]]
                code = self._resources.naming("/ColorSpace", space, b"%s " + operator.encode())
            return Ink(space=code, opacity=ink.opacity)
        if not isinstance(operands[-1], pikepdf.Name):
            # A device's colour sets its space too, in which a later colour may be given.
            space_code = ink.space if operator.lower() in ("sc", "scn") else code
            return Ink(space_code, code, opacity=ink.opacity)
        *tint, name = operands
        pattern, tile = self._pattern(str(name))
        code = Code(numbers(map(float, tint)) + f" {pattern.name} {operator}".encode(), (pattern,))
        return Ink(ink.space, code, True, tile, ink.opacity)

    def _pattern(self, name: str) -> tuple[Resource, Tile | None]:
        if name not in self._patterns:
            pattern, tile = self._named.Pattern[name], None
            if isinstance(pattern, pikepdf.Stream):
                matrix = matrix_of(pattern).then(self._pattern_space)
                steps = abs(float(pattern.XStep)), abs(float(pattern.YStep))
                area = steps[0] * steps[1] * abs(matrix.determinant)
                tiles = self._page.canvas.area / area if area else 0
                self._page.check(tiles, limits.PDF_TILES, "tiles in a pattern")
                members = self._read_apart(pattern, State(matrix))
                if {member.kind for member in members} == {"pixels"}:
                    density = max(member.density for member in members)
                    tile = Tile(max(steps) * matrix.zoom, density)
            self._patterns[name] = self._resources.pattern(pattern, self._pattern_space), tile
        return self._patterns[name]

    def _read_apart(self, owner: Object, state: State, is_mask: bool = False) -> list[Painting]:
        """The paintings of a form or a pattern, which are not added to the page's."""
        place = Place(depth=self._places[-1].depth + 1)
        return _Reader(self._page, state, place, [], is_mask).read(owner, self._named)

    def _set_state(self, entries: Object) -> None:
        for key, value in entries.items():
            if key == "/SMask":
                self._set_soft_mask(value)
            else:
                self._state.set_entry(key, value, self._resources)

    def _set_soft_mask(self, mask: Object) -> None:
        """One that is only a shape becomes a clip, within which each piece stays its own."""
        state, inner = self._state, State(self._state.matrix)
        state.soft_mask, state.mask_clips = None, ()
        if not isinstance(mask, pikepdf.Dictionary):
            return
        box = self._enter_form(mask.G, inner)
        members = self._read_apart(mask.G, inner, is_mask=True)
        shape = members[0].mask_shape if len(members) == 1 else None
        is_adjusted = "/BC" in mask or mask.get("/TR", "/Identity") != "/Identity"
        if shape and not is_adjusted and (mask.S == "/Alpha" or shape.is_white):
            state.mask_clips = members[0].clips + self._unless_canvas(shape.outline)
            return
        copy = pikepdf.Dictionary(dict(mask.items()))
        copy.G = writing.form_of(members, box, self._resources, mask.G.get("/Group"))
        state.soft_mask = self._resources.setting("/SMask", copy)

    def _end_path(self, operator: str) -> None:
        state, path, rule = self._state, self._path, self._clip_rule
        self._path, self._clip_rule = [], ""
        if not path or state.is_collapsed:
            return
        self._paint_path(path, operator)
        if rule and (clip := self._unless_canvas(clips.of_path(path, rule == "W*", state.matrix))):
            state.clips += clip
            self._page.check(len(state.clips), limits.PDF_STATES, "clips on one object")
            state.clip_groups += (self._page.group(),)

    def _unless_canvas(self, clip: Clip) -> tuple[Clip, ...]:
        return () if clips.is_canvas(clip, self._page.canvas) else (clip,)

    def _paint_path(self, path: list[Instruction], operator: str) -> None:
        state, place = self._state, self._places[-1]
        fills = operator in _FILLS and state.fill.opacity > 0
        strokes = operator in _STROKES and state.stroke.opacity > 0
        if not fills and not strokes:
            return
        painted = Code(pikepdf.unparse_content_stream(path) + b" " + operator.encode())
        code = Code.joined([*state.code(fills, strokes), painted])
        if fills and strokes:
            self._add("shape", code, state, place)
        elif strokes:
            width = state.line_width * state.matrix.zoom
            self._add(
                "shape", code, state, place, is_plain=state.stroke.is_plain, stroke_width=width
            )
        elif state.fill.tile and _is_one_tile(state.fill.tile, path, state.matrix):
            self._add("pixels", code, state, place, density=state.fill.tile.density, is_tiled=True)
        else:
            shape = None
            if self._is_mask and state.fill.is_plain and not state.is_transparent:
                outline = clips.of_path(path, operator.endswith("*"), state.matrix)
                shape = MaskShape(outline, state.fill.is_white)
            self._add("shape", code, state, place, is_plain=state.fill.is_plain, mask_shape=shape)

    def _paint_shading(self, shading: Object) -> None:
        state = self._state.copy()
        if not state.clips:  # it would go on for ever
            state.clips = (clips.of_box(FLIP.around(self._page.canvas), IDENTITY),)
        painted = self._resources.naming("/Shading", shading, b"%s sh")
        self._add("shape", Code.joined([*state.code(), painted]), state, self._places[-1])

    def _paint_object(self, target: Object) -> None:
        if self._places[-1].is_hidden or not self._page.layers.shows(target.get("/OC")):
            return
        if target.Subtype == "/Image":
            self._paint_image(target)
        elif target.Subtype == "/Form" and not self._state.is_collapsed:
            self._paint_form(target)

    def _paint_image(self, image: Object) -> None:
        state, density = self._state, 0.0
        for layer in (image, image.get("/SMask"), image.get("/Mask")):
            if isinstance(layer, pikepdf.Stream):
                columns, rows = int(layer.Width), int(layer.Height)
                if "/F" in layer:
                    raise InputError(
                        f"{self._page.name} links to a picture in another file, which is not read. "
                        "Export it again with its pictures embedded."
                    )
                check_photo_size(columns, rows, self._page.name)
                self._resources.check_picture(layer)
                density = max(density, image_density(columns, rows, state.matrix))
        is_stencil = bool(image.get("/ImageMask"))
        has_mask = is_stencil or any(key in image for key in ("/SMask", "/Mask", "/SMaskInData"))
        is_upright = state.matrix.b == state.matrix.c == 0
        defaults = tuple(
            Resource("/ColorSpace", name, space)
            for name in _DEFAULT_SPACES
            if (space := entry(self._named, "/ColorSpace", name)) is not None
        )
        painted = self._resources.naming("/XObject", image, b"%s Do")
        self._add(
            "pixels",
            Code.joined([*state.code(fills=is_stencil), Code(b"", defaults), painted]),
            state,
            self._places[-1],
            density=density,
            fills_its_bounds=is_upright and not has_mask and state.fill.opacity > 0,
        )

    def _paint_form(self, form: Object) -> None:
        outer, place = self._state, self._places[-1]
        inner = outer.within_form()
        box = self._enter_form(form, inner)
        group = self._page.group(entry(form, "/OC", "/Name"))
        if outer.is_transparent:
            if group.name:
                place = place._replace(groups=(*place.groups, group))
            if members := self._read_apart(form, inner, self._is_mask):
                self._add_as_one(members, box, form.get("/Group"), place)
            return
        place = place._replace(groups=(*place.groups, group), depth=place.depth + 1)
        if entry(form, "/Group", "/I"):
            place = place._replace(backdrop_start=len(self._found))
        _Reader(self._page, inner, place, self._found, self._is_mask).read(form, self._named)

    def _enter_form(self, form: Object, state: State) -> Box:
        """Gives `state` the form's matrix and its clip. Returns the box around the form."""
        state.matrix = matrix_of(form).then(state.matrix)
        edge = Box.between(*map(float, form.BBox))
        if not state.is_collapsed:
            state.clips += self._unless_canvas(clips.of_box(edge, state.matrix))
        return state.matrix.then(FLIP).around(edge)

    def _add_as_one(
        self, members: list[Painting], box: Box, group: Object | None, place: Place
    ) -> None:
        state = self._state.copy()
        state.matrix = IDENTITY
        form = writing.form_of(members, box, self._resources, group)
        code = Code.joined([*state.code(), self._resources.naming("/XObject", form, b"%s Do")])
        kinds = {member.kind for member in members}
        if kinds == {"text"}:
            showings = tuple(
                showing._replace(opacity=showing.opacity * state.fill.opacity)
                for member in members
                for showing in member.showings
            )
            self._add("text", code, state, place, showings=showings)
        elif kinds == {"pixels"}:
            density = max(member.density for member in members)
            is_tiled = any(member.is_tiled for member in members)
            self._add("pixels", code, state, place, density=density, is_tiled=is_tiled)
        else:
            self._add("shape", code, state, place)


def _verbatim(instruction: Instruction) -> Code:
    return Code(pikepdf.unparse_content_stream([instruction]))


def _is_one_tile(tile: Tile, path: list[Instruction], matrix: Matrix) -> bool:
    """Some programs make a photo in a frame into a pattern, whose tile is about as large."""
    box = clips.of_path(path, False, matrix).box
    return box is not None and 2 * tile.side > max(box.width, box.height)
