"""The thesis's optimiser (4.4, 4.5) and its baselines (5.3.2). In the placement's pixels."""

from typing import NamedTuple

import numpy as np

from everysize.errors import SizeError
from everysize.layout.arrange.arrangement import ALIGNMENTS, CENTRE, Arrangement, PlacedBlock
from everysize.layout.context import Choice, Context
from everysize.layout.measure.blocks import BlockFitter
from everysize.layout.measure.selections import Selection, selections
from everysize.layout.photo.treatments.overlay import Overlay
from everysize.layout.photo.views import Views
from everysize.layout.score.coverage import BlockBoxes, coverage
from everysize.layout.thesis import objective
from everysize.layout.thesis.carved import Carved
from everysize.layout.thesis.master import Master, headline_middle, text_block
from everysize.model.advice import Notice
from everysize.model.design import TextElement
from everysize.model.geometry import Box

# The constants that the thesis leaves open. docs/how-it-works.md lists them.
K_SMALLEST, K_LARGEST = 0.9, 0.6  # Eq. 4.13
RHO = 0.15  # how far the text may move, as a share of the canvas
_SIZES, _POSITIONS = 4, 5

_SAME_SHAPE = 0.999  # the gamma from which the canvas has the master's shape
_SHRINK_STEP = 0.93
_SMALLEST_TYPE = 3  # px: below this, nothing is left to warn about
_LOGO_ROOM = 0.6  # of the canvas, each way
_LOGO_GAP = 3  # px from the copy
_LOGO_ON_SUBJECT_COST = 10  # beside a logo that is lost on its ground
_SHRUNK = Notice("text-shrunk", "The copy was shrunk to fit.")


class _Winner(NamedTuple):
    text: int  # an index into the text's candidates
    offset: tuple[float, float]  # of the window, as shares of its range across and down
    score: dict[str, float]


def thesis_choice(method: str, master: Master, context: Context) -> Choice:
    """Zeta and gamma are the thesis's: the scale that fills the canvas, and the share it shows."""
    (width, height), canvas = context.photo.analysis.size, context.canvas.box
    selection = selections(context.prepared, context.canvas.placement)[0]
    zeta = max(canvas.width / width, canvas.height / height)
    shown = canvas.width / (zeta * width), canvas.height / (zeta * height)
    gamma, master_size = min(shown), master.size * height * zeta
    sizes, rho = [gamma * master_size], 0.0
    if method == "aar":
        ks = np.linspace(K_SMALLEST, K_LARGEST, _SIZES)
        sizes = ((1 - ks * (1 - gamma)) * master_size).tolist()
        rho = RHO if gamma < _SAME_SHAPE else 0
    texts = [
        placed
        for size in dict.fromkeys(sizes)
        for placed in _text_places(master, selection, size, rho, context)
    ]

    winner = _best_window(method, master, texts, shown, canvas)
    photo = Box(0, 0, zeta * width, zeta * height)
    across, down = winner.offset
    photo = photo.moved(
        across * (canvas.width - photo.width), down * (canvas.height - photo.height)
    )
    if method == "seam":
        photo = canvas

    blocks = tuple(texts[winner.text : winner.text + 1])  # none, if there is no copy
    is_shrunk = bool(blocks) and blocks[0].block.headline_size < 0.99 * min(sizes)
    blocks += _logo(selection, blocks, photo, context)
    # There is no area for the subject. This line brings shades from the nearer of top and foot.
    middle = canvas._replace(y=canvas.height / 2, height=0)
    return Choice(
        Arrangement("master", selection, blocks, middle, _alignment(selection)),
        Carved() if method == "seam" else Overlay(),
        whole_photo=photo,
        photo_area=canvas,
        score=winner.score,
        notices=(_SHRUNK,) if is_shrunk else (),
    )


def _best_window(
    method: str, master: Master, texts: list[PlacedBlock], shown: tuple[float, float], canvas: Box
) -> _Winner:
    """`shown` is the share of the photo's width and height that the canvas holds."""
    if method not in ("aar", "saliency-sum"):
        return _Winner(0, (0.5, 0.5), {})
    all_rows, all_columns = master.importance.shape
    columns, rows = max(round(shown[0] * all_columns), 1), max(round(shown[1] * all_rows), 1)
    if method == "saliency-sum":
        sums = objective.window_sums(np.ones((1, rows, columns)), master.importance)
        return _lowest({"content": 1 - sums / max(sums.max(), 1e-12)})
    to_cells = columns / canvas.width, rows / canvas.height
    boxes = [[box.scaled(*to_cells) for box in _line_boxes(placed)] for placed in texts] or [[]]
    weights = objective.text_weights(boxes, rows, columns)
    return _lowest(objective.terms(weights, master.importance, master.relevance))


def _lowest(terms: dict[str, np.ndarray]) -> _Winner:
    """Eq. 4.12. Each term is (text candidates, offsets down, offsets across)."""
    total = np.sum(list(terms.values()), axis=0)
    ys, xs = (np.linspace(0, 1, n) if n > 1 else np.array([0.5]) for n in total.shape[1:])
    off_centre = 1e-9 * np.add.outer(abs(ys - 0.5), abs(xs - 0.5))  # settles ties
    text, row, column = best = np.unravel_index((total + off_centre).argmin(), total.shape)
    score = {name: float(values[best]) for name, values in terms.items()}
    return _Winner(int(text), (float(xs[column]), float(ys[row])), score)


def _text_places(
    master: Master, selection: Selection, size: float, rho: float, context: Context
) -> list[PlacedBlock]:
    """The block near its place on the master, shrunk if it would leave the canvas."""
    safe, wrap = context.canvas.safe, context.prepared.design.wrap
    room, limit = safe.grown(-context.canvas.margin), master.line_length(safe.width)
    block = text_block(selection.elements, size, limit, wrap)
    while block and (block.width > room.width or block.height > room.height):
        size *= _SHRINK_STEP
        if size < _SMALLEST_TYPE:
            raise SizeError(Notice("no-room", "The copy does not fit as one block."))
        block = text_block(selection.elements, size, limit, wrap)
    if block is None:
        return []
    steps_down = np.linspace(-rho / 2, rho / 2, _POSITIONS)
    steps_across = np.zeros(1) if master.is_centred else steps_down[::2]
    xs = safe.x + (master.at[0] + steps_across) * safe.width - block.width / 2
    ys = safe.y + (master.at[1] + steps_down) * safe.height - headline_middle(block)
    return [
        PlacedBlock(block, x, y)
        for x in np.unique(xs.clip(room.x, room.right - block.width)).tolist()
        for y in np.unique(ys.clip(room.y, room.bottom - block.height)).tolist()
    ]


def _line_boxes(placed: PlacedBlock) -> list[Box]:
    """Each line of text, and each plate or image, taken to be centred."""
    boxes = []
    for measured, top in placed.block.members:
        widths = [measured.width]
        if measured.setting and not measured.prepared.plate:
            widths = [line.ink.width * measured.size for line in measured.setting.lines]
        height = measured.height / len(widths)
        for number, width in enumerate(widths):
            x, y = placed.box.centre[0] - width / 2, placed.y + top + number * height
            boxes.append(Box(x, y, width, height))
    return boxes


def _alignment(selection: Selection) -> float:
    headline = selection.with_role("headline")
    if headline and isinstance(headline.element, TextElement) and headline.element.align:
        return ALIGNMENTS[headline.element.align]
    return CENTRE


def _logo(
    selection: Selection, copy: tuple[PlacedBlock, ...], photo: Box, context: Context
) -> tuple[PlacedBlock, ...]:
    """The logo, if there is one, in the corner that is free of copy and hides least."""
    prepared, canvas = selection.with_role("logo"), context.canvas
    if prepared is None:
        return ()
    room, fitter = canvas.safe.grown(-canvas.margin), BlockFitter(selection, canvas, context.sizes)
    logo = fitter.single(prepared, _LOGO_ROOM * room.width, _LOGO_ROOM * room.height)
    logo = logo or fitter.single(prepared, room.width, room.height)
    lines = [box.grown(_LOGO_GAP) for placed in copy for box in _line_boxes(placed)]
    free = []
    if logo:
        for vertical, y in (("bottom", room.bottom - logo.height), ("top", room.y)):
            for side, x in (("right", room.right - logo.width), ("left", room.x)):
                placed = PlacedBlock(logo, x, y)
                is_allowed = prepared.element.corner in (None, f"{vertical}-{side}")
                if is_allowed and not any(map(placed.box.overlaps, lines)):
                    free.append(placed)
    if not free:
        raise SizeError(Notice("no-room", "The copy leaves no corner for the logo."))

    def cost(placed: PlacedBlock) -> float:
        blocks = BlockBoxes.of([(*copy, placed)])
        seen = coverage(Views.single(photo, canvas.box), blocks, context.photo)
        hidden = seen.covered[0] + seen.regions_covered.sum()
        return float(_LOGO_ON_SUBJECT_COST * hidden + seen.logo_loss[0])

    return (min(free, key=cost),)
