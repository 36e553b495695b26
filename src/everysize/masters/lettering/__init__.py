"""A master's copy, read into a `Lettering`."""

from collections.abc import Sequence

import cv2
import numpy as np

from everysize.masters.pieces import Master, Piece
from everysize.model.geometry import Box
from everysize.model.master_lettering import Lettering


def looks_like_lettering(pixels: np.ndarray) -> float:
    """From 0 to 1, for premultiplied RGBA of one thing."""
    ink = (pixels[..., 3] > 127).astype(np.uint8)
    count, _ = cv2.connectedComponents(ink)
    return 0.7 if count > 4 and 0.08 < ink.mean() < 0.6 else 0


def read_lettering(
    master: Master, pieces: Sequence[Piece], box: Box, folder_name: str
) -> tuple[Lettering, dict[str, bytes]]:
    texts = [piece.text for piece in pieces if piece.text]
    size = max((text.size for text in texts), default=box.height)
    return Lettering(reads="\n".join(text.words for text in texts), size=round(size, 1)), {}
