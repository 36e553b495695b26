"""Outlines wrap in the direction that they read in, or not at all."""

from pathlib import Path

import matplotlib
import pytest
from lettering.specimens import NAVY, imported, moved, typeset

from everysize.model.geometry import Box
from everysize.model.scene import Contour, ShapeLayer

ARABIC = "Noto Sans Arabic"
HEBREW = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
STYLES = {
    "plain": {},
    "black": {"weight": 900},
    "thin": {"weight": 200},
    "small": {"size": 16},
    "italic": {"italic": True, "weight": 600},
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
@pytest.mark.parametrize(
    ("words", "font", "is_leftward"),
    [
        ("اطلب الآن", ARABIC, True),
        ("وصل العرض الكامل", ARABIC, True),  # with no dots
        ("خصم 50% اليوم فقط", ARABIC, True),
        ("משלוח חינם לכל הארץ", HEBREW, True),
        ("Été déjà là", None, False),
        ("SALE 50% OFF", None, False),
        ("Скидки на всё", None, False),
        ("Δωρεάν αποστολή", None, False),
    ],
)
def test_outlines_are_cut_in_reading_order(words, font, is_leftward, style):
    lettering = imported(typeset(words, font=font, **style)).lettering
    assert lettering.is_leftward == is_leftward
    lefts = [word.x for word in lettering.lines[0].words]
    assert len(lefts) > 1
    assert lefts == sorted(lefts, reverse=is_leftward)


def test_a_latin_name_in_outlines_of_arabic_stays_whole():
    own = typeset("احصل اليوم على خصم كبير من Blue Sky عند طلبك الأول", font=ARABIC)
    widths = [word.width for word in imported(own).lettering.lines[0].words]
    assert len(widths) > 5
    assert max(widths) == pytest.approx(typeset("Blue Sky", font=ARABIC).box.width, abs=3)


@pytest.mark.parametrize(
    "lines",
    [
        ("Summer offers are here", "عروض الصيف وصلت"),
        ("Say مرحبا بكم to all of our new flavours",),
        ("احصل اليوم على خصم كبير من Blue", "\u200fSky عند طلبك الأول من المتجر"),
    ],
    ids=["two languages", "a quotation", "a name across two lines"],
)
def test_outlines_of_no_one_direction_are_only_scaled(lines):
    layers = [moved(typeset(line, font=ARABIC), 0, 70 * at) for at, line in enumerate(lines)]
    assert len(imported(*layers).copy().settings) == 1


@pytest.mark.parametrize("height", [0.2, 0.5, 1])
def test_a_row_of_dashes_that_is_named_as_copy_is_only_scaled(height):
    boxes = (Box(x, 0, 30, height) for x in range(0, 4000, 50))
    dashes = [ShapeLayer(contour=Contour(box=box), fill=NAVY) for box in boxes]
    assert imported(*dashes).lettering.lines == ()
