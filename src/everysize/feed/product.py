"""A row's photo in its template's slot: the product trimmed of its margins, and whole."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from everysize.model.analysis import REACH, Analysis
from everysize.model.color import Color
from everysize.model.design import Design, Notice
from everysize.model.geometry import Box
from everysize.model.layout import Layout, Scrim, Window
from everysize.read.picture import Picture, flattened

_AIR = 0.07  # on each side of the product, as a share of the stage's shorter side
_SOFT = 1.6  # the enlargement from which softness shows at a glance
_NOISE = 6  # levels that JPEG adds to a flat ground
_BUSY_EDGE = 0.45  # of `Analysis.edges`: a backdrop would not pass for more of such a photo
_CUT_BY_EDGE = 0.15  # the share of an edge that a product runs off


class _Outline(NamedTuple):
    box: Box | None  # of the product, as fractions of the photo
    cut: list[bool]  # whether it runs off the left, top, right and bottom
    ground: Color | None = None  # the one flat colour that it stands on


class Product:
    def __init__(self, picture: Picture, analysis: Analysis, design: Design) -> None:
        self._analysis, self._crop = analysis, design.crop
        scene = design.scene
        is_stated = design.crop or scene.focus or scene.keep or scene.mask
        trimmed = None if is_stated else _trimmed(picture.preview(), analysis.alpha is not None)
        self._outline = trimmed or _found(analysis)

    def shown_in(self, layout: Layout, stage: Box) -> Layout:
        """`layout` has a stand-in in its slot. `stage` is the part that nothing covers."""
        assert layout.photo
        slot, analysis, outline = layout.photo.box, self._analysis, self._outline
        photo = self._placed(slot, stage.within(slot))
        zoom = photo.width / analysis.width
        window, ground, backdrop = _window(photo, slot, analysis), outline.ground, None
        short = [own != end for own, end in zip(window.box.edges, slot.edges, strict=True)]
        product = outline.box and _on(photo, outline.box)
        is_cutout = analysis.alpha is not None
        if any(short) and not ground and not is_cutout and self._extends(short):
            backdrop = _on(photo, Box(0, 0, 1, 1).grown(REACH))
        if product and (ground or backdrop):
            window = window._replace(feather=_feather(window.box, product, short))
        panels = _panels(layout, slot) if backdrop or (ground and any(short)) else ()
        scrims = tuple(Scrim(panel, 0.01, layout.ground, 1) for panel in panels)
        warnings = tuple(notice for notice in layout.warnings if notice.code != "photo-enlarged")
        if zoom > _SOFT * 1.001 and not analysis.is_vector:
            message = (
                f"The photo is enlarged {zoom:.1f} times and will look soft. Use a larger one."
            )
            warnings += (Notice("photo-enlarged", message),)
        return replace(
            layout,
            ground=ground if ground and any(short) else layout.ground,
            photo=window,
            backdrop=backdrop,
            scrims=scrims,
            warnings=warnings,
            subject=product,
            heads=tuple(_on(photo, head) for head in analysis.subject.heads),
        )

    def _extends(self, short: list[bool]) -> bool:
        return bool(self._analysis.edges.mean(1)[short].max() < _BUSY_EDGE)

    def _placed(self, slot: Box, stage: Box) -> Box:
        """Where the whole photo lies on the canvas."""
        analysis, (box, cut, ground) = self._analysis, self._outline
        size = analysis.width, analysis.height
        fills = max(slot.width / size[0], slot.height / size[1])
        if self._crop or not box:
            target = (self._crop or Box(0, 0, 1, 1)).scaled(*size)
            zoom = max(slot.width / target.width, slot.height / target.height)
            across, down = (
                _covering(slot.centre[n] - zoom * target.centre[n], zoom * size[n], slot, n)
                for n in (0, 1)
            )
            return Box(across, down, zoom * size[0], zoom * size[1])
        target, air = box.scaled(*size), _AIR * min(stage.width, stage.height)
        zoom, snug = (
            min((stage.width - 2 * a) / target.width, (stage.height - 2 * a) / target.height)
            for a in (air, 0)
        )
        if not analysis.is_vector:
            zoom = min(zoom, max(_SOFT, fills))
        floats = ground or analysis.alpha is not None
        if not floats and zoom < fills <= snug:
            zoom = fills  # less air is better than a gap
        corner = []
        for n in (0, 1):
            length, near, far = zoom * size[n], zoom * target.edges[n], zoom * target.edges[n + 2]
            start = stage.centre[n] - (near + far) / 2
            if cut[n] != cut[n + 2]:  # what the photo cuts must not end in mid-air
                start = slot.edges[n] if cut[n] else slot.edges[n + 2] - length
            if not floats and length >= slot[n + 2] - 0.01:
                start = _covering(start, length, slot, n)
            elif not floats:
                start = min(max(start, slot.edges[n]), slot.edges[n + 2] - length)
            corner.append(min(max(start, stage.edges[n] - near), stage.edges[n + 2] - far))
        return Box(corner[0], corner[1], zoom * size[0], zoom * size[1])


def _covering(start: float, length: float, slot: Box, axis: int) -> float:
    return min(max(start, slot.edges[axis + 2] - length), slot.edges[axis])


def _on(photo: Box, fractions: Box) -> Box:
    return fractions.scaled(photo.width, photo.height).moved(photo.x, photo.y)


def _window(photo: Box, slot: Box, analysis: Analysis) -> Window:
    box = photo.within(slot).snapped()
    box = box._replace(width=max(box.width, 1), height=max(box.height, 1)).within(slot)
    # Rounding may have left the box a fraction of a pixel larger than the photo.
    shrink = min(
        analysis.width / photo.width, analysis.width / box.width, analysis.height / box.height
    )
    width, height = box.width * shrink, box.height * shrink
    x = max(min((box.x - photo.x) * shrink, analysis.width - width), 0)
    y = max(min((box.y - photo.y) * shrink, analysis.height - height), 0)
    return Window(Box(x, y, width, height), box)


def _feather(window: Box, product: Box, short: list[bool]) -> tuple[int, int, int, int]:
    """A fade on each side that ends within the slot, as wide as stays clear of the product."""
    margins = np.subtract(product.edges, window.edges) * (1, 1, -1, -1)
    left, top, right, bottom = (margins.clip(0) * 0.8 * short).astype(int).tolist()
    return left, top, right, bottom


def _panels(layout: Layout, slot: Box) -> Iterator[Box]:
    width, height = layout.width, layout.height
    around = (
        Box(0, 0, width, slot.y),
        Box.between(0, slot.bottom, width, height),
        Box(0, slot.y, slot.x, slot.height),
        Box.between(slot.right, slot.y, width, slot.bottom),
    )
    return (box for box in around if box.area)


def _found(analysis: Analysis) -> _Outline:
    subject = analysis.subject
    box = subject.box and Box.around([subject.box, *subject.heads])
    body = (subject.mask > 0.4) & bool(box)
    return _Outline(box, [bool(edge.any()) for edge in _edges(body)])


def _trimmed(pixels: np.ndarray, is_cutout: bool) -> _Outline | None:
    """Everything but a clear or flat ground, which is surer than any guess at the subject."""
    ground = None
    if is_cutout:
        ink = pixels[..., 3] > 2 * _NOISE
    else:
        rgb = flattened(pixels)
        rim = np.concatenate(_edges(rgb))
        ground = Color(*np.median(rim, axis=0).astype(int).tolist())
        flat = (np.abs(rim - np.array(ground)).max(1) <= _NOISE / 2).mean()
        if flat < (0.55 if min(ground) > 240 else 0.97):  # on white, it may touch the edges
            return None
        low, high = (tuple(level + by for level in ground) for by in (-_NOISE, _NOISE))
        ink = cv2.inRange(rgb, low, high) == 0
    rows, columns = ink.shape
    found = Box(*cv2.boundingRect(ink.view(np.uint8)))
    if not found.area:
        return None
    touched = [float(edge.mean()) for edge in _edges(ink)]
    # A product that is cropped tightly touches opposite edges, and runs off neither.
    cut = [touched[n] > _CUT_BY_EDGE and not touched[(n + 2) % 4] for n in range(4)]
    return _Outline(found.scaled(1 / columns, 1 / rows), cut, ground)


def _edges(grid: np.ndarray) -> list[np.ndarray]:
    return [grid[:, 0], grid[0], grid[:, -1], grid[-1]]
