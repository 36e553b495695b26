"""Runs of glyphs, joined into lines, and lines into paragraphs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from everysize.masters.pdf.glyphs import Run

# Lengths are in ems.
_WIDEST_GAP = 1.3  # within a line
_BASELINE_SLACK = 0.5  # of the larger type: enough for a superscript
_SIZE_RATIO = 2.6  # between runs of one line, at most
_COPY_ALONG, _COPY_ACROSS = 0.17, 0.3  # how far a shadow may be from a single letter
_LEADINGS = 0.75, 1.75
_ALIGNED = 0.35
_SAME_ANGLE = 0.01  # radians
_LINES_TRIED = 30  # the latest, when a run looks for its own


@dataclass(eq=False)
class Line:
    """Places are along and below the baseline of its first run."""

    runs: list[Run]  # those that are read
    start: float
    end: float
    copies: list[tuple[Run, Run]] = field(default_factory=list)  # a stroke or shadow, and its run

    def __post_init__(self) -> None:
        self.first = self.runs[0]

    @property
    def main(self) -> Run:
        """The first run of the size that covers most of it."""
        lengths: dict[float, float] = {}
        for run in self.runs:
            start, end = _extent(run)
            lengths[run.size] = lengths.get(run.size, 0) + (end - start)
        return max(self.runs, key=lambda run: lengths[run.size])

    @property
    def paintings(self) -> set[int]:
        return {run.painting for run in self.runs} | {copy.painting for copy, _ in self.copies}

    def take_as_copy(self, run: Run) -> bool:
        """Of two copies, the one that is read is the upper, unless that is only a stroke."""
        for position, twin in enumerate(self.runs):
            if _is_copy(run, twin):
                # pdfium gives the letters of only one of two copies.
                run.glyphs, twin.glyphs = run.glyphs or twin.glyphs, twin.glyphs or run.glyphs
                if run.is_filled:
                    self.runs[position] = run
                    self.copies = [(c, run if of is twin else of) for c, of in self.copies]
                    self.copies.append((twin, run))
                else:
                    self.copies.append((run, twin))
                return True
        return False

    def take(self, run: Run) -> bool:
        """If it goes on from either end."""
        along, below = self.first.place_of(run.origin)
        smaller, larger = sorted((run.size, self.runs[-1].size))
        if larger > _SIZE_RATIO * smaller or abs(below) > _BASELINE_SLACK * larger:
            return False
        start, end = (along + place for place in _extent(run))
        gap = max(start - self.end, self.start - end)
        if gap > _WIDEST_GAP * larger or gap < -1.5 * larger:
            return False
        self.runs.append(run)
        self.start, self.end = min(self.start, start), max(self.end, end)
        return True


def paragraphs(runs: Sequence[Run]) -> list[list[Line]]:
    """`runs` are painted one after another, with nothing else between."""
    found: list[list[Line]] = []
    owners: dict[int, int] = {}  # each painting's paragraph
    for line in _lines(runs):
        shared = [owners[painting] for painting in line.paintings if painting in owners]
        if shared:  # a painting cannot be cut
            first = min(shared)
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
        near = [line for line in lines[: -_LINES_TRIED - 1 : -1] if _is_level(line.first, run)]
        if any(line.take_as_copy(run) for line in near):
            continue
        if not (near and near[0] is lines[-1] and lines[-1].take(run)):
            lines.append(Line([run], *_extent(run)))
    return lines


def _extent(run: Run) -> tuple[float, float]:
    starts, ends = [glyph.start for glyph in run.glyphs], [glyph.end for glyph in run.glyphs]
    return min(starts, default=0), max(ends, default=0)


def _is_parallel(one: Run, other: Run) -> bool:
    return abs(math.remainder(one.angle - other.angle, math.tau)) < _SAME_ANGLE


def _is_level(one: Run, other: Run) -> bool:
    return _is_parallel(one, other) and abs(one.place_of(other.origin)[1]) < one.size + other.size


def _is_copy(run: Run, twin: Run) -> bool:
    if run.showing.codes != twin.showing.codes or run.font.name != twin.font.name:
        return False
    along, below = (abs(place) / twin.size for place in twin.place_of(run.origin))
    start, end = _extent(twin)
    reach = min(max((end - start) / twin.size / 2, _COPY_ALONG), _COPY_ACROSS)
    is_same_size = math.isclose(run.size, twin.size, rel_tol=0.02)
    return is_same_size and along < reach and below < _COPY_ACROSS


def _goes_on(lines: list[Line], line: Line) -> bool:
    """Whether it is plainly the paragraph's next: in its style, at its leading and in line."""
    last, size = lines[-1], line.main.size
    if not _is_parallel(last.first, line.first):
        return False
    if not math.isclose(last.main.size, size, rel_tol=0.02) or not _styles(last) & _styles(line):
        return False
    leading = _leading(last, line)
    if not _LEADINGS[0] <= leading / size <= _LEADINGS[1]:
        return False
    if len(lines) > 1 and not math.isclose(leading, _leading(lines[-2], last), rel_tol=0.08):
        return False
    shift = last.first.place_of(line.first.origin)[0]
    left, right = line.start + shift - last.start, line.end + shift - last.end
    return min(abs(left), abs(right), abs(left + right) / 2) <= _ALIGNED * size


def _leading(upper: Line, lower: Line) -> float:
    return upper.main.place_of(lower.main.origin)[1]


def _styles(line: Line) -> set[tuple[object, ...]]:
    return {(run.font.name, run.color) for run in line.runs if run.glyphs}
