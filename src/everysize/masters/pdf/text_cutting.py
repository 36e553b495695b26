"""Follows the instructions for text, and cuts it wherever the pen is moved.

Between two moves it cannot be cut, since each glyph starts where the last one ended.
"""

from collections.abc import Callable
from typing import Any

import pikepdf

from everysize.masters.pdf.marks import Place
from everysize.masters.pdf.page import PageContext
from everysize.masters.pdf.paintings import Clip, Code, Showing, numbers
from everysize.masters.pdf.state import State
from everysize.model.geometry import IDENTITY, Matrix

_SPACINGS = ("Tc", "Tw", "Tz", "Ts")
_MOVES = ("BT", "Td", "TD", "Tm", "T*")
_SHOWS = ("Tj", "TJ", "'", '"')
OPERATORS = frozenset((*_SPACINGS, *_MOVES, *_SHOWS, "TL", "Tr", "ET"))

# Text modes. Each of the first four has a twin that also clips.
_FILLED, _STROKED, _FILLED_AND_STROKED, _INVISIBLE = range(4)
_CLIPPING = 4


class TextCutter:
    def __init__(
        self, page: PageContext, add: Callable[[Code, tuple[Showing, ...], State, Place], None]
    ) -> None:
        """`add` is given each stretch of text, with the state and the place at its start."""
        self._page, self._add = page, add
        self._line_matrix = IDENTITY
        self._start: tuple[State, Place] | None = None
        self._code: list[Code] = []
        self._showings: list[Showing] = []
        self._clip_code: list[Code] = []
        self._clip_showings: list[Showing] = []

    def follow(self, operator: str, operands: Any, state: State, place: Place) -> None:
        if operator in _SPACINGS:
            _set_spacing(state, operator, operands[0])
        elif operator == "TL":
            state.leading = float(operands[0])
        elif operator == "Tr":
            state.text_mode = int(operands[0])
        elif operator in _MOVES:
            self._move(operator, operands, state)
        elif operator == "ET":
            self.cut()
            self._end_clip(state)
        else:
            if operator == '"':
                _set_spacing(state, "Tw", operands[0])
                _set_spacing(state, "Tc", operands[1])
            if operator in ("'", '"'):
                self._move("T*", (), state)
            self._show(list(operands[-1]) if operator == "TJ" else [operands[-1]], state, place)

    def cut(self) -> None:
        if self._start and self._showings:
            self._add(_text_object(self._code), tuple(self._showings), *self._start)
        self._start, self._code, self._showings = None, [], []

    def _move(self, operator: str, operands: Any, state: State) -> None:
        self.cut()
        if operator == "BT":
            self._line_matrix = IDENTITY
        elif operator == "Tm":
            self._line_matrix = Matrix(*map(float, operands))
        else:
            x, y = (0, -state.leading) if operator == "T*" else map(float, operands)
            if operator == "TD":
                state.leading = -y
            self._line_matrix = Matrix(e=x, f=y).then(self._line_matrix)

    def _show(self, parts: list[Any], state: State, place: Place) -> None:
        """`parts` are strings of glyphs, and shifts between them."""
        if state.font is None:
            raise ValueError("text with no font")
        setup = list(state.lettering.values())
        if self._start is None:
            self._start = state.copy(), place
            setup.append(Code(numbers(self._line_matrix) + b" Tm"))
        mode = state.text_mode % _CLIPPING
        ink = state.stroke if mode == _STROKED else state.fill
        is_stroked = mode in (_STROKED, _FILLED_AND_STROKED)
        showing = Showing(
            number=next(self._page.numbers),
            codes=b"".join(bytes(part) for part in parts if isinstance(part, pikepdf.String)),
            font=state.font,
            substitute=place.substitute,
            is_filled=mode != _STROKED,
            stroke_width=state.line_width * state.matrix.zoom if is_stroked else None,
            opacity=0 if mode == _INVISIBLE else ink.opacity,
            has_pattern=ink.is_pattern,
        )
        shown = pikepdf.Array(parts).unparse()

        def marked(mode: int) -> Code:
            return Code(b"/T <</N %d>> BDC %d Tr %s TJ EMC" % (showing.number, mode, shown))

        self._code += [*state.code(showing.is_filled, is_stroked), *setup, marked(mode)]
        if state.text_mode >= _CLIPPING:
            self._clip_code += [*setup, marked(_CLIPPING + _INVISIBLE)]
            self._clip_showings.append(showing._replace(opacity=1, has_pattern=True))
        if state.text_mode != _CLIPPING + _INVISIBLE:
            self._showings.append(showing)

    def _end_clip(self, state: State) -> None:
        if self._clip_code and not state.is_collapsed:
            code, showings = _text_object(self._clip_code), tuple(self._clip_showings)
            state.clips += (Clip(code, state.matrix, None, showings=showings),)
        self._clip_code, self._clip_showings = [], []


def _set_spacing(state: State, operator: str, value: Any) -> None:
    state.lettering[operator] = Code(numbers([float(value)]) + b" " + operator.encode())


def _text_object(parts: list[Code]) -> Code:
    return Code.joined([Code(b"BT"), *parts, Code(b"ET")])
