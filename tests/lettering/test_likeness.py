"""Lines of words are told from icons, ornaments and photos."""

import cv2
import numpy as np
import pytest
from lettering.specimens import NAVY, Drawn, turned, typeset

from everysize.export.bounds import bounds_of_all
from everysize.masters.lettering import looks_like_lettering
from everysize.model.color import BLACK, WHITE
from everysize.model.geometry import Box
from everysize.model.paint import Outline, Shadow
from everysize.model.scene import Contour, ShapeLayer

LETTERING = {
    "one word": lambda: typeset("Sale", weight=800),
    "pence": lambda: typeset("79p", weight=800),
    "number": lambda: typeset("50", weight=900),
    "dollars": lambda: typeset("$5"),
    "three capitals": lambda: typeset("OFF", weight=700),
    "paragraph": lambda: typeset(
        "Terms apply to all\norders that are placed\nbefore June", size=13
    ),
    "tracked": lambda: typeset("NEW SEASON", tracking=0.4, weight=300),
    "outlined": lambda: typeset("Big day out", weight=800, outline=Outline(paint=WHITE, width=9)),
    "shadowed": lambda: typeset("Big day", fill=WHITE, shadow=Shadow(color=BLACK, blur=3)),
    "turned": lambda: turned(typeset("Summer sale", weight=700), -25),
    "arabic": lambda: typeset("عروض الصيف", font="Noto Sans Arabic"),
    "devanagari": lambda: typeset("आज ही खरीदें", font="Noto Sans Devanagari"),
    "thai": lambda: typeset("ลดราคาวันนี้", font="Noto Sans Thai"),
}


def painted(paint):
    alpha = np.zeros((60, 300), np.uint8)
    paint(alpha)
    return np.dstack([alpha // 4, alpha // 2, alpha, alpha])


def icons(alpha):
    cv2.circle(alpha, (30, 30), 24, 255, 5)
    cv2.rectangle(alpha, (86, 6), (134, 54), 255, 5)
    cv2.drawMarker(alpha, (190, 30), 255, cv2.MARKER_STAR, 48, 5)
    cv2.drawMarker(alpha, (270, 30), 255, cv2.MARKER_DIAMOND, 48, 5)


def vine(alpha):
    across = np.arange(300)
    stem = np.column_stack([across, 30 + 9 * np.sin(across / 19)]).astype(np.int32)
    cv2.polylines(alpha, [stem], False, 255, 2)
    for number, (x, y) in enumerate(stem[10::23].tolist()):
        side = (-1) ** number
        cv2.ellipse(alpha, (x + 7, y + 11 * side), (12, 3 + number % 3), 55 * side, 0, 360, 255, -1)


def cut_out_photo():
    random = np.random.default_rng(0)
    colors = cv2.resize(random.integers(0, 256, (12, 40, 3), np.uint8), (300, 60))
    alpha = painted(lambda alpha: cv2.ellipse(alpha, (150, 30), (140, 28), 0, 0, 360, 255, -1))
    return np.dstack([colors, alpha[..., 3]]) * (alpha[..., 3:] > 0)


OTHERS = {
    "nothing": lambda: np.zeros((20, 20, 4), np.uint8),
    "one pixel": lambda: np.full((1, 1, 4), 255, np.uint8),
    "rule": lambda: painted(lambda alpha: cv2.line(alpha, (0, 30), (300, 30), 255, 4)),
    "rings": lambda: painted(
        lambda a: [cv2.circle(a, (x, 30), 14, 255, 4) for x in range(20, 300, 36)]
    ),
    "stripes": lambda: painted(
        lambda a: [cv2.line(a, (x, 0), (x - 20, 60), 255, 6) for x in range(20, 300, 16)]
    ),
    "icons": lambda: painted(icons),
    "vine": lambda: painted(vine),
    "cut-out": cut_out_photo,
}


@pytest.mark.parametrize("make", LETTERING.values(), ids=LETTERING)
def test_words_look_like_lettering(make):
    layer = make()
    assert looks_like_lettering(Drawn([layer]).draw((), bounds_of_all((layer,)))) > 0.6


@pytest.mark.parametrize("make", OTHERS.values(), ids=OTHERS)
def test_other_things_do_not(make):
    assert looks_like_lettering(make()) < 0.45


def test_a_name_in_two_lines_beside_its_mark_looks_like_lettering():
    name = typeset("Harbour Street\nBakery", weight=700, leading=1.05)
    square = Box(name.box.x - name.box.height - 12, name.box.y, name.box.height, name.box.height)
    layers = ShapeLayer(contour=Contour(box=square), fill=NAVY), name
    assert looks_like_lettering(Drawn(layers).draw((), bounds_of_all(layers))) > 0.7
