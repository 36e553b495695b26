"""Follows the instructions of a page and its forms, and cuts them into paintings."""

import itertools
import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pikepdf
from pikepdf import Object

from everysize.errors import InputError
from everysize.masters import limits
from everysize.masters.pdf import writing
from everysize.masters.pdf.layers import Layers, designers_name
from everysize.masters.pdf.paintings import (
    FLIP,
    NORMAL,
    Clip,
    Code,
    Painting,
    Showing,
    SoftMask,
    numbers,
)
from everysize.masters.pdf.resources import Resources, entry, matrix_of
from everysize.masters.pdf.state import State
from everysize.masters.pieces import Group
from everysize.model.geometry import IDENTITY, Box, Matrix
from everysize.read.pdf import check_photo_size, image_density

Instruction = Any  # one of pikepdf's, with an operator and operands
Operands = Any

_PATH_BUILDERS = frozenset(("m", "l", "c", "v", "y", "h", "re"))
_FILLS = frozenset(("f", "F", "f*", "B", "B*", "b", "b*"))
_STROKES = frozenset(("S", "s", "B", "B*", "b", "b*"))
_PATH_ENDS = _FILLS | _STROKES | {"n"}
_COLORS = frozenset(("g", "rg", "k", "cs", "sc", "scn", "G", "RG", "K", "CS", "SC", "SCN"))
_DEVICE_SPACES = ("/DeviceGray", "/DeviceRGB", "/DeviceCMYK", "/Pattern")
# Each operator's key in a dictionary of graphics state, which sets the same thing.
_LINE_STYLES = {"w": "/LW", "J": "/LC", "j": "/LJ", "M": "/ML", "d": "/D"}
_KEPT_STATE = frozenset((*_LINE_STYLES.values(), "/ca", "/CA", "/TR", "/TR2", "/AIS"))
_TEXT_SETTINGS = frozenset(("Tf", "Tc", "Tw", "Tz", "Ts", "TL", "Tr"))
_TEXT_MOVES = frozenset(("BT", "Td", "TD", "Tm", "T*"))
_TEXT_SHOWS = frozenset(("Tj", "TJ", "'", '"'))
_STROKED, _INVISIBLE, _FIRST_CLIPPING, _ONLY_CLIPPING = 1, 3, 4, 7  # text modes
_EDGE_SLACK = 0.51  # px by which a clip may fall short of the canvas and still be the canvas
_LEAST_AREA = 1e-14  # that a matrix may give a unit square, and still paint


class PageContent:
    """What is shared while one page is read."""

    def __init__(self, resources: Resources, canvas: Box, name: str) -> None:
        self.resources, self.canvas, self.name = resources, canvas, name
        self.layers = Layers(resources.pdf)
        self.numbers = itertools.count()  # for groups and showings
        self._bytes = self._paintings = 0

    def paintings(self, page: pikepdf.Page, matrix: Matrix) -> list[Painting]:
        """`matrix` leads from the page's own space to the paintings'."""
        found: list[Painting] = []
        if "/Contents" in page.obj:
            page.contents_coalesce()
            _Reader(self, State(matrix), found, _Place()).read(page.obj, pikepdf.Dictionary())
        return found

    def instructions(self, owner: Object) -> list[Instruction]:
        """Of a page or a form, with any inline images made into ordinary ones."""
        stream = owner if isinstance(owner, pikepdf.Stream) else owner.Contents
        content = stream.read_bytes()
        self._bytes += len(content) + 1000
        if self._bytes > limits.PDF_CONTENT_BYTES:
            raise self.too_intricate(f"{limits.PDF_CONTENT_BYTES // 10**6} MB of paths and text")
        if b"BI" in content:
            pikepdf.Page(owner).externalize_inline_images(0, shallow=True)
        return pikepdf.parse_content_stream(owner)

    def count_painting(self) -> None:
        self._paintings += 1
        if self._paintings > limits.PDF_OBJECTS:
            raise self.too_intricate(f"{limits.PDF_OBJECTS:,} objects")

    def too_intricate(self, limit: str) -> InputError:
        return InputError(
            f"{self.name} has a page with more than {limit}. "
            "Turn its most intricate artwork into a picture, and export it again."
        )

    def group(self, name: object = "") -> Group:
        return Group(next(self.numbers), designers_name(name))


@dataclass(frozen=True)
class _Place:
    """Where an instruction stands among forms and marked content."""

    groups: tuple[Group, ...] = ()
    is_hidden: bool = False
    depth: int = 0
    backdrop_start: int = 0


class _Reader:
    """Of one page or one form. It adds what that paints to `found`."""

    def __init__(
        self, page: PageContent, state: State, found: list[Painting], place: _Place
    ) -> None:
        self._page, self._resources, self._found = page, page.resources, found
        self._state, self._saved = state, list[State]()
        self._places = [place]
        self._pattern_space = state.matrix
        self._path: list[Instruction] = []
        self._clip_rule = ""
        self._states: dict[str, list[tuple[str, Any, Code | None]]] = {}
        # Text shown since the pen was last moved. It cannot be cut without the glyphs' widths.
        self._line_matrix = IDENTITY
        self._text: list[Code] = []
        self._showings: list[Showing] = []
        self._text_state, self._text_place = state, place
        self._clipping_text: list[Code] = []
        self._clipping_showings: list[Showing] = []
        self._stands_for: list[str | None] = [None]  # for each level of marked content

    def read(self, owner: Object, inherited: Object) -> None:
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
        self._end_text()

    def _follow(self, operator: str, instruction: Instruction) -> None:
        state, operands = self._state, instruction.operands
        if operator in _PATH_ENDS:
            self._end_path(operator)
        elif operator in ("W", "W*"):
            self._clip_rule = operator
        elif operator == "q":
            self._saved.append(state.copy())
        elif operator == "Q":
            self._end_text()
            if self._saved:
                self._state = self._saved.pop()
        elif operator == "cm":
            self._end_text()
            state.matrix = Matrix(*map(float, operands)).then(state.matrix)
        elif operator in _COLORS:
            self._set_color(operator, instruction)
        elif operator in _LINE_STYLES:
            state.settings[_LINE_STYLES[operator]] = _verbatim([instruction])
            if operator == "w":
                state.line_width = float(operands[0])
        elif operator == "gs":
            self._set_state(str(operands[0]))
        elif operator in _TEXT_SETTINGS:
            self._set_text(operator, instruction)
        elif operator in _TEXT_MOVES:
            self._move_text(operator, operands)
        elif operator in _TEXT_SHOWS:
            self._show_text(operator, operands)
        elif operator == "ET":
            self._end_text()
            self._clip_to_text()
        elif operator == "sh":
            self._paint_shading(self._named.Shading[operands[0]])
        elif operator == "Do":
            self._paint_object(self._named.XObject[operands[0]])
        elif operator in ("BMC", "BDC"):
            self._begin_mark(operands)
        elif operator == "EMC" and len(self._places) > 1:
            self._places.pop()
            self._stands_for.pop()

    def _add(
        self,
        kind: Literal["text", "shape", "pixels"],
        code: Code,
        state: State,
        place: _Place,
        **facts: Any,
    ) -> None:
        self._page.count_painting()
        if place.is_hidden or abs(state.matrix.determinant) < _LEAST_AREA:
            return
        if clipping := tuple(showing for clip in state.clips for showing in clip.showings):
            kind, facts = "text", {"showings": clipping}
        blends = state.blend_mode != NORMAL
        blend = self._resources.setting("/BM", pikepdf.Name(state.blend_mode)) if blends else None
        self._found.append(
            Painting(
                kind=kind,
                code=code,
                matrix=state.matrix,
                clips=state.clips,
                soft_mask=state.soft_mask,
                blend=blend,
                blend_mode=state.blend_mode,
                backdrop_start=place.backdrop_start,
                groups=tuple(sorted(place.groups + state.clip_groups)),
                **facts,
            )
        )

    def _set_color(self, operator: str, instruction: Instruction) -> None:
        state, operands = self._state, instruction.operands
        is_fill = operator.islower()
        space_key, color_key = ("cs", "sc") if is_fill else ("CS", "SC")
        code, is_pattern = _verbatim([instruction]), False
        if operator in ("cs", "CS") and str(operands[0]) not in _DEVICE_SPACES:
            space = self._named.ColorSpace[operands[0]]
            code = self._resources.naming("/ColorSpace", space, b"%s " + operator.encode())
        elif operator in ("scn", "SCN") and isinstance(operands[-1], pikepdf.Name):
            *tint, name = operands
            pattern = self._resources.pattern(self._named.Pattern[name], self._pattern_space)
            ending = f" {pattern.name} {operator}".encode()
            code, is_pattern = Code(numbers(map(float, tint)) + ending, (pattern,)), True
        state.settings.pop(color_key, None)  # so that a colour always follows its space
        state.settings[color_key if operator.lower() in ("sc", "scn") else space_key] = code
        if is_fill:
            state.fills_with_pattern = is_pattern
        else:
            state.strokes_with_pattern = is_pattern

    def _set_state(self, name: str) -> None:
        if name not in self._states:
            self._states[name] = [
                (key, value, self._resources.setting(key, value) if key in _KEPT_STATE else None)
                for key, value in self._named.ExtGState[name].items()
            ]
        state = self._state
        for key, value, code in self._states[name]:
            if code:
                state.settings[key] = code
            if key == "/ca":
                state.fill_opacity = float(value)
            elif key == "/CA":
                state.stroke_opacity = float(value)
            elif key == "/BM":
                mode = str(value[0] if isinstance(value, pikepdf.Array) else value)
                state.blend_mode = NORMAL if mode == "/Compatible" else mode
            elif key == "/SMask":
                state.soft_mask = None
                if isinstance(value, pikepdf.Dictionary):
                    state.soft_mask = SoftMask(self._resources.setting(key, value), state.matrix)
            elif key == "/Font":
                size = numbers([float(value[1])])
                state.lettering["Tf"] = self._resources.naming(
                    "/Font", value[0], b"%s " + size + b" Tf"
                )

    def _end_path(self, operator: str) -> None:
        state, path, rule = self._state, self._path, self._clip_rule
        self._path, self._clip_rule = [], ""
        if not path:
            return
        source = pikepdf.unparse_content_stream(path)
        fills = operator in _FILLS and state.fill_opacity > 0
        strokes = operator in _STROKES and state.stroke_opacity > 0
        if fills or strokes:
            if fills:
                is_plain = not strokes and state.fill_opacity == 1 and not state.fills_with_pattern
            else:
                is_plain = state.stroke_opacity == 1 and not state.strokes_with_pattern
            painted = Code(source + b" " + operator.encode())
            code = Code.joined([*_settings(state, fills, strokes), painted])
            self._add(
                "shape", code, state, self._places[-1], is_plain=is_plain, is_stroke=not fills
            )
        if rule:
            self._clip(state, source, rule, _corners(path), is_group=True)

    def _clip(
        self, state: State, path: bytes, rule: str, points: np.ndarray, is_group: bool = False
    ) -> None:
        """A clip to the canvas is left out, so that what bleeds off it keeps the rest of itself."""
        if abs(state.matrix.determinant) < _LEAST_AREA:
            return
        a, b, c, d, e, f = state.matrix.then(FLIP)
        points = points @ ((a, b), (c, d)) + (e, f)
        box = Box.between(*points.min(0).tolist(), *points.max(0).tolist())
        is_rectangle = _is_rectangle(points)
        if is_rectangle and box.grown(_EDGE_SLACK).holds(self._page.canvas):
            return
        code = Code(path + f" {rule} n".encode())
        state.clips += (Clip(code, state.matrix, box, is_rectangle),)
        if is_group:
            state.clip_groups += (self._page.group(),)

    def _set_text(self, operator: str, instruction: Instruction) -> None:
        state, operands = self._state, instruction.operands
        if operator == "TL":
            state.leading = float(operands[0])
        elif operator == "Tr":
            state.text_mode = int(operands[0])
        elif operator == "Tf":
            font, size = self._named.Font[operands[0]], numbers([float(operands[1])])
            state.lettering["Tf"] = self._resources.naming("/Font", font, b"%s " + size + b" Tf")
        else:
            state.lettering[operator] = _verbatim([instruction])

    def _move_text(self, operator: str, operands: Operands) -> None:
        self._end_text()
        if operator == "BT":
            self._line_matrix = IDENTITY
        elif operator == "Tm":
            self._line_matrix = Matrix(*map(float, operands))
        else:
            x, y = (0, -self._state.leading) if operator == "T*" else map(float, operands)
            if operator == "TD":
                self._state.leading = -y
            self._line_matrix = Matrix(e=x, f=y).then(self._line_matrix)

    def _show_text(self, operator: str, operands: Operands) -> None:
        state, shown = self._state, operands[-1]
        if operator == '"':
            state.lettering["Tw"] = Code(numbers([float(operands[0])]) + b" Tw")
            state.lettering["Tc"] = Code(numbers([float(operands[1])]) + b" Tc")
        if operator in ("'", '"'):
            self._move_text("T*", ())
        if not self._text:
            self._text_state, self._text_place = state.copy(), self._places[-1]
            self._text.append(Code(numbers(self._line_matrix) + b" Tm"))
        parts = list(shown) if operator == "TJ" else [shown]
        codes = b"".join(bytes(part) for part in parts if isinstance(part, pikepdf.String))
        mode = state.text_mode % _FIRST_CLIPPING
        has_pattern = state.strokes_with_pattern if mode == _STROKED else state.fills_with_pattern
        showing = Showing(
            next(self._page.numbers),
            codes,
            self._take_stands_for(),
            has_pattern,
            state.line_width * state.matrix.zoom,
        )
        array = pikepdf.Array(parts).unparse()
        marked = b"/T <</N %d>> BDC %%d Tr " % showing.number
        self._text += [*_settings(state, True, mode > 0), *state.lettering.values()]
        self._text.append(Code(marked % mode + array + b" TJ EMC"))
        if mode != _INVISIBLE:
            self._showings.append(showing)
        if state.text_mode >= _FIRST_CLIPPING:
            if self._text[0] not in self._clipping_text[-1:] and self._is_first_clipping():
                self._clipping_text.append(self._text[0])
            self._clipping_text += state.lettering.values()
            self._clipping_text.append(Code(marked % _ONLY_CLIPPING + array + b" TJ EMC"))
            self._clipping_showings.append(showing._replace(has_pattern=True))

    def _is_first_clipping(self) -> bool:
        return not any(code is self._text[0] for code in self._clipping_text)

    def _take_stands_for(self) -> str | None:
        """The words that marked content stands for go to the first text in it."""
        words = self._stands_for[-1]
        if words is not None:
            self._stands_for = [None if outer is None else "" for outer in self._stands_for]
        return words

    def _end_text(self) -> None:
        if self._showings:
            code = Code.joined([Code(b"BT"), *self._text, Code(b"ET")])
            state, showings = self._text_state, tuple(self._showings)
            self._add("text", code, state, self._text_place, showings=showings)
        self._text, self._showings = [], []

    def _clip_to_text(self) -> None:
        state = self._state
        if self._clipping_text and abs(state.matrix.determinant) >= _LEAST_AREA:
            code = Code.joined([Code(b"BT"), *self._clipping_text, Code(b"ET")])
            showings = tuple(self._clipping_showings)
            state.clips += (Clip(code, state.matrix, None, showings=showings),)
        self._clipping_text, self._clipping_showings = [], []

    def _paint_shading(self, shading: Object) -> None:
        state = self._state.copy()
        if not state.clips:  # it would go on for ever
            edge = Code(numbers(FLIP.around(self._page.canvas)) + b" re W n")
            state.clips = (Clip(edge, IDENTITY, self._page.canvas, is_rectangle=True),)
        painted = self._resources.naming("/Shading", shading, b"%s sh")
        code = Code.joined([*_settings(state, False, False), painted])
        self._add("shape", code, state, self._places[-1])

    def _paint_object(self, target: Object) -> None:
        if self._places[-1].is_hidden or not self._page.layers.shows(target.get("/OC")):
            return
        if target.Subtype == "/Image":
            self._paint_image(target)
        elif target.Subtype == "/Form":
            self._paint_form(target)

    def _paint_image(self, image: Object) -> None:
        state, density = self._state, 0.0
        for layer in (image, image.get("/SMask"), image.get("/Mask")):
            if isinstance(layer, pikepdf.Stream):
                columns, rows = int(layer.Width), int(layer.Height)
                check_photo_size(columns, rows, self._page.name)
                density = max(density, image_density(columns, rows, state.matrix))
        is_stencil = bool(image.get("/ImageMask"))
        has_mask = is_stencil or any(key in image for key in ("/SMask", "/Mask", "/SMaskInData"))
        is_upright = state.matrix.b == state.matrix.c == 0
        painted = self._resources.naming("/XObject", image, b"%s Do")
        self._add(
            "pixels",
            Code.joined([*_settings(state, is_stencil, False), painted]),
            state,
            self._places[-1],
            density=density,
            fills_its_bounds=is_upright and not has_mask and state.fill_opacity > 0,
        )

    def _paint_form(self, form: Object) -> None:
        outer, place = self._state, self._places[-1]
        if place.depth >= limits.PDF_DEPTH:
            raise self._page.too_intricate(f"{limits.PDF_DEPTH} groups within each other")
        is_one_thing = outer.is_transparent
        state = outer.within_group() if is_one_thing else outer.copy()
        state.matrix = matrix_of(form).then(outer.matrix)
        left, bottom, right, top = map(float, form.BBox)
        edge = Box.between(left, bottom, right, top)
        self._clip(state, numbers(edge) + b" re", "W", np.array(_corners_of(edge)))
        name = entry(form, "/OC", "/Name") or ""
        groups = (*place.groups, self._page.group(name))
        if not is_one_thing:
            is_isolated = entry(form, "/Group", "/I")
            start = len(self._found) if is_isolated else place.backdrop_start
            inside = _Place(groups, False, place.depth + 1, start)
            _Reader(self._page, state, self._found, inside).read(form, self._named)
            return
        members: list[Painting] = []
        reader = _Reader(self._page, state, members, _Place(depth=place.depth + 1))
        box = state.matrix.then(FLIP).around(edge)
        reader.read(form, self._named)
        if members:
            self._add_group(members, box, form.get("/Group"), name)

    def _add_group(
        self, members: list[Painting], box: Box, group: Object | None, name: object
    ) -> None:
        state, place = self._state.copy(), self._places[-1]
        state.matrix = IDENTITY
        if name:
            state.clip_groups += (self._page.group(name),)
        painted = writing.form_of(members, box, self._resources, group)
        code = Code.joined([*_settings(state, False, False), painted])
        kinds = {member.kind for member in members}
        if kinds == {"text"}:
            showings = tuple(showing for member in members for showing in member.showings)
            self._add("text", code, state, place, showings=showings)
        elif kinds == {"pixels"}:
            density = max(member.density for member in members)
            self._add("pixels", code, state, place, density=density)
        else:
            self._add("shape", code, state, place, density=math.inf)

    def _begin_mark(self, operands: Operands) -> None:
        place = self._places[-1]
        groups, is_hidden = place.groups, place.is_hidden
        tag = operands[0]
        properties: Any = operands[1] if len(operands) > 1 else {}
        if isinstance(properties, pikepdf.Name):
            properties = entry(self._named, "/Properties", str(properties)) or {}
        if tag == "/OC" and properties:
            is_hidden = is_hidden or not self._page.layers.shows(properties)
            groups += (self._page.group(properties.get("/Name", "")),)
        elif tag == "/Layer":  # as Illustrator marks its layers, when they are not optional
            is_hidden = is_hidden or not properties.get("/Visible", True)
            groups += (self._page.group(properties.get("/Title", "")),)
        elif tag in ("/Figure", "/PlacedPDF", "/PlacedGraphic"):
            groups += (self._page.group(),)
        self._places.append(_Place(groups, is_hidden, place.depth, place.backdrop_start))
        words = properties.get("/ActualText")
        self._stands_for.append(self._stands_for[-1] if words is None else str(words))


def _verbatim(instructions: list[Instruction]) -> Code:
    return Code(pikepdf.unparse_content_stream(instructions))


def _settings(state: State, fills: bool, strokes: bool) -> list[Code]:
    """Without the colours that go unused, since they may be patterns of other pieces."""
    unused: tuple[str, ...] = ()
    if not fills:
        unused += ("cs", "sc")
    if not strokes:
        unused += ("CS", "SC")
    return [code for key, code in state.settings.items() if key not in unused]


def _corners(path: list[Instruction]) -> np.ndarray:
    """A path's points, with its curves' handles: one row of x and y for each."""
    values: list[float] = []
    for instruction in path:
        operands = [float(operand) for operand in instruction.operands]
        if str(instruction.operator) == "re":
            values += itertools.chain(*_corners_of(Box(*operands)))
        else:
            values += operands
    return np.reshape(values or [0, 0], (-1, 2))


def _corners_of(box: Box) -> list[tuple[float, float]]:
    return [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]


def _is_rectangle(points: np.ndarray) -> bool:
    """Whether they go round an upright one."""
    if len(points) not in (4, 5):
        return False
    steps = np.abs(points - np.roll(points, 1, axis=0))
    return bool(steps.min(axis=1).max() < 0.01)
