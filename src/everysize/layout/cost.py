"""What is wrong with a view, term by term. About 1 is a flaw that a designer would point at."""

import math

import numpy as np

from everysize.layout.measure import Cover, faults, shares
from everysize.layout.ruler import Ruler
from everysize.layout.terrain import Terrain
from everysize.layout.views import MOST_ZOOM, Views, sharp_scale
from everysize.model.geometry import Box

Terms = dict[str, np.ndarray]
FAULT = 8.0  # more than any sum of mere flaws, so a fault is chosen only when all views have one
_PANEL, _EXTENDED = 1.15, 0.2


def outline_terms(
    views: Views, emptiness: np.ndarray, terrain: Terrain, ruler: Ruler
) -> tuple[Terms, np.ndarray]:
    """The terms that are quick to find, and which views extend the backdrop."""
    window = views.on_photo(views.bounds)
    gaps = np.concatenate([-window[:2], window[2:] - 1]) > 1e-3
    extends = gaps.any(0)
    inside = np.minimum(np.maximum(window, 0), 1)
    spans = (inside[2:] - inside[:2]) * views.size
    absent = 1 - spans[0] * spans[1] / np.float32(ruler.canvas.area)
    scale = views.size[0] / np.float32(terrain.size[0])
    terms = {
        "composition": composition(views.is_panel, extends, absent, terrain),
        "join": join(gaps, terrain.edge_costs(window)),
        "empty space": emptiness * np.where(views.is_panel, np.float32(1.2), np.float32(0.15)),
        "softness": softness(scale / np.float32(sharp_scale(terrain, ruler))),
    }
    if terrain.subject.parts:
        terms["subject size"] = subject_size(scale / np.float32(ideal_scale(terrain, ruler)))
        terms["off centre"] = views.drift * (0.5 + 2 * views.drift)
        terms["tight crop"] = tight_crop(window, terrain)
    if terrain.subject.avoid:
        terms["avoided"] = FAULT * np.minimum(3 * shares(terrain.subject.avoid, window).max(0), 1)
    return terms, extends


def cover_terms(seen: Cover, terrain: Terrain) -> Terms:
    """The terms that need the tables. None is negative, which lets the search skip most views."""
    subject = terrain.subject
    lost = np.maximum(1 - seen.shown, 0)
    terms = {
        "scrim": 2.0 * seen.veil * seen.veil + 0.25 * seen.veil,
        "busy behind text": 2.0 * seen.busyness * (1 - 0.7 * seen.veil),
        "logo ground": 1.3 * np.maximum(seen.logo_lost, 0),
    }
    covered = np.maximum(seen.covered, 0)
    if not subject.parts:
        return terms | {"interest lost": 1.5 * lost + 0.6 * covered}
    may_lose_body = subject.heads or subject.keep
    terms["subject lost"] = (
        lost * (0.7 if may_lose_body else 30)
        if may_lose_body
        else np.minimum(30 * lost, 2 + 8 * lost)
    )
    terms["subject covered"] = covered * (5 if may_lose_body else 22)
    if len(seen.framed):
        cut = np.minimum(seen.framed, 1 - seen.framed)
        terms["heads"] = (10 * np.maximum(cut, 0) + 20 * seen.hidden).sum(0) + 5 * (
            seen.framed < 0.5
        ).mean(0)
    found = faults(seen, terrain)
    terms["faults"] = FAULT * (sum(found[:2]) + 1.5 * sum(found[2:4]) + 4 * found.keep_lost)
    return terms


def composition(
    is_panel: np.ndarray, extends: np.ndarray, absent: np.ndarray, terrain: Terrain
) -> np.ndarray:
    """An overlay is most like the master; and the more of the canvas the photo has, the better."""
    if terrain.analysis.alpha is not None:
        return is_panel * np.float32(FAULT)  # a cut-out's slot would be the panel's own colour
    return np.where(is_panel, _PANEL + 1.1 * absent, extends * (_EXTENDED + 0.6 * absent))


def join(gaps: np.ndarray, edge_costs: np.ndarray) -> np.ndarray:
    return 4.5 * (edge_costs * gaps).sum(0)


def softness(enlargement: np.ndarray) -> np.ndarray:
    return 2.5 * np.log(np.maximum(enlargement, 1))


def subject_size(share: np.ndarray) -> np.ndarray:
    short = np.maximum(-np.log(share), 0)
    return 1.2 * short + 2.5 * short * short + 9 * np.maximum(short - 0.36, 0)


def tight_crop(window: np.ndarray, terrain: Terrain) -> np.ndarray:
    """For cutting into the air around the subject, or around a portrait's heads."""
    subject = terrain.subject
    target = terrain.targets[-1 if subject.heads or subject.keep else 0]
    return np.minimum(5 * (1 - shares((target,), window)[0]), 2.5)


def ideal_scale(terrain: Terrain, ruler: Ruler) -> float:
    """The scale at which the subject fills the room that it could fairly expect."""
    (_, _, width, height), (photo_width, photo_height) = ruler.safe, terrain.size
    share = min(max(0.58 - 0.12 * (ruler.ratio - 1.5), 0.34), 0.58)
    rooms = [(share * width, height)] * (ruler.ratio > 0.9) + [(width, 0.58 * height)] * (
        ruler.ratio < 1.55
    )

    def fitting(target: Box) -> float:
        return max(
            min(
                w / (target.width * photo_width),
                h / (target.height * photo_height),
                MOST_ZOOM * max(w / photo_width, h / photo_height),
            )
            for w, h in rooms
        )

    scale = fitting(terrain.targets[0])
    if heads := terrain.subject.heads:  # a face must be large enough to meet the eye
        legible = 0.26 * math.sqrt(width * height) / (heads[0].height * photo_height)
        scale = max(scale, min(legible, fitting(terrain.targets[1])))
    fills = min(max(w / photo_width, h / photo_height) for w, h in rooms)
    return min(scale, max(sharp_scale(terrain, ruler), fills))
