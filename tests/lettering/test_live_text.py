"""Text is live where its font is at hand, and only new words take a stand-in."""

import dataclasses
import io

import numpy as np
import pytest
from fontTools import subset
from fontTools.ttLib import TTFont
from lettering.specimens import (
    MISSING,
    NAVY,
    SIZE,
    imported,
    ink_box,
    misfit,
    set_again,
    text_of,
    turned,
    typeset,
)
from msgspec.structs import replace

from everysize.model.color import BLACK, WHITE, Color
from everysize.model.design import Span
from everysize.model.geometry import Box
from everysize.model.paint import LinearGradient, Outline, Shadow, Stop
from everysize.model.scene import ImageLayer, TextLayer, walk
from everysize.read import installed
from everysize.text import font_names

WORDS = "Happy days fly\nby the old bay"
RED = Color(220, 30, 30)


def kinds(layer):
    return {type(each) for each in walk((layer,))} & {TextLayer, ImageLayer}


def first_layer(copy, zoom=2):
    setting = copy.settings[0]
    return copy.layer(setting, Box(40, 40, zoom * setting.width, zoom * setting.height), "left")


def live_text(copy):
    return next(each for each in walk((first_layer(copy, 1),)) if isinstance(each, TextLayer))


def embedded_font(letters, permission=0):
    """A subset of the default font, as a PDF holds one."""
    font = TTFont(installed.default(False).path)
    subsetter = subset.Subsetter(
        subset.Options(
            drop_tables=["gvar", "fvar", "avar", "HVAR", "MVAR", "STAT", "GPOS", "GSUB", "GDEF"]
        )
    )
    subsetter.populate(text=letters)
    subsetter.subset(font)
    font["OS/2"].fsType = permission
    data = io.BytesIO()
    font.save(data)
    return data.getvalue()


@pytest.fixture(scope="module")
def font_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("fonts") / "held.ttf"
    path.write_bytes(embedded_font(WORDS))
    return path


@pytest.mark.parametrize(
    "effects",
    [
        {},
        {"tracking": 0.1},
        {"opacity": 0.6},
        {"outline": Outline(paint=WHITE, width=5)},
        {"shadow": Shadow(color=BLACK, opacity=0.6, offset=(2, 3), blur=3)},
        {"shadow": Shadow(color=Color(255, 200, 0), offset=(3, 3))},
    ],
    ids=["plain", "tracked", "translucent", "outline", "soft shadow", "hard shadow"],
)
def test_text_in_an_installed_font_is_live_with_its_effects(effects):
    own = typeset(WORDS, weight=700, **effects)
    block = imported(own, text=text_of(own, "Inter-Bold", tracking=effects.get("tracking", 0)))
    copy = block.copy()
    assert kinds(first_layer(copy)) == {TextLayer} and not copy.notices
    layer, pixels = set_again(block, 1)
    assert kinds(layer) == {TextLayer}
    # The setting may differ in size by a fraction of a pixel, which is all of a hard shadow's.
    if "opacity" not in effects:
        assert misfit(pixels, typeset(WORDS.replace("\n", " "), weight=700, **effects)) < 0.01


def test_runs_gradients_and_rotation_are_live_too():
    spans = (Span("Big ", "Inter", 800, color=RED), Span("summer sale", "Inter", 400, color=NAVY))
    own = typeset(spans)
    block = imported(turned(own, 8), text=text_of(own, spans=spans, rotation=8))
    assert block.lettering.is_live
    _, pixels = set_again(block, 1, zoom=1.001)
    assert misfit(pixels, turned(own, 8)) < 0.01

    fill = LinearGradient(start=(0, 70), end=(0, 100), stops=(Stop(0, RED), Stop(1, NAVY)))
    own = typeset("GRAND OPENING", weight=800, fill=fill)
    block = imported(own, text=text_of(own, "Inter-ExtraBold", gradient=fill))
    assert isinstance(live_text(block.copy("NEW WORDS")).fill, LinearGradient)
    assert kinds(first_layer(block.copy())) == {TextLayer}


@pytest.mark.parametrize(
    "drawn", [{"weight": 700}, {"italic": True}, {"outline": Outline(paint=RED, width=2)}]
)
def test_artwork_stays_where_live_text_would_look_different(drawn):
    own = typeset(WORDS, **drawn)
    block = imported(
        own, text=text_of(typeset(WORDS), spans=(Span(WORDS, "Inter", 400, color=NAVY),))
    )
    layer, pixels = set_again(block, 1)
    assert misfit(pixels, typeset(WORDS.replace("\n", " "), **drawn)) < 0.02
    if "weight" in drawn:
        assert kinds(layer) == {ImageLayer}


def test_artwork_serves_where_the_font_has_gone_since_the_import():
    own = typeset(WORDS)
    block = imported(own, text=text_of(own, "Inter"))
    assert block.lettering.is_live
    for gone in (MISSING, "/no/such/font.ttf"):
        copy = block.with_lettering(replace(block.lettering, font=gone)).copy()
        assert kinds(first_layer(copy)) == {ImageLayer} and not copy.notices


@pytest.mark.parametrize(("permission", "is_used"), [(0, True), (8, True), (2, False), (4, False)])
def test_an_embedded_font_is_used_if_it_allows_that(font_file, permission, is_used):
    own = typeset(WORDS, font=str(font_file))
    font = TTFont(font_file)
    font["OS/2"].fsType = permission
    data = io.BytesIO()
    font.save(data)
    block = imported(own, text=text_of(own, "Held", embedded_fonts={"Held": data.getvalue()}))
    assert block.lettering.is_live == is_used
    assert block.fonts == ({"headline-1.ttf": data.getvalue()} if is_used else {})
    assert block.lettering.font == ("headline-1.ttf" if is_used else "Held")


def test_a_damaged_embedded_font_is_passed_over(font_file):
    own = typeset(WORDS)
    for data in (b"", b"%!PS-AdobeFont", font_file.read_bytes()[:900]):
        block = imported(own, text=text_of(own, "Held", embedded_fonts={"Held": data}))
        assert not block.fonts and not block.lettering.is_live


def test_new_words_take_the_masters_font_only_if_it_has_their_letters(font_file):
    own = typeset(WORDS)
    block = imported(own, text=text_of(own))
    block = block.with_lettering(replace(block.lettering, font=str(font_file)))

    def fonts_of(copy):
        return {run.font.file.path for line in live_text(copy).lines for run in line.shaped.runs}

    copy = block.copy("the happy lady".replace("happy", "Happy"))
    assert fonts_of(copy) == {str(font_file)} and not copy.notices
    copy = block.copy("Quick offers")
    assert str(font_file) not in fonts_of(copy)
    assert [notice.code for notice in copy.notices] == ["font-stand-in"]


@pytest.mark.parametrize("is_text", [True, False], ids=["text", "outlines"])
def test_a_stand_in_has_the_size_weight_case_colour_and_effects(is_text):
    outline = Outline(paint=WHITE, width=6)
    own = typeset("SUMMER FETE", weight=800, fill=RED, outline=outline)
    block = imported(own, text=text_of(own, "Nowhere-ExtraBold") if is_text else None)
    copy = block.copy("Winter fete")
    text = live_text(copy)
    assert (text.words, text.fill, text.outline.paint) == ("WINTER FETE", RED, WHITE)
    assert text.outline.width == pytest.approx(6, abs=1.2)
    assert text.box.height == pytest.approx(own.box.height, rel=0.06)
    assert dict(text.lines[0].shaped.runs[0].font.axes).get("wght", 700) >= 700
    (notice,) = copy.notices
    assert notice.code == "font-stand-in" and "stands in" in notice.problem
    assert notice.suggestion[0].key == ("headline", "font")


def test_a_font_that_the_user_names_needs_no_notice():
    own = typeset(WORDS)
    copy = imported(own, text=text_of(own)).copy((Span(WORDS, "Inter"),))
    assert not copy.notices
    assert [line.shaped.text for line in live_text(copy).lines] == WORDS.split("\n")


def test_a_new_colour_keeps_the_masters_own_letters():
    own = typeset(WORDS, weight=700, italic=True)
    block = imported(own, text=text_of(own))
    copy = block.copy(WORDS, color=RED)
    layer, pixels = set_again(block, 1, copy=copy)
    assert not copy.notices and layer.reading.color == RED
    assert (
        misfit(pixels, typeset(WORDS.replace("\n", " "), weight=700, italic=True, fill=RED)) < 0.02
    )


def test_a_shorter_wording_in_the_masters_words_is_its_artwork():
    own = typeset("Big summer sale now on")
    block = imported(own, text=text_of(own))
    copy = block.copy(own.words, shorter=["Big sale"])
    assert copy.settings[0].is_own and not copy.notices
    shorter = next(
        setting for setting in copy.settings if setting.words.text.split() == ["Big", "sale"]
    )
    assert shorter.cost == pytest.approx(0.5) and shorter.lines == 1
    layer = copy.layer(shorter, Box(40, 40, shorter.width, shorter.height), "left")
    assert misfit(block.pixels(layer, Box(0, 0, 300, 120)), typeset("Big sale")) < 0.02


@pytest.mark.parametrize(
    "words", ["Happy days\nfly by the old bay", "Sad times\ncrawl past the new pier"]
)
def test_a_typed_line_break_is_kept(words):
    own = typeset(WORDS)
    copy = imported(own, text=text_of(own)).copy(words)
    first = words.partition("\n")[0]
    for setting in copy.settings:
        lines = copy.layer(setting, Box(0, 0, setting.width, setting.height), "left").reading.lines
        assert any(line.shaped.text.endswith(first.split()[-1]) for line in lines[:-1])


def test_new_words_start_from_the_shape_of_the_old():
    own = typeset("Fresh bread\nfrom our\nown ovens")
    block = imported(own, text=text_of(own, "Inter"))
    copy = block.copy("Warm rolls for your own table")
    assert copy.settings[0].lines == 3 and not copy.settings[0].is_own
    assert copy.size == pytest.approx(SIZE)
    layer, pixels = set_again(block, 3, copy=copy)
    assert np.diff([line.baseline for line in layer.reading.lines]) == pytest.approx(50, abs=0.5)
    assert ink_box(pixels).edges == pytest.approx(layer.reading.box.edges, abs=1)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("ABCDEF+ZillaSlab-SemiBoldItalic", ("ZillaSlab", 600, True, "serif")),
        ("HelveticaNeueLTStd-BdIt", ("HelveticaNeueLTStd", 700, True, "sans")),
        ("TimesNewRomanPSMT", ("TimesNewRoman", None, False, "serif")),
        ("PT Sans Bold", ("PT Sans", 700, False, "sans")),
        ("Kanit", ("Kanit", None, False, None)),
    ],
)
def test_what_a_fonts_name_says(name, expected):
    assert font_names.described(name) == expected


@pytest.mark.parametrize(
    ("variable", "file"),
    [
        ("HOME", "Library/Application Support/Adobe/CoreSync/plugins/livetype/.r/.17.otf"),
        ("APPDATA", "Adobe/CoreSync/plugins/livetype/r/17"),
    ],
)
def test_adobe_fonts_are_found(font_file, tmp_path, monkeypatch, variable, file):
    path = tmp_path / file
    path.parent.mkdir(parents=True)
    path.write_bytes(font_file.read_bytes())
    (path.parent / "entitlements").write_text("not a font")
    monkeypatch.setenv(variable, str(tmp_path))
    assert path in [font.path for font in installed._in_system.__wrapped__()]


def test_copy_that_the_user_adds_borrows_the_style_and_not_the_artwork():
    own = typeset(WORDS)
    block = imported(own, text=text_of(own))
    block.part = dataclasses.replace(block.part, file="")
    for words in (WORDS, "old days"):
        assert kinds(first_layer(block.copy(words), 1)) == {TextLayer}
