"""Step 2: a photo becomes an `Analysis`, once, at a fixed small scale."""

import cv2
import numpy as np

from everysize.analyse import backdrop
from everysize.analyse.cutout.borders import cut_cells
from everysize.analyse.cutout.choice import cut_out, has_transparency
from everysize.analyse.subject import find_subject, on_grid
from everysize.model.analysis import GRID, Analysis
from everysize.model.design import Photo
from everysize.read.picture import Picture, flattened

_CELL = 4  # pixels of the working copy, each way, in a cell
_CUT_COST = 3 * GRID  # sides are costed by their mean, and one cell of a cord must tell


def analyse(picture: Picture, photo: Photo, map: str, model: str | None = None) -> Analysis:
    matte, declined = cut_out(picture, photo.cutout, photo.mask, model)
    preview = picture.cut_out(matte).preview()
    rgb = flattened(preview)
    is_cutout = bool(matte) or has_transparency(preview)
    alpha = on_grid(preview[..., 3]) / np.float32(255) if is_cutout else None
    subject = find_subject(rgb, None if alpha is None else preview[..., 3], photo, map, model)

    square = cv2.resize(rgb, (GRID * _CELL, GRID * _CELL))
    half = cv2.resize(square, (2 * GRID, 2 * GRID))
    colors = cv2.resize(half, (GRID, GRID))
    if alpha is not None:  # its own colours, not those of its edge mixed with white
        colors = cv2.cvtColor(on_grid(preview), cv2.COLOR_mRGBA2RGBA)[..., :3].copy()
    cell = np.ones((_CELL, _CELL), np.uint8)
    lightest, darkest = (
        cv2.resize(
            extreme(square, cell, anchor=(0, 0)), (GRID, GRID), interpolation=cv2.INTER_NEAREST
        )
        for extreme in (cv2.dilate, cv2.erode)
    )
    body = subject.mask if subject.parts else np.zeros_like(subject.mask)
    ground = backdrop.without_subject(colors, body)
    stands_out = backdrop.difference(colors, ground) if alpha is None else 255 * alpha
    busyness, roughness = backdrop.textures(
        half, stands_out, body if alpha is None else np.ones_like(body)
    )
    if not subject.parts:
        subject = backdrop.with_interest(subject, busyness)
    if matte:
        edges = np.where(cut_cells(preview[..., 3], GRID), np.float32(_CUT_COST), np.float32(0))
    else:
        edges = backdrop.edge_costs(ground, roughness, body, stands_out)
    plainness = backdrop.plainness(roughness, body)
    if subject.fringe is not None:
        loose_ends = plainness * backdrop.loose_ends(subject.fringe, body, lightest, darkest)
        busyness, edges = backdrop.with_loose_ends(busyness, edges, loose_ends)
    return Analysis(
        picture.width,
        picture.height,
        subject,
        colors,
        lightest,
        darkest,
        busyness,
        backdrop.extended(ground),
        edges,
        alpha,
        plainness,
        picture.is_vector or (not subject.parts and float(busyness.max()) < 0.12),
        matte,
        declined,
    )
