"""What lies under any box of the photo and its backdrop, for one ad's colours and logo."""

from dataclasses import replace

import cv2
import numpy as np

from everysize.layout.brief import Brief
from everysize.layout.frame import Needs
from everysize.layout.palette import VISIBLE, choose_palette, opacity_needed, visibility
from everysize.model.analysis import GRID, REACH, Analysis
from everysize.model.color import LINEAR, LUMA, Color
from everysize.model.geometry import Box

PAD = round(GRID * REACH)
WORLD = GRID + 2 * PAD  # cells across the photo with its backdrop
_PHOTO = Box(0, 0, 1, 1)
_ZOOM_IN_SCENE, _MOST_ZOOM = 1.3, 2.2
_DOUBT = 2.5  # how much more air a subject gets in a scene, where its outline is less exact
_MOST_HEDGE = 1.1  # times the subject's size
_STRAY = 0.01  # the share of a box's cells that may be worse than the one planned for
_AIR = 0.06  # around a subject, as a share of its mean side


class Terrain:
    def __init__(self, brief: Brief, analysis: Analysis) -> None:
        self._product = brief.full.piece("product")
        if self._product:  # the photo is only its backdrop
            analysis = replace(
                analysis, subject=replace(analysis.subject, parts=(), heads=(), is_portrait=False)
            )
        self.analysis, self.subject = analysis, analysis.subject
        self.palette = palette = choose_palette(brief, analysis)
        self.size = analysis.width, analysis.height
        self.lightest, self.darkest = self._extremes()
        # Each grid with a key that sorts its most extreme cell first.
        self._extreme = {
            True: (self.lightest, -_brightness(self.lightest)),
            False: (self.darkest, _brightness(self.darkest)),
        }
        logo = brief.full.piece("logo")

        tables = np.zeros((WORLD, WORLD, 4), np.float32)
        photo = tables[PAD:-PAD, PAD:-PAD]
        self.mass = max(float(self.subject.mask.sum()), 1e-6)
        photo[..., 0] = self.subject.mask / self.mass
        photo[..., 1] = np.minimum(
            analysis.busyness + self.subject.mask * (0.5 * bool(self.subject.parts)), 1.5
        )
        veil = opacity_needed(self.lightest if palette.is_dark else self.darkest, palette, 4.2)
        tables[..., 2] = veil * veil * veil  # cubed, so that a mean leans towards the worst cell
        self.logo_needs_tab = False
        if logo:
            # Looked up by colour, six levels a channel: there are far fewer colours than cells.
            levels = np.indices((6, 6, 6)).reshape(3, -1).T * 51
            # One version must do for the whole box, so all but the one for this palette count less.
            seen = sorted(
                (visibility(art, np.vstack([levels, palette.ground])) for art in logo.artworks),
                key=lambda row: -row[-1],
            )
            self.logo_needs_tab = bool(seen[0][-1] < VISIBLE)
            hidden = 1 - np.max([row - 0.4 * bool(rank) for rank, row in enumerate(seen)], axis=0)
            hidden *= 0.15 if self.logo_needs_tab else 1  # a panel would need the tab too
            codes = cv2.convertScaleAbs(
                cv2.addWeighted(self.lightest, 0.5, self.darkest, 0.5, 0), alpha=1 / 51
            )
            tables[..., 3] = hidden.astype(np.float32).take(
                cv2.transform(codes, np.array([[36.0, 6, 1]]))
            )
        self._busyness = tables[..., 1].copy()
        self._sums = cv2.integral(tables, sdepth=cv2.CV_32F).reshape(-1, 4)
        self._edge_sums = np.pad(analysis.edges.cumsum(1, np.float32), ((0, 0), (1, 0))).ravel()
        # Of the scale at which the photo just fills a stage. A subject stays in its scene, which
        # also spares what the map missed; a face, or a product on a wall, can come closer.
        is_certain = max(analysis.plainness, self.subject.is_portrait, self.subject.confidence == 1)
        self.most_zoom = _ZOOM_IN_SCENE + (_MOST_ZOOM - _ZOOM_IN_SCENE) * is_certain
        self.targets = self._targets()
        # The least that a view may show.
        self.may_lose_body = self.subject.is_portrait or bool(self.subject.keep)
        self.core = self.targets[-1 if self.may_lose_body else 0]
        self.usual = self.targets[self.subject.is_portrait]  # and what it had better show
        self.hedge = self._hedge()
        self.needs = self._needs()
        # The shares of the photo, left, top, right and bottom, that could fade away unmissed.
        left, top, right, bottom = self.usual.edges
        spare = (left, top, 1 - right, 1 - bottom) if self.subject.parts else (0.3,) * 4
        self.margins = [max(share + 0.03, 0) for share in spare]
        # How far the left, top, right and bottom quarters are from the ground's colour, in 0..1.
        apart, band = cv2.absdiff(analysis.colors, (*palette.ground, 0)), GRID // 4
        sides = (apart[:, :band], apart[:band], apart[:, -band:], apart[-band:])
        self.fog = [max(max(cv2.mean(side)) / 255 - 0.08, 0) for side in sides]

    def sums(self, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Sums of subject, busyness, cubed veil and logo loss, and cell counts, for boxes.

        `edges` is (4, ...): left, top, right and bottom as fractions of the photo.
        """
        cells = (edges * GRID + (PAD + 0.5)).astype(np.int32)
        left, top = np.minimum(np.maximum(cells[:2], 0), WORLD - 1)
        right, bottom = (
            np.maximum(np.minimum(cells[2], WORLD), left + 1),
            np.maximum(np.minimum(cells[3], WORLD), top + 1),
        )
        upper, lower, take = top * (WORLD + 1), bottom * (WORLD + 1), self._sums.take
        sums = (
            take(lower + right, 0)
            - take(lower + left, 0)
            - take(upper + right, 0)
            + take(upper + left, 0)
        )
        return sums, ((right - left) * (bottom - top)).astype(np.float32)

    def edge_costs(self, edges: np.ndarray) -> np.ndarray:
        """(4, n): the mean cost of extending the left, top, right and bottom, where they show."""
        cells = np.minimum(np.maximum(edges * GRID + 0.5, 0), GRID).astype(np.int32)
        rows = np.arange(0, 4 * (GRID + 1), GRID + 1)[:, None]
        first, last = cells[[1, 0, 1, 0]] + rows, cells[[3, 2, 3, 2]] + rows
        return (self._edge_sums.take(last) - self._edge_sums.take(first)) / np.maximum(
            last - first, 1
        ).astype(np.float32)

    def extreme_under(self, box: Box, lightest: bool) -> Color:
        """The lightest or the darkest colour in a box, given in fractions, but for a few glints."""
        cells = _touched(box)
        colors, order = self._extreme[lightest]
        ranks = order[cells].ravel()
        skipped = int(_STRAY * len(ranks))
        found = int(ranks.argpartition(skipped)[skipped] if skipped else ranks.argmin())
        return Color(*colors[cells][divmod(found, cells[1].stop - cells[1].start)].tolist())

    def busyness_under(self, box: Box) -> float:
        return float(cv2.mean(self._busyness[_touched(box)])[0])

    def _extremes(self) -> tuple[np.ndarray, np.ndarray]:
        analysis = self.analysis
        if analysis.alpha is None:
            world = cv2.resize(analysis.backdrop, (WORLD, WORLD))
        else:
            world = np.full((WORLD, WORLD, 3), self.palette.ground, np.uint8)
        lightest, darkest = world, world.copy()
        for grid, own in ((lightest, analysis.lightest), (darkest, analysis.darkest)):
            np.copyto(
                grid[PAD:-PAD, PAD:-PAD],
                own,
                where=True if analysis.alpha is None else analysis.alpha[..., None] > 0.5,
            )
        return lightest, darkest

    def _with_air(self, box: Box, more: float) -> Box:
        width, height = self.size
        air = more * _AIR * (box.width * width * box.height * height) ** 0.5
        grown = box.scaled(width, height).grown(air).scaled(1 / width, 1 / height)
        # There is no air to leave on a side where the photo itself cuts the subject.
        cut = self.analysis.edges.max(1) > 30
        edges = zip(grown.edges, box.edges, _PHOTO.edges, cut, strict=True)
        return Box.between(
            *(end if is_cut and abs(own - end) < 0.02 else far for far, own, end, is_cut in edges)
        )

    def _targets(self) -> list[Box]:
        """What a view may frame: the whole subject first, then ever less of it."""
        subject = self.subject
        if subject.box is None:
            row, column = np.unravel_index(
                cv2.blur(subject.mask, (15, 15)).argmax(), subject.mask.shape
            )
            points = [
                ((column + 0.5) / GRID, (row + 0.5) / GRID),
                (0.5, 0.5),
                (0.25, 0.25),
                (0.75, 0.75),
            ]
            return [Box(float(x) - 0.5, float(y) - 0.5, 1, 1) for x, y in points]
        targets = [Box.around([subject.box, *subject.heads])]
        if subject.keep:
            targets.append(Box.around(subject.keep))
        elif subject.heads:
            heads, first = Box.around(subject.heads), subject.heads[0]
            # Hair and hats reach higher than a face's box says.
            above = (
                subject.mask[Box(heads.x, 0, heads.width, heads.y).scaled(GRID, GRID).slices] > 0.5
            )
            top = max(heads.y - above.any(1).sum() / GRID, heads.y - 0.3 * first.height)
            for side, below in ((0.3, 0.6), (0.04, 0.06)):
                closer = Box.between(
                    heads.x - side * first.width,
                    top,
                    heads.right + side * first.width,
                    heads.bottom + below * first.height,
                )
                targets.append(closer.within(_PHOTO))
        elif len(subject.parts) > 1 and subject.parts[0].area < 0.6 * subject.box.area:
            targets.append(subject.parts[0])
        # On a plain ground there is nothing else to see, and a tight fit shows.
        return [self._with_air(target, 1 + 0.7 * self.analysis.plainness) for target in targets]

    def _hedge(self) -> Box | None:
        """What to show, if there is room, in case the map has missed some of the subject."""
        subject = self.subject
        if self.may_lose_body or not (subject.reach and subject.box) or subject.confidence == 1:
            return None
        doubt = 1 + _DOUBT * (1 - 0.7 * self.analysis.plainness)
        return self._with_air(Box.around([subject.reach, subject.box]), doubt).within(_PHOTO)

    def _needs(self) -> Needs:
        aspect = self.size[0] / self.size[1]
        if not self.subject.parts:
            return Needs(self._product.artworks[0].aspect if self._product else 0, 100, 0.01)
        close = self.core.within(_PHOTO)
        snug = self.usual if self.subject.is_portrait else close
        tallest, widest = snug.within(_PHOTO).height, close.width
        if self.hedge:  # as much of it as leaves the subject large
            tallest = max(tallest, min(self.hedge.height, _MOST_HEDGE * tallest))
            widest = max(widest, min(self.hedge.width, _MOST_HEDGE * widest))
        return Needs(aspect * snug.width / snug.height, aspect / tallest, aspect * widest)


def _brightness(colors: np.ndarray) -> np.ndarray:
    return cv2.transform(cv2.LUT(colors, LINEAR.astype(np.float32)), LUMA[None])


def _touched(box: Box) -> tuple[slice, slice]:
    cells = [int(edge * GRID + PAD) for edge in box.edges]
    left, top, right, bottom = [0 if c < 0 else c if c < WORLD else WORLD - 1 for c in cells]
    return slice(top, bottom + 1), slice(left, right + 1)
