"""Runs of glyphs, joined into lines, and lines into paragraphs."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from everysize.masters.pdf.glyphs import Run, is_mark
from everysize.masters.pdf.letters import Letter, letters_of, tracking_of

# Lengths are in ems.
_WIDEST_GAP = 1.3  # within a line
_DEEPEST_KERN = 0.35
_BASELINE_SLACK = 0.5  # enough for a superscript
_CURVE_STEP = 0.7  # from one letter's end to the next one's start, on a curve
_COPY_SHIFT = 0.35  # of a shadow from its text
_LEADINGS = 0.75, 1.75
_ALIGNED = 0.35
_SAME_TRACKING = 0.04

_SIZE_RATIO = 2.6  # between runs of one line, at most
_SAME_ANGLE, _SHARPEST_TURN = 0.003, 0.8  # radians
_INTERLEAVED = 3  # copies of a line that may be painted together, letter by letter
_LINES_TRIED = 40  # the latest, when a line looks for the one that it copies


class Line:
    """Places are in pixels, along and below the baseline of its first run."""

    def __init__(self, first: Run) -> None:
        self.first, self.runs = first, [first]
        self.is_curved = False
        self.copies: list[Line] = []  # its strokes and shadows
        self._start, self._end = first.extent
        self._least_gap = math.inf  # between its runs, which shows how widely it is tracked

    @cached_property
    def letters(self) -> list[Letter]:
        return letters_of(self.runs)

    @cached_property
    def inked(self) -> list[Letter]:
        return [letter for letter in self.letters if not letter.text.isspace()]

    @cached_property
    def tracking(self) -> float:
        return tracking_of(self.letters)

    @cached_property
    def main(self) -> Run:
        """A run in the size that covers most of it, and on its baseline."""
        lengths: Counter[float] = Counter()
        for letter in self.inked:
            lengths[round(letter.run.size, 1)] += round(letter.end - letter.start)
        widest = max(
            self.inked, key=lambda one: (lengths[round(one.run.size, 1)], one.end - one.start)
        )
        return widest.run

    @property
    def paintings(self) -> set[int]:
        return {run.painting for line in (self, *self.copies) for run in line.runs}

    def take(self, run: Run) -> bool:
        """Adds the run, if it goes on from either end."""
        last = self.runs[-1]
        smaller, larger = sorted((run.size, last.size))
        if larger > _SIZE_RATIO * smaller:
            return False
        if self.is_curved or _turn(last, run) > _SAME_ANGLE:
            return self._take_on_curve(run)
        along, below = self.first.place_of(run.origin)
        start, end = (along + place for place in run.extent)
        if abs(below) > _BASELINE_SLACK * larger or not self._has_room(run, start, end, larger):
            return False
        self.runs.append(run)
        self._least_gap = min(self._least_gap, max(start - self._end, self._start - end, 0))
        self._start, self._end = min(self._start, start), max(self._end, end)
        return True

    def _has_room(self, run: Run, start: float, end: float, em: float) -> bool:
        last = self.runs[-1]
        tracking = self._least_gap if len(self.runs) > 2 else 0
        if max(start - self._end, self._start - end) > _WIDEST_GAP * em + 2 * tracking:
            return False
        if run.showing.substitute and run.showing.substitute == last.showing.substitute:
            return True
        if any(all(is_mark(glyph.text) for glyph in one.glyphs) for one in (run, last)):
            return True
        if start > self._end - _DEEPEST_KERN * em:
            is_on_last = abs(last.place_of(run.origin)[0]) < (end - start) / 2
            if not (is_on_last and run.showing.codes == last.showing.codes):
                return True
        # Text that reads leftward may be painted so.
        return end < self._start + min(_DEEPEST_KERN * em, (end - start) / 4)

    def _take_on_curve(self, run: Run) -> bool:
        last = self.runs[-1]
        along, below = last.place_of(run.origin)
        is_near = math.hypot(along - last.extent[1], below) < _CURVE_STEP * run.size
        if is_near and _turn(last, run) < _SHARPEST_TURN and len(run.glyphs) <= 2:
            self.runs.append(run)
            self.is_curved = True
            return True
        return False


def paragraphs(runs: Sequence[Run]) -> list[list[Line]]:
    """`runs` are painted one after another, with nothing else between."""
    found: list[list[Line]] = []
    owners: dict[int, int] = {}  # each painting's paragraph
    for line in _without_copies(_lines(runs)):
        shared = [owners[painting] for painting in line.paintings if painting in owners]
        if shared:  # a painting cannot be cut
            first = min(shared)
            if first < len(found) - 1:
                found[first:] = [[other for lines in found[first:] for other in lines]]
                owners = {painting: min(number, first) for painting, number in owners.items()}
        elif not found or not _goes_on(found[-1], line):
            found.append([])
        found[-1].append(line)
        owners.update(dict.fromkeys(line.paintings, len(found) - 1))
    return found


def _lines(runs: Sequence[Run]) -> list[Line]:
    lines: list[Line] = []
    for run in runs:
        latest = lines[: -_INTERLEAVED - 1 : -1]
        alike = [line for line in latest if _paint(line.runs[-1]) == _paint(run)]
        if not any(line.take(run) for line in alike[:1] + latest[:1]):
            lines.append(Line(run))
    return [line for line in lines if line.inked]


def _without_copies(lines: list[Line]) -> list[Line]:
    """Of two copies, the one that is read is the upper, unless that is only a stroke."""
    kept: list[Line] = []
    for line in lines:
        twin = next((other for other in kept[-_LINES_TRIED:] if _is_copy(line, other)), None)
        if twin is None:
            kept.append(line)
        elif _is_only_trimming(line, twin):
            twin.copies.append(line)
        else:
            line.copies, twin.copies = [*twin.copies, twin], []
            kept[kept.index(twin, -_LINES_TRIED)] = line
    return kept


def _is_only_trimming(upper: Line, lower: Line) -> bool:
    over, under = upper.main.showing, lower.main.showing
    # Skia, which Canva and Chrome use, makes a stroke into a font of drawn glyphs.
    is_drawn_stroke = bool(under.font.file) and not over.font.file
    return not over.is_filled or not over.opacity or is_drawn_stroke


def _is_copy(line: Line, other: Line) -> bool:
    one, two = line.first, other.first
    if _turn(one, two) > _SAME_ANGLE or not math.isclose(one.size, two.size, rel_tol=0.02):
        return False
    if math.dist(one.origin, two.origin) > _COPY_SHIFT * one.size:
        return False
    spellings = ("".join(letter.text for letter in each.inked) for each in (line, other))
    return len(set(spellings)) == 1


def _turn(one: Run, other: Run) -> float:
    return abs(math.remainder(one.angle - other.angle, math.tau))


def _paint(run: Run) -> tuple[object, ...]:
    return run.color, run.showing.opacity, run.showing.is_filled, run.showing.has_pattern


def _goes_on(lines: list[Line], line: Line) -> bool:
    """Whether it is plainly the paragraph's next: in its style, at its leading and in line."""
    last, size = lines[-1], line.main.size
    if last.is_curved or line.is_curved or _turn(last.first, line.first) > _SAME_ANGLE:
        return False
    if not _has_same_style(last, line):
        return False
    leading = _leading(last, line)
    if not _LEADINGS[0] <= leading / size <= _LEADINGS[1]:
        return False
    if len(lines) > 1 and not math.isclose(leading, _leading(lines[-2], last), rel_tol=0.12):
        return False
    shift = last.first.place_of(line.first.origin)[0]
    left = line.inked[0].start + shift - last.inked[0].start
    right = line.inked[-1].end + shift - last.inked[-1].end
    return min(abs(left), abs(right), abs(left + right) / 2) <= _ALIGNED * size


def _has_same_style(one: Line, other: Line) -> bool:
    """They need share only one font and colour, since a few words may be picked out."""
    first, second = (
        {(letter.run.showing.font[:3], _paint(letter.run)) for letter in line.inked}
        for line in (one, other)
    )
    is_short = min(len(one.inked), len(other.inked)) < 4  # too short to show its tracking
    return (
        bool(first & second)
        and math.isclose(one.main.size, other.main.size, rel_tol=0.02)
        and len(one.copies) == len(other.copies)
        and (is_short or abs(one.tracking - other.tracking) < _SAME_TRACKING)
    )


def _leading(upper: Line, lower: Line) -> float:
    return upper.main.place_of(lower.main.origin)[1]
