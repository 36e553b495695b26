"""Step 4: a `Layout` becomes pixels. Nothing is decided here."""

from collections.abc import Callable

import cv2
import numpy as np

from everysize.draw import paint
from everysize.draw.background import background
from everysize.draw.glyphs import draw_line
from everysize.model.layout import Layout
from everysize.read.picture import Picture


def draw(
    layout: Layout, photo: Picture, backdrop: np.ndarray, images: Callable[[str], Picture]
) -> np.ndarray:
    canvas = background(layout, photo, backdrop)
    for element in layout.elements:
        if element.plate:
            paint.plate(canvas, element.plate, layout.scale)
        if element.image:
            x, y, width, height = map(round, element.box)
            pixels = images(element.image.path).window(element.image.source, (width, height))
            paint.image(canvas, pixels, x, y)
        for line in element.lines:
            assert element.color
            draw_line(canvas, line, element.size, element.color)
    if layout.border:
        for inset in range(layout.scale):
            far = layout.width - 1 - inset, layout.height - 1 - inset
            cv2.rectangle(canvas, (inset, inset), far, layout.border)
    return canvas
