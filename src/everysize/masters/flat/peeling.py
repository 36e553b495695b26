"""A picture, as things are lifted off it from the front to the back."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from everysize.maps.words import ReadLine
from everysize.masters import smooth
from everysize.masters.flat import filling, masks, mattes
from everysize.masters.flat.overlays import INK, Overlays
from everysize.masters.flat.shadows import shadow_of
from everysize.masters.smooth import highest_channel
from everysize.model.geometry import Box

Kind = Literal["words", "mark", "plate", "outline", "object", "logo"]
CARRIERS = ("plate", "outline")

_USUAL_PIXELS = 450_000  # lengths in pixels are for a picture of at most this size
_RIPPLES, _RING = 2, 4  # px: JPEG's, round an edge; and the ground that is looked at beyond them
_AROUND = 40  # px: where patches come from
_PLAIN, _PLAIN_SHARE = 9, 0.88  # levels from a smooth ground; of the ring
_SURVEYED_SHARE = 0.6  # of the ring, where the whole ground is known to be plain
_SEEN = 22  # levels, or else the share `_SEEN_SHARE` of the ink's own contrast
_FAINT_PATTERN = 60  # levels
_SEEN_SHARE = 0.2
_DARKEST_SHADOW = 0.45  # an alpha: more would be taken for ink
_BLOCK, _SMALL = 7, 20  # px: JPEG's; and the height of a line whose ripples are slight
_SURE, _SPECK = 0.6, 4  # an alpha; px²
_SHADOW = 8  # px
_TRUST_IN_A_FILL = 0.8


@dataclass(eq=False)
class Lifted:
    kind: Kind
    area: Box  # whole pixels
    pixels: np.ndarray  # of `area`: premultiplied RGBA
    lines: list[ReadLine] = field(default_factory=list)
    markness: float = 0  # the chance that it is a logo's
    was_on_plain: bool = True
    is_of_scene: bool = False  # it stood in a photo, and may be only a cloud

    @cached_property
    def ink(self) -> np.ndarray:
        alpha = self.pixels[..., 3]
        return alpha >= max(alpha.max() // 2, 1)

    @cached_property
    def box(self) -> Box:
        """Round its ink."""
        return masks.box_of(self.ink).moved(self.area.x, self.area.y)

    @cached_property
    def color(self) -> list[float]:
        """Its ink's mean."""
        sums = self.pixels[self.ink].sum(0)
        return (255 * sums[:3] / sums[3]).tolist()

    @property
    def is_flat(self) -> bool:
        """In a few colours, as a drawing is and a photo is not."""
        solid = self.pixels[self.pixels[..., 3] >= self.pixels[..., 3].max() - 20]
        counts = np.sort(np.bincount(solid[:, :3] // 32 @ (64, 8, 1)))
        return bool(counts[-4:].sum() > 0.75 * counts.sum())


class Peeling:
    def __init__(self, rgb: np.ndarray, overlays: Overlays) -> None:
        self.original, self.overlays = rgb, overlays
        self.rgb = rgb.astype(np.float32)  # what is left
        self.canvas = masks.whole(rgb)
        self.px = max(math.sqrt(self.canvas.area / _USUAL_PIXELS), 1)  # a usual ad's, in its own
        self.lifted: list[Lifted] = []  # the foremost first
        self.waiting = np.zeros(rgb.shape[:2], bool)  # still to be lifted, so it is no ground
        self.in_lines = np.zeros(rgb.shape[:2], bool)  # in the rectangle of a line of words
        self.subject = np.zeros(rgb.shape[:2], bool)
        self.is_plain = np.zeros(rgb.shape[:2], bool)  # as the survey finds it
        self.screens: list[Box] = []
        self.zones = [self.canvas]  # each is filled in only from itself
        self.changed = np.zeros(rgb.shape[:2], bool)  # where it has been filled in

    def lift(self, kind: Kind, box: Box, guess: np.ndarray, reach: np.ndarray) -> Lifted | None:
        """`guess` is its rough alpha and `reach` as far as it may go. Both fill `box`."""
        area = (
            masks.box_of(reach)
            .moved(box.x, box.y)
            .grown(round(_AROUND * self.px))
            .within(self.canvas)
        )
        guess, reach = masks.moved(guess, box, area), masks.moved(reach, box, area)
        seed = guess > INK
        self.waiting[area.slices] &= ~reach
        if not seed.any():
            return None
        near = masks.box_of(reach).grown(round(_SHADOW * self.px)).within(masks.whole(seed))
        found = self._off_plain(kind, near.moved(*area[:2]), guess[near.slices], reach[near.slices])
        lifted = found or self._off_busy(kind, area, guess, near)
        if not lifted.pixels.any():
            return None
        lifted.markness = float(self.overlays.mark[lifted.area.slices][lifted.ink].mean())
        self.lifted.append(lifted)
        return lifted

    def unlifted(self, lines: list[ReadLine]) -> list[ReadLine]:
        gone = [line for each in self.lifted for line in each.lines]
        return [each for each in lines if each not in gone]

    def _off_plain(
        self, kind: Kind, area: Box, guess: np.ndarray, reach: np.ndarray
    ) -> Lifted | None:
        """On a flat or graded ground, whatever differs from that is the thing itself."""
        rgb, waiting = self.rgb[area.slices], self.waiting[area.slices]
        seed = guess > INK
        ripples = masks.grown(seed | waiting, _RIPPLES * self.px)
        ring = masks.grown(seed, (_RIPPLES + _RING) * self.px) & ~ripples
        if np.count_nonzero(ring) < 20:
            return None
        ground = smooth.fitted(rgb, ring).drawn(rgb.shape)
        apart = smooth.apart(rgb, ground)
        contrast = float(np.percentile(apart[seed], 90))
        is_plain = apart < _PLAIN + 0.02 * contrast
        # What the network missed of it is far from plain, but is within reach.
        if kind != "plate":
            missed = masks.mostly_in(apart > contrast / 3, reach | waiting, 0.9)
            ring &= ~masks.grown(missed, _RIPPLES * self.px)
        least = _PLAIN_SHARE
        if self.is_plain[area.slices][seed].mean() > _PLAIN_SHARE:
            least = _SURVEYED_SHARE  # the rest is JPEG's ripples
            ring &= ~masks.grown(apart > contrast / 3, self.px)  # other things may stand near
        if contrast < _SEEN or not ring.any() or is_plain[ring].mean() < least:
            return None
        if kind == "words":  # a faint pattern that is lighter where they are darker is not theirs
            change = (rgb - ground).sum(2)
            apart[(change * change[seed].mean() < 0) & (apart < _FAINT_PATTERN)] = 0
        seen = (apart > min(_SEEN_SHARE * contrast, 2 * _SEEN)) & ~waiting
        own = seen & reach
        if kind == "plate":
            own = masks.joined_to(own, seed)
        else:  # not a piece of something else, such as the outline of a button
            others = masks.joined_to(seen & ~masks.grown(seed, 1), seen & ~reach)
            own = masks.joined_to(own & ~others, apart > contrast / 3)
        unseen = (guess > _SURE) & ~masks.grown(own, 2)  # as a white stop on a cloud is
        if not own.any() or (kind == "words" and np.count_nonzero(unseen) > _SPECK * self.px**2):
            return None
        rest = masks.grown(seen & ~own | waiting, 1)
        hole = own | masks.grown(own, (_RIPPLES + 1) * self.px) & ~rest
        if kind == "plate":
            pixels = mattes.of_object(rgb, ground, masks.grown(own, 1), masks.grown(own, -1))
        else:
            guess = mattes.guessed(apart, own) * hole
            pixels = mattes.of_ink(rgb, ground, guess, trust=1)
        # JPEG's fainter ripples fill its blocks, and would show the thing's outline.
        hole |= masks.grown(own, _BLOCK) & is_plain & ~rest
        self.fill(area, hole, ground + filling.smoothly(rgb - ground, hole | ~is_plain))
        return Lifted(kind, area, pixels)

    def _off_busy(self, kind: Kind, area: Box, guess: np.ndarray, near: Box) -> Lifted:
        """Here only the network can tell the thing from its ground."""
        rgb, waiting = self.rgb[area.slices], self.waiting[area.slices]
        if kind == "mark":
            guess = np.maximum(guess, _inlays(rgb, guess > INK, self.px))
        seed, shadow = guess > INK, np.zeros_like(guess)
        is_small = min(masks.box_of(seed)[2:]) < _SMALL * self.px
        hole = masks.grown(seed, (_RIPPLES if is_small else _RIPPLES + 1) * self.px)
        if kind == "plate":
            hole |= masks.grown(seed, _SHADOW * self.px) & (
                self.overlays.touched[area.slices] > 0.4
            )
        elif not is_small:
            hidden = hole | masks.grown(waiting, _RIPPLES * self.px)
            # It is undone, and not filled in, so that the photo's detail stays.
            shadow = shadow_of(rgb, guess, hidden, self.px)
            rgb[:] = (rgb / (1 - shadow * ~(seed | waiting))[..., None]).clip(0, 255)
        ink = self.overlays.ink[area.slices] > 0.5
        hole &= ~(waiting | masks.grown(ink & ~masks.joined_to(ink, masks.grown(seed, 2)), 1))
        unusable = hole | masks.grown(waiting, _RIPPLES * self.px)
        is_on_plate = self.overlays.plate[area.slices] > 0.5
        if (
            kind in ("words", "mark")
            and is_on_plate[seed].mean() > 0.5
            and (is_on_plate & ~unusable).any()
        ):
            ground = filling.smoothly(rgb, unusable | ~is_on_plate)
            hole &= is_on_plate | masks.grown(seed, 1)
        else:
            unusable |= masks.grown(is_on_plate, 2) & (kind != "plate")
            ground = rgb.copy()
            for zone in self.zones:
                part = zone.within(area).moved(-area.x, -area.y).slices
                if hole[part].any() and not unusable[part].all():
                    ground[part] = filling.with_texture(rgb[part], hole[part], unusable[part])
        part = near.slices
        if kind == "plate":
            pixels = mattes.unmixed(rgb[part], ground[part], guess[part])
        else:
            pixels = mattes.of_ink(rgb[part], ground[part], guess[part], _TRUST_IN_A_FILL)
            under = shadow[part].clip(0, _DARKEST_SHADOW) * (255 - pixels[..., 3])
            pixels[..., 3] += under.astype(np.uint8)
        self.fill(area, hole, ground)
        return Lifted(kind, near.moved(*area[:2]), pixels, was_on_plain=False)

    def fill(self, area: Box, hole: np.ndarray, ground: np.ndarray) -> None:
        np.copyto(self.rgb[area.slices], ground.clip(0, 255), where=hole[..., None])
        self.changed[area.slices] |= hole


def _inlays(rgb: np.ndarray, mark: np.ndarray, px: float) -> np.ndarray:
    """What a mark encloses, if that is of no colour that is round it, and so is not a hole."""
    whole = masks.without_holes(mark)
    around = masks.grown(whole, (_RIPPLES + _RING) * px) & ~masks.grown(whole, _RIPPLES * px)
    if not around.any():
        return around
    least, most = np.percentile(rgb[around], (5, 95), axis=0)
    is_other = highest_channel(np.abs(rgb - rgb.clip(least, most))) > 2 * _SEEN
    return masks.grown(masks.mostly_in(whole & ~mark, is_other, _PLAIN_SHARE), 1)
