"""Reads PSD and PSB files. psd-tools parses them, and the rest is done here.

parsing        psd-tools, spared the text settings that are not needed
document       the parsed file, and its channels as arrays
settings       Photoshop's descriptors as dictionaries
colors         any colour mode and depth as sRGB
layers         the visible layers as a tree, each with its:
               contents, smart_objects, paths, paints, masks, effects and adjustments

grid           where an array's pixels lie in the document
coats          effects as paint
blending       the blend modes
compositor     layers laid one over another

parts          the tree cut into parts that can move by themselves
stack          one part drawn alone, or as it looks over others
drawn          each visible part, drawn once
corrections    those drawings mended from the picture that Photoshop saved

names          the designer's names for parts
lettering      a part's `Text`
files          parts as a file
master         one canvas or artboard
"""

from pathlib import Path
from typing import Any

from psd_tools.constants import Tag

from everysize.masters import limits
from everysize.masters.pieces import Master
from everysize.masters.psd.contents import Fill, Flattened
from everysize.masters.psd.document import Document, reading
from everysize.masters.psd.layers import Layer, read_layers
from everysize.masters.psd.master import PhotoshopMaster
from everysize.masters.psd.paints import Solid
from everysize.masters.psd.settings import settings_of
from everysize.model.color import BLACK, WHITE
from everysize.model.geometry import Box
from everysize.read.files import read_bytes

_ARTBOARD_TAGS = Tag.ARTBOARD_DATA3, Tag.ARTBOARD_DATA2, Tag.ARTBOARD_DATA1


def open_masters(path: Path) -> list[Master]:
    """One for each visible artboard, or else one for the whole canvas."""
    with reading(str(path)):
        document = Document(read_bytes(path, "Photoshop file", limits.FILE_BYTES), str(path))
        _check_layers(document)
        boards = [layer for layer in document.psd if layer.kind == "artboard" and layer.visible]
        limits.check_pages(document.name, len(boards), "visible artboards")
        if not boards:
            return [_whole_canvas(document)]
        return [_artboard(board, document, is_named=len(boards) > 1) for board in boards]


def _whole_canvas(document: Document) -> Master:
    limits.check_size(document.name, document.box.width, document.box.height)
    if len(document.psd):
        layers = read_layers(document.psd, document.box, document)
    else:
        layers = [Layer(content=Flattened(document))]
    return PhotoshopMaster("", document.box, layers, document)


def _artboard(board: Any, document: Document, is_named: bool) -> Master:
    frame = Box.between(*board.bbox)
    if min(frame.width, frame.height) < 1:
        raise ValueError("an artboard has no size")
    limits.check_size(f"the artboard {board.name!r} in {document.name}", frame.width, frame.height)
    layers = []
    for source in document.psd:
        if source is board:
            layers += _ground(board, frame, document) + read_layers(board, frame, document)
        elif source.kind != "artboard":  # it belongs to none, and may lie over any
            layers += read_layers([source], frame, document)
    return PhotoshopMaster(board.name if is_named else "", frame, layers, document)


def _ground(board: Any, frame: Box, document: Document) -> list[Layer]:
    blocks = board.tagged_blocks
    settings = next(settings_of(blocks.get_data(tag)) for tag in _ARTBOARD_TAGS if tag in blocks)
    colors = {1: WHITE, 2: BLACK, 4: document.colors.color(settings.get("Clr", {}))}  # 3 is clear
    color = colors.get(settings.get("artboardBackgroundType", 1))
    return [Layer(content=Fill(Solid(color), frame, frame))] if color else []


def _check_layers(document: Document) -> None:
    """Before any is decoded."""
    shown = [layer.low_level for layer in document.psd.descendants() if layer.is_visible()]
    limits.check(document.name, len(shown), limits.PSD_LAYERS, "visible layers")
    document.check_all_pixels(sum(record.width * record.height for record in shown))
