"""What is wrong with a view, term by term. About 1 is a flaw that a designer would point at."""

import math

import numpy as np

from everysize.layout.measure import Cover, faults, shares
from everysize.layout.ruler import Ruler
from everysize.layout.terrain import Terrain
from everysize.layout.views import SHARP, Views, floats, sharp_scale
from everysize.model.geometry import Box

Terms = dict[str, np.ndarray]
FAULT = 8.0  # more than any sum of mere flaws, so a fault is chosen only when all views have one
VISIBLE_JOIN = 3.6
SOFT = 1.6  # the enlargement from which softness shows at a glance
OVERLAY, EXTENDED, FADE, PANEL = range(4)  # as in `Composition`
RULED_OUT = 1e6


def outline_terms(
    views: Views, emptiness: np.ndarray, allowed: list[bool], terrain: Terrain, ruler: Ruler
) -> tuple[Terms, np.ndarray]:
    """The terms that are quick to find, and each view's composition."""
    window = views.on_photo(views.bounds)
    gaps = np.concatenate([-window[:2], window[2:] - 1]) > 1e-3
    spans = np.minimum(window[2:], 1) - np.maximum(window[:2], 0)
    absent = 1 - (spans * views.size).prod(0) / np.float32(ruler.canvas.area)

    # Beside a plain backdrop, a second plain colour looks like a mistake.
    is_cutout, second_colour = terrain.analysis.alpha is not None, 1.3 * terrain.analysis.plainness
    is_scenery = not terrain.subject.parts and terrain.analysis.plainness < 0.5
    costs = [
        np.zeros_like(absent),
        (0.35 + 0.5 * absent + is_scenery) * (not is_cutout),
        fade(views, gaps, absent, terrain, ruler) + second_colour,
        0.5 + 3 * absent + second_colour + FAULT * is_cutout,
    ]
    costs = [
        cost if is_allowed else cost + RULED_OUT
        for cost, is_allowed in zip(costs, allowed, strict=True)
    ]
    # Where the photo falls short of the canvas, the gap is filled in the cheaper of two ways.
    joins = join(gaps, terrain.edge_costs(window), terrain.analysis.plainness)
    short = np.where(costs[FADE] < costs[EXTENDED] + joins, FADE, EXTENDED)
    kind = np.where(views.is_panel, PANEL, short * gaps.any(0))

    scale = views.size[0] / np.float32(terrain.size[0])
    terms = {
        "composition": kind.choose(costs)
        + np.float32(RULED_OUT) * ((spans * views.size).min(0) < 4),
        "join": joins * (kind == EXTENDED),
        "empty space": emptiness * floats([0.15, 0.15, 0.8, 1.2]).take(kind),
        "softness": softness(scale / np.float32(sharp_scale(terrain, ruler))),
    }
    if terrain.subject.parts:
        terms["subject size"] = subject_size(scale / np.float32(ideal_scale(terrain, ruler)))
        terms["off centre"] = views.drift * (0.5 + 2 * views.drift)
        if terrain.hedge:
            terms["no margin for error"] = 6 * (1 - shares((terrain.hedge,), window)[0])
        terms["crowded"] = crowded(views, terrain)
        terms["tight crop"] = tight_crop(window, terrain)
        if ruler.safe != ruler.canvas:
            safe = views.on_photo(floats(ruler.safe.edges)[:, None].repeat(len(kind), 1))
            terms["under the controls"] = 1.5 * (1 - shares((terrain.core,), safe)[0])
    elif not terrain.needs.snug:  # a stage with nothing on it but a plain ground is empty
        bare = (views.stage[2:] - views.stage[:2]).prod(0) * views.faces_copy.any(0)
        terms["empty space"] += bare * np.float32(
            1.5 * terrain.analysis.plainness / ruler.safe.area
        )
    if terrain.subject.avoid:
        terms["avoided"] = FAULT * np.minimum(3 * shares(terrain.subject.avoid, window).max(0), 1)
    return terms, kind


def cover_terms(seen: Cover, kind: np.ndarray, terrain: Terrain) -> Terms:
    """The terms that need the tables. None is negative, which lets the search skip most views."""
    subject = terrain.subject
    lost = np.maximum(1 - seen.shown, 0)
    bare = np.where(
        kind == FADE, np.float32(0.25), np.float32(1)
    )  # a fade hides most of what is there
    pale = (
        1 if terrain.palette.is_dark else 1.6
    )  # a white veil looks like fog, a dark one like shade
    terms = {
        "scrim": bare * pale * seen.veil * (2 * seen.veil + 0.35 + 1.5 * (kind == EXTENDED)),
        "busy behind text": bare * pale * 3.2 * seen.busyness * (1 - 0.7 * seen.veil),
        "logo ground": 1.5 * np.sqrt(bare) * np.maximum(seen.logo_lost, 0),
    }
    covered = np.maximum(seen.covered, 0)
    if not subject.parts:
        return terms | {"interest lost": 1.5 * lost + 0.6 * covered}
    may_lose_body = terrain.may_lose_body
    terms["subject lost"] = lost * 0.7 if may_lose_body else np.minimum(30 * lost, 2 + 8 * lost)
    terms["subject covered"] = covered * (3 if may_lose_body else 22)
    terms["subject covered"] += seen.perched * (0.6 if may_lose_body else 6)
    if len(seen.framed):
        cut = np.minimum(seen.framed, 1 - seen.framed)
        terms["heads"] = (10 * np.maximum(cut, 0) + 20 * seen.hidden).sum(0) + 5 * (
            seen.framed < 0.5
        ).mean(0)
    found = faults(seen, terrain)
    terms["faults"] = FAULT * (sum(found[:2]) + 1.5 * sum(found[2:4]) + 4 * found.keep_lost)
    return terms


def fade(
    views: Views, gaps: np.ndarray, absent: np.ndarray, terrain: Terrain, ruler: Ruler
) -> np.ndarray:
    """The photo may dissolve into the ground towards the copy, given room to do it gently."""
    room = floats(terrain.margins)[:, None] * np.concatenate([views.size, views.size])
    abrupt = (np.maximum(1 - room / np.float32(ruler.fade), 0) * gaps).max(0)
    misplaced = (
        (gaps & ~views.faces_copy).any(0) | (abrupt > 0.6) | (terrain.analysis.alpha is not None)
    )
    # Fading into a colour unlike its own looks like fog, and a clean panel is then better.
    fog = (floats(terrain.fog)[:, None] * gaps).max(0)
    return 0.45 + 2.6 * absent + 1.6 * abrupt + 6 * fog + np.float32(RULED_OUT) * misplaced


def join(gaps: np.ndarray, edge_costs: np.ndarray, plainness: float) -> np.ndarray:
    """A smooth extension beside a textured scene shows, however well it is joined."""
    cost = (3.6 + 4 * (1 - plainness)) * (edge_costs * gaps).sum(0)
    return cost + np.float32(1.5 * FAULT) * (cost > VISIBLE_JOIN)


def softness(enlargement: np.ndarray) -> np.ndarray:
    excess = np.log(np.maximum(enlargement, 1))
    return excess * (2.5 + 1.5 * excess) + np.float32(0.5 * FAULT) * (enlargement > SOFT / SHARP)


def subject_size(share: np.ndarray) -> np.ndarray:
    """A little under the ideal is nearly free, and buys a margin; past that it soon tells."""
    short = np.maximum(-np.log(share), 0)
    cost = short * (0.6 + 2.5 * short) + 18 * np.maximum(short - 0.14, 0)
    return np.minimum(cost, 3.5 + 0.25 * cost)  # seldom worse than a fault


def tight_crop(window: np.ndarray, terrain: Terrain) -> np.ndarray:
    """For cutting into the air around the subject, or around a portrait's heads and shoulders."""
    close, loose = 1 - shares((terrain.core, terrain.usual), window)
    # With or without a face, a subject's top is missed most.
    crown = 1 - shares((terrain.core._replace(height=0.3 * terrain.core.height),), window)[0]
    return np.minimum(4 * close, 2.5) + 2.5 * crown + 1.5 * loose * terrain.subject.is_portrait


def crowded(views: Views, terrain: Terrain) -> np.ndarray:
    """For reaching out of the stage towards the copy, even where nothing is quite covered."""
    towards_copy = np.where(views.faces_copy, views.stage, floats([[-1e6], [-1e6], [1e6], [1e6]]))
    return (
        np.minimum(5 * (1 - shares((terrain.core,), views.on_photo(towards_copy))[0]), 2)
        * ~views.is_panel
    )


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
                terrain.most_zoom * max(w / photo_width, h / photo_height),
            )
            for w, h in rooms
        )

    scale = fitting(terrain.targets[0])
    if terrain.subject.is_portrait:  # a face must be large enough to meet the eye
        legible = (
            0.26 * math.sqrt(width * height) / (terrain.subject.heads[0].height * photo_height)
        )
        scale = max(scale, min(legible, fitting(terrain.targets[1])))
    fills = min(max(w / photo_width, h / photo_height) for w, h in rooms)
    return min(scale, max(sharp_scale(terrain, ruler), fills))
