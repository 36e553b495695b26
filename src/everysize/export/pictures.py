"""How an exporter gets at the pictures that a scene names."""

from collections.abc import Callable

from everysize.model.geometry import Box
from everysize.model.scene import ImageLayer
from everysize.read.picture import Picture

Pictures = Callable[[str], Picture]  # from an image layer's `file`
_ROUNDING = 0.5  # px: a source that passes its picture's edge by less is meant to end there


def picture_of(layer: ImageLayer, pictures: Pictures) -> Picture:
    picture = pictures(layer.file).cut_out(layer.matte)
    whole = Box(0, 0, picture.width, picture.height)
    return picture if whole.grown(_ROUNDING).holds(layer.source) else picture.surrounded()
