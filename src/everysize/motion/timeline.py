"""A layout's timeline: any messages in turn, then the copy, while the picture eases back."""

import math
from dataclasses import replace

from msgspec.structs import replace as with_fields

from everysize import limits
from everysize.advice.sentences import dotted
from everysize.advice.tables import governing_table
from everysize.errors import SizeError
from everysize.export.pictures import Pictures, picture_of
from everysize.model.advice import Assignment, Notice
from everysize.model.design import Motion
from everysize.model.geometry import Box
from everysize.model.layout import Layout
from everysize.model.placement import Placement
from everysize.model.scene import ImageLayer, Scene, Timeline, outer_box, texts
from everysize.model.timeline import AT_REST, SLOWING, Key, Pose, Track
from everysize.motion import parts
from everysize.motion.messages import left_out_words, message_room
from everysize.motion.presets import Entrance, Preset, preset_named
from everysize.motion.typesetting import Message, Typesetter
from everysize.text.segments import is_mostly_leftward

# Seconds. They are quarters, so that a GIF's few frames fall on them.
_QUARTER = 0.25
_USUAL, _FIRST_ENTRANCE, _LONGEST_BUILD, _LAST_HOLD, _EXIT = 6, 0.25, 2.5, 2, 0.25
_TO_NOTICE, _PER_CHARACTER = 1, 0.05  # for which a message holds
_MOST_HURRIED = 0.6  # of a message's own time
_MOST_OFFSET = 0.08  # of the canvas's side, which in a strip is less than a preset asks
_EYE_LEVEL = 0.35  # of a picture's height: it is zoomed about this, which spares heads
_PRODUCT_SHARE = 0.6  # of a photo's zoom, for a cut-out, which has no frame to hide behind


def animated(typesetter: Typesetter, motion: Motion, pictures: Pictures) -> Layout:
    """The typesetter's layout with a timeline. Raises `SizeError` if that breaks a rule."""
    layout, placement = typesetter.layout, typesetter.placement
    design = typesetter.designs.placed(typesetter.variant, placement)
    scene, preset = layout.scene, preset_named(motion.preset)
    is_leftward = is_mostly_leftward(" ".join(texts(scene.layers)))
    entering = parts.entrants(scene, design, is_leftward)
    wanted = list(motion.messages or ())
    if motion.messages is None and "strip" in placement.shapes:
        wanted = left_out_words(layout, design)
    room = message_room(scene, entering, design)
    messages = typesetter.messages(wanted, room) if room else []
    unsaid = [words for words in wanted if all(words != each.words for each in messages)]

    most = min(motion.seconds or math.inf, _longest(placement))
    interval = min(preset.interval, _LONGEST_BUILD / max(len(entering), 1))
    ending = _FIRST_ENTRANCE + interval * len(entering) + _LAST_HOLD
    if motion.messages is None and (len(messages) < 2 or _needed(messages, ending) > most):
        messages = []  # nobody asked for them, and they would be hurried or say nothing new
    needed = _needed(messages, ending)
    seconds = motion.seconds or min(max(needed, _USUAL, placement.min_video_seconds or 0), most)
    _check_length(seconds, needed if messages else 0, placement)

    mover = _Mover(scene, preset, is_leftward, pace=min(seconds / needed, 1))
    tracks = [
        _picture_track(index, layer, preset, seconds, pictures)
        for index, layer in parts.pictures(scene, design)
    ]
    time = _FIRST_ENTRANCE
    for number, message in enumerate(messages):
        length = _length(message)
        box = outer_box(message.layer)
        tracks.append(mover.passing(len(scene.layers) + number, box, time, time + length))
        time += length
    for entrant in entering:
        tracks += mover.entering(entrant, time)
        time += interval
    timeline = Timeline(
        seconds=seconds,
        plays=int(min(motion.plays, (placement.max_seconds or math.inf) / seconds)),
        tracks=tuple(tracks),
        messages=tuple(with_fields(each.layer, id="", role="message") for each in messages),
    )
    warnings = tuple(_unsaid(words, typesetter) for words in unsaid) if motion.messages else ()
    scene = with_fields(scene, timeline=timeline if tracks else None)
    return replace(layout, scene=scene, warnings=layout.warnings + warnings)


class _Mover:
    def __init__(self, scene: Scene, preset: Preset, is_leftward: bool, pace: float) -> None:
        """All times are multiplied by `pace`."""
        self._scene, self._preset, self._is_leftward, self._pace = scene, preset, is_leftward, pace

    def entering(self, entrant: parts.Entrant, time: float) -> list[Track]:
        keys = self._keys(self._preset.plates if entrant.has_plate else self._preset.copy, time)
        return [Track(layer=each, origin=entrant.box.centre, keys=keys) for each in entrant.layers]

    def passing(self, layer: int, box: Box, start: float, end: float) -> Track:
        leaving = Key(self._pace * (end - _EXIT), AT_REST), Key(self._pace * end, Pose(opacity=0))
        return Track(
            layer=layer, origin=box.centre, keys=self._keys(self._preset.copy, start) + leaving
        )

    def _keys(self, entrance: Entrance, time: float) -> tuple[Key, ...]:
        width, height = self._scene.width, self._scene.height
        unit, start = math.sqrt(width * height), entrance.start
        dx = max(start.dx * unit, -_MOST_OFFSET * width)
        dy = min(start.dy * unit, _MOST_OFFSET * height)
        start = start._replace(dx=-dx if self._is_leftward else dx, dy=dy)
        end = time + entrance.seconds
        return Key(self._pace * time, start, entrance.ease), Key(self._pace * end, AT_REST)


def _picture_track(
    index: int, layer: ImageLayer, preset: Preset, seconds: float, pictures: Pictures
) -> Track:
    """It starts close and ends as the still, so it needs nothing from outside the still's crop."""
    is_opaque = picture_of(layer, pictures).preview().shape[2] == 3
    has_window = bool(is_opaque or layer.clip or layer.mask)
    zoom = 1 + (preset.picture_zoom - 1) * (1 if has_window else _PRODUCT_SHARE)
    return Track(
        layer=index,
        origin=(layer.box.centre[0], layer.box.y + _EYE_LEVEL * layer.box.height),
        keys=(Key(0, Pose(zoom=zoom), SLOWING), Key(seconds - _LAST_HOLD / 4, AT_REST)),
        is_picture=True,
        has_window=has_window,
    )


def _length(message: Message) -> float:
    return (
        _QUARTER * math.ceil((_TO_NOTICE + _PER_CHARACTER * len(message.words)) / _QUARTER) + _EXIT
    )


def _needed(messages: list[Message], ending: float) -> float:
    return math.ceil(sum(map(_length, messages)) + ending)


def _longest(placement: Placement) -> float:
    return min(placement.max_seconds or math.inf, limits.ANIMATION_SECONDS)


def _check_length(seconds: float, needed: float, placement: Placement) -> None:
    """`needed` is what its messages would take with no hurry."""
    if (most := _longest(placement)) < limits.SHORTEST_ANIMATION:
        problem = f"It may move for {most:g} s, and an animation needs {limits.SHORTEST_ANIMATION}."
        remedy = "Raise the placement's `max_seconds`, or make this size a still."
        raise SizeError(Notice("too-long", problem, remedy=remedy))
    if placement.max_seconds and seconds > placement.max_seconds:
        problem = f"It would move for {seconds:g} s, and the limit is {placement.max_seconds:g}."
        remedy = f"Set `animate.seconds` to {placement.max_seconds:g} or less."
        raise SizeError(Notice("too-long", problem, remedy=remedy))
    if seconds < _MOST_HURRIED * needed:
        problem = f"Its messages need about {needed:g} s to be read, and it has {seconds:g}."
        remedy = "Give fewer or shorter `animate.messages`"
        if needed <= _longest(placement):
            remedy += f", or set `animate.seconds = {needed:g}`"
        raise SizeError(Notice("too-fast", problem, remedy=remedy + "."))


def _unsaid(words: str, typesetter: Typesetter) -> Notice:
    designs, variant, placement = typesetter.designs, typesetter.variant, typesetter.placement
    change = (Assignment(("animate", "messages"), (words,)),)
    table = dotted(governing_table(designs, variant, placement, placement.name, change))
    return Notice(
        "message-left-out",
        f'There is no room for the message "{words}".',
        remedy=f"Shorten it, or give this size its own `animate.messages` under [{table}].",
    )
