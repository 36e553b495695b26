"""The paper's figures for any photo, and a film of the carving."""

import io

import cv2
import numpy as np
from PIL import Image

from everysize.read.picture import flattened
from everysize.seams.carver import Carver, Size
from everysize.seams.finder import Field, Finder
from everysize.seams.sheet import Sheet

REMOVED, DOUBLED = (0, 64, 255), (255, 128, 0)
FRAMES, FILM_SIDE = 48, 640


def seams_drawn(carver: Carver, size: Size) -> np.ndarray:
    """The photo, with what goes in blue and what is doubled in orange."""
    photo = flattened(carver.source.pixels).copy()
    uses = np.bincount(carver.sheet(size).origin.ravel(), minlength=carver.source.origin.size)
    uses = uses.reshape(photo.shape[:2])
    photo[uses == 0], photo[uses > 1] = REMOVED, DOUBLED
    return photo


def energy_drawn(carver: Carver) -> np.ndarray:
    """The energy alone, in grey, with its top half a percent as white."""
    field = carver.field(carver.source)
    values = Finder(Field(field.grey, field.importance), carver.energy).energy.now
    return _levels(values / max(np.percentile(values, 99.5), 1))


def cost_drawn(carver: Carver, size: Size) -> np.ndarray:
    """The energy's cumulative map (Eq. 5) from blue to red, with its best seam in white.

    It runs across if only the height changes, and otherwise down.
    """
    is_turned = size[0] == carver.size[0] and size[1] != carver.size[1]
    field = carver.field(carver.source.facing(is_turned))
    finder = Finder(Field(field.grey, field.importance), carver.energy)
    levels = _levels(finder.cost.now / max(finder.cost.now.max(), 1))
    picture = cv2.cvtColor(cv2.applyColorMap(levels, cv2.COLORMAP_JET), cv2.COLOR_BGR2RGB)
    line = np.column_stack([finder.best().columns, np.arange(len(levels))]).astype(np.int32)
    cv2.polylines(picture, [line], False, (255, 255, 255), max(max(levels.shape) // 400, 1))
    return cv2.transpose(picture) if is_turned else picture


def film(carver: Carver, size: Size, format: str) -> bytes:
    """A looping GIF or WebP of the photo on its way to `size`."""
    passes = [(order, sheet.width) for order, sheet in carver.passes(size)]
    stride = sum(abs(width - order.sheet.width) for order, width in passes) / FRAMES
    stage = max(carver.size[0], size[0]), max(carver.size[1], size[1])
    frames = [_frame(carver.source, stage)]
    for order, width in passes:
        steps = int(np.ceil(abs(width - order.sheet.width) / max(stride, 1)))
        widths = np.linspace(order.sheet.width, width, steps + 1)[1:].round()
        frames += [_frame(order.at(int(between)), stage) for between in widths]
    pauses = [900 if frame in (0, len(frames) - 1) else 60 for frame in range(len(frames))]
    file = io.BytesIO()
    frames[0].save(file, format, save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return file.getvalue()


def _frame(sheet: Sheet, stage: Size) -> Image.Image:
    zoom = min(FILM_SIDE / max(stage), 1)
    inner, outer = ([max(round(side * zoom), 1) for side in size] for size in (sheet.size, stage))
    pixels = cv2.resize(sheet.facing(False).pixels, inner, interpolation=cv2.INTER_AREA)
    frame = Image.new("RGB", (outer[0], outer[1]), "white")
    frame.paste(Image.fromarray(flattened(pixels)))
    return frame


def _levels(shares: np.ndarray) -> np.ndarray:
    return (shares.clip(0, 1) * 255).round().astype(np.uint8)
