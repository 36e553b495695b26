"""Lettering for artwork that is new, or that has only now been called copy."""

from collections.abc import Callable, Sequence
from dataclasses import replace as with_fields
from functools import partial

import cv2
import numpy as np
from msgspec.structs import replace

from everysize.layout.master.copy.style import own_spans
from everysize.maps import words as reader
from everysize.masters.corrections.artwork import SavedArtwork, measuring_density
from everysize.masters.corrections.draft import Draft
from everysize.masters.corrections.records import former_lettering
from everysize.masters.layers import with_font_paths
from everysize.masters.lettering import looks_like_lettering, read_lettering
from everysize.masters.pieces import Piece, Text
from everysize.model.ad import MasterLayer
from everysize.model.color import Color
from everysize.model.design import Span
from everysize.model.geometry import Box, Matrix
from everysize.model.master_lettering import Lettering
from everysize.read.ad_file import FONT_SUFFIXES, beside
from everysize.read.picture import flattened

_LIKE_WORDS = 0.3  # less than an import asks, since a person has said that it is copy
_SURELY_READ = 0.9  # a chance
_LINE_MARGIN = 0.2  # of a line's height: the reader expects some room round it


def text_of(draft: Draft, master: str, lettering: Lettering | None) -> Text | None:
    """Its words, as a reader of the designer's file would give them. None for outlines."""
    if not lettering or not lettering.reads.strip():
        return None
    lettering = with_font_paths(lettering, _font_files(draft, [lettering]))
    color = Color.from_hex(lettering.color)
    return Text(
        spans=tuple(with_fields(span, color=span.color or color) for span in own_spans(lettering)),
        size=lettering.size,
        rotation=lettering.rotation,
        tracking=lettering.tracking,
        is_guess=draft.masters[master].flat,
    )


def lettering_of(
    draft: Draft, artwork: SavedArtwork, pieces: Sequence[Piece], box: Box, was: list[Lettering]
) -> Lettering:
    """Of pieces that were cut or joined from the copy that `was`, whose main one comes first."""
    lettering, _ = read_lettering(artwork, pieces, box, "fonts")
    as_typed = {whole: typed for typed, whole in _font_files(draft, was).items()}
    lettering, main = with_font_paths(lettering, as_typed), was[0]
    if not main.font or lettering.font != main.font:
        return lettering
    # The designer's file stated these, which is surer than measuring them again.
    return replace(
        lettering,
        kind=main.kind,
        outline=main.outline,
        shadow=main.shadow,
        gradient=main.gradient,
    )


def _font_files(draft: Draft, letterings: list[Lettering]) -> dict[str, str]:
    """The whole path of each font that they name by its file."""
    fonts = [each.font for each in letterings] + [r.font for each in letterings for r in each.runs]
    files = (font for font in fonts if font and font.lower().endswith(FONT_SUFFIXES))
    return {font: str(beside(draft.folder, font)) for font in files}


def as_copy(draft: Draft, master: str, layer: MasterLayer) -> MasterLayer:
    """With the lettering that it once had, or else one that is measured from its pixels.

    Artwork that has no words gets none, since it would be cut up in order to wrap.
    """
    lettering = former_lettering(draft, layer) or _measured(SavedArtwork(draft, master), layer)
    if lettering is None:
        return layer
    return replace(layer, lettering=lettering, color=lettering.color, cut=())


def _measured(artwork: SavedArtwork, layer: MasterLayer) -> Lettering | None:
    """With its words, if those can be read."""
    piece, box = artwork.piece(layer), Box(*layer.box)
    if lettering := _of_piece(artwork, partial(artwork.piece, layer), box):
        return lettering
    # Something else is stuck to the words, so they give only a style, and it is never cut.
    if not (area := _area_of_words(artwork.draw([piece], box, measuring_density(box)), box)):
        return None
    lettering = _of_piece(artwork, partial(artwork.part_of, piece, area, [area]), area)
    return lettering and replace(lettering, lines=(), artwork=None)


def _of_piece(
    artwork: SavedArtwork, piece_with: Callable[[Text | None], Piece], box: Box
) -> Lettering | None:
    """None if it is nothing like words."""
    piece = piece_with(None)
    pixels = artwork.draw([piece], box, measuring_density(box))
    if looks_like_lettering(pixels) < _LIKE_WORDS:
        return None
    lettering, _ = read_lettering(artwork, [piece], box, "fonts")
    if words := _read(pixels, box, lettering):
        text = Text(spans=(Span(words),), size=lettering.size, is_guess=True)
        lettering, _ = read_lettering(artwork, [piece_with(text)], box, "fonts")
    return lettering


def _area_of_words(pixels: np.ndarray, box: Box) -> Box | None:
    """Round the lines that are surely read in `pixels`, which show `box`."""
    rgb, to_rgb = _for_the_reader(pixels, box)
    readings = (reader.read(rgb, line) for line in reader.find_lines(rgb))
    lines = [each.line.box for each in readings if each.sureness >= _SURELY_READ]
    if not lines:
        return None
    area = to_rgb.inverse().around(Box.around(lines)).moved(box.x, box.y).snapped().within(box)
    return area if area.area else None


def _read(pixels: np.ndarray, box: Box, lettering: Lettering) -> str:
    """Empty unless every line is level and surely read."""
    if lettering.rotation:
        return ""
    (rgb, to_rgb), readings = _for_the_reader(pixels, box), []
    for line in [line.box for line in lettering.lines] or [Box(0, 0, *box[2:])]:
        area = to_rgb.around(line.grown(_LINE_MARGIN * line.height))
        readings.append(reader.read(rgb, reader.Line(area.centre, area.width, area.height, 0)))
        if readings[-1].sureness < _SURELY_READ:
            return ""
    return "\n".join(reading.text for reading in readings)


def _for_the_reader(pixels: np.ndarray, box: Box) -> tuple[np.ndarray, Matrix]:
    """On a ground that they show on, with a margin; and where places within `box` lie there."""
    is_light = pixels[..., :3].mean() > pixels[..., 3].mean() / 2  # they are premultiplied
    margin = round(_LINE_MARGIN * len(pixels))
    padded = cv2.copyMakeBorder(pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    to_rgb = Matrix.between(Box(0, 0, *box[2:]), Box(margin, margin, *pixels.shape[1::-1]))
    return flattened(padded, 0 if is_light else 255), to_rgb
