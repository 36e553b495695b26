"""Whose each pixel is, which words come apart cleanly, and the cuts that part them."""

from dataclasses import dataclass

import cv2
import numpy as np

from everysize.layout.master.copy.windows import MARGIN, TIGHT
from everysize.masters.lettering.ink import FAINTEST, Ink
from everysize.masters.lettering.masks import dilated, distances_from, eroded
from everysize.masters.lettering.words import FoundLine
from everysize.model.geometry import Box
from everysize.model.master_lettering import MOST_CORNERS

_MOST_TOUCHING = 0.1  # ems along which the soft edges of two words' letters may meet
_LEAST_RIM_LEFT = 0.55  # of an outline's width, where a cut passes through two that have merged
_VISIBLE_EDGE = 36  # alpha
_STEEPEST_FADE = 900  # alpha over one em


@dataclass
class CutWord:
    """In the ink's pixels."""

    text: str
    line: int
    box: Box
    polygon: np.ndarray | None = None  # of shape (corners, 2), clockwise


@dataclass
class Cuts:
    words: list[CutWord]  # in reading order
    tied: set[int]  # the lines that cannot be parted from the next
    glow: float  # how far faint ink reaches past the solid


def cut_apart(ink: Ink, lines: list[FoundLine]) -> Cuts:
    """Words are numbered from 1 in reading order, and 0 is nobody."""
    texts = ["", *(word.text for line in lines for word in line.words)]
    line_of = [-1, *(number for number, line in enumerate(lines) for _ in line.words)]
    em = min(line.em for line in lines)
    letters, tied = _letter_owners(ink, lines)
    solid = _solid_owners(ink, letters)
    cells, distances = _nearest(solid)
    glow = 0.0
    if ink.has_glow:
        glow = float(np.percentile(distances[ink.alpha >= FAINTEST], 99.5))

    boxes = _boxes(solid, letters, ink.rules, len(texts))
    joined: set[int] = set()  # the words that cannot be parted from the next
    for first, second in _unclean_pairs(ink, cells, distances, boxes, em):
        if line_of[first] == line_of[second]:
            joined.update(range(first, second))
        else:
            tied.update(range(line_of[first], line_of[second]))

    words: list[CutWord] = []
    renumbered = np.zeros(len(texts), np.int32)
    for number in range(1, len(texts)):
        line = line_of[number]
        is_in_block = line in tied or line - 1 in tied
        if number - 1 in joined or (is_in_block and line_of[number - 1] == line):
            words[-1].text += texts[number]
            words[-1].box = Box.around([words[-1].box, boxes[number]])
        else:
            words.append(CutWord(texts[number], line, boxes[number]))
        renumbered[number] = len(words)

    margin = max(MARGIN * em, glow)
    for number, word in enumerate(words, start=1):
        reach = word.box.grown(TIGHT * ink.density + 0.5)
        near = (other for other in words if other is not word and other.box.overlaps(reach))
        if any(_can_part(word.line, other.line, tied) for other in near):
            area = word.box.grown(margin).touched_pixels().within(Box(0, 0, *cells.shape[::-1]))
            is_own = renumbered[cells[area.slices]] == number
            word.polygon = _polygon(is_own, ink, area, em) + np.array(area[:2])
    return Cuts(words, tied, glow)


def _can_part(line: int, other: int, tied: set[int]) -> bool:
    """Two words of those lines."""
    return line == other or not tied.issuperset(range(min(line, other), max(line, other)))


def _letter_owners(ink: Ink, lines: list[FoundLine]) -> tuple[np.ndarray, set[int]]:
    """Each letter pixel's word, and the lines whose letters run into those of the next."""
    shapes = ink.shapes
    owners = np.zeros(shapes.count, np.int32)
    tied = set()
    number = 0
    for at, line in enumerate(lines):
        for word in line.words:
            number += 1
            # A dot or an accent may be nearer to another line, so those wait.
            is_body = shapes.bottoms[word.shapes] > line.ink.baseline - 0.6 * line.em
            owners[word.shapes[is_body] if is_body.any() else word.shapes] = number
        if at and line.ink.top < lines[at - 1].ink.baseline - 0.25 * lines[at - 1].em:
            tied.add(at - 1)
        if at + 1 < len(lines):
            below = lines[at + 1]
            if line.ink.bottom > below.ink.baseline - 0.25 * below.em:
                tied.add(at)
    if not owners[1:].all():
        nearest, _ = _nearest(owners[shapes.labels])
        for shape in np.flatnonzero(owners == 0)[1:]:
            across = shapes.lefts[shape] + shapes.widths[shape] // 2
            owners[shape] = nearest[int(shapes.middles[shape]), across]
    return owners[shapes.labels], tied


def _solid_owners(ink: Ink, letters: np.ndarray) -> np.ndarray:
    """A solid shape goes to the one word whose letters it holds, or else is shared out."""
    if np.array_equal(ink.solid, ink.letters):
        return letters
    solids = ink.solids
    labels, owners = solids.labels[ink.letters], letters[ink.letters]
    lowest = np.full(solids.count, owners.max() + 1, np.int32)
    highest = np.zeros(solids.count, np.int32)
    np.minimum.at(lowest, labels, owners)
    np.maximum.at(highest, labels, owners)
    sole = np.where(lowest == highest, highest, 0)[solids.labels]
    nearest, _ = _nearest(letters)
    return np.where(ink.solid, np.where(sole > 0, sole, nearest), 0)


def _nearest(owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each pixel, the owner of the nearest pixel that has one, and how far off that is."""
    is_free = owners == 0
    distances, labels = cv2.distanceTransformWithLabels(
        is_free.view(np.uint8), cv2.DIST_L2, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.append(0, owners[~is_free]).astype(np.int32)[labels], distances


def _boxes(solid: np.ndarray, letters: np.ndarray, rules: np.ndarray, count: int) -> list[Box]:
    """Around each word. An underline that goes on past it does not make it wider."""

    def extents(owners: np.ndarray, axis: int) -> tuple[np.ndarray, np.ndarray]:
        places = np.nonzero(owners)
        numbers = owners[places]
        lowest, highest = np.full(count, max(owners.shape)), np.zeros(count, int)
        np.minimum.at(lowest, numbers, places[axis])
        np.maximum.at(highest, numbers, places[axis] + 1)
        return lowest, highest

    tops, bottoms = extents(solid, 0)
    lefts, rights = extents(letters if rules.any() else solid, 1)
    return [
        Box.between(*map(int, edges)) for edges in zip(lefts, tops, rights, bottoms, strict=True)
    ]


def _unclean_pairs(
    ink: Ink, cells: np.ndarray, distances: np.ndarray, boxes: list[Box], em: float
) -> list[tuple[int, int]]:
    """The words between which a cut would show, each pair in reading order."""
    rows, columns = np.nonzero(
        (cells[:-1, :-1] != cells[1:, :-1]) | (cells[:-1, :-1] != cells[:-1, 1:])
    )
    here, below, beside = cells[rows, columns], cells[rows + 1, columns], cells[rows, columns + 1]
    there = np.where(below != here, below, beside)
    pairs = np.minimum(here, there) * len(boxes) + np.maximum(here, there)
    alphas = ink.alpha[rows, columns].astype(float)
    half_gaps = np.minimum(
        distances[rows, columns],
        np.minimum(distances[rows + 1, columns], distances[rows, columns + 1]),
    )
    is_on_ink = ink.solid[rows, columns] & (
        np.where(below != here, ink.solid[rows + 1, columns], ink.solid[rows, columns + 1])
    )
    is_harm = is_on_ink & ~ink.rules[rows, columns]
    if ink.rim:
        depths = distances_from(ink.letters)
        is_harm &= depths[rows, columns] < _LEAST_RIM_LEFT * np.median(depths[ink.edge])

    unclean = []
    for pair in np.unique(pairs[alphas > _VISIBLE_EDGE / 2]):
        first, second = divmod(int(pair), len(boxes))
        is_between = pairs == pair
        harm = np.count_nonzero(is_harm & is_between)
        if ink.has_glow:
            gap = _gap(boxes[first], boxes[second])
            strongest = max(_VISIBLE_EDGE, _STEEPEST_FADE * gap / em)
            is_clear = half_gaps > 0.5 * ink.density
            harm += np.count_nonzero(is_between & is_clear & (alphas > strongest)) // 3
        if harm > _MOST_TOUCHING * em:
            unclean.append((first, second))
    return unclean


def _gap(one: Box, other: Box) -> float:
    return max(one.x - other.right, other.x - one.right, one.y - other.bottom, other.y - one.bottom)


def _polygon(is_own: np.ndarray, ink: Ink, area: Box, em: float) -> np.ndarray:
    """The simplest outline of a word's cell that keeps all of its ink, and takes no other."""
    cell = is_own.view(np.uint8)
    contours, _ = cv2.findContours(cell, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline = max(contours, key=cv2.contourArea)
    is_seen = ink.solid[area.slices] if ink.has_glow else ink.alpha[area.slices] > 3 * FAINTEST
    # Where two words touch, no cut is exact.
    must_keep = is_seen & eroded(is_own)
    must_leave = is_seen & ~dilated(is_own)
    tolerance, simplest = 0.2 * em, outline
    while tolerance > 0.4:
        corners = cv2.approxPolyDP(outline, tolerance, closed=True)
        if len(corners) > MOST_CORNERS:
            break
        simplest = corners
        inside = cv2.fillPoly(np.zeros_like(cell), [corners], 1).view(bool)
        if not (must_keep & ~eroded(inside)).any() and not (must_leave & inside).any():
            break
        tolerance *= 0.6
    points = simplest.reshape(-1, 2)[:MOST_CORNERS] + 0.5
    return points if cv2.contourArea(simplest, oriented=True) > 0 else points[::-1]
