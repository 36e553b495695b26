"""A master's artwork comes apart between words, and wraps again as type would."""

import dataclasses

import msgspec
import numpy as np
import pytest
from lettering.specimens import (
    MISSING,
    NAVY,
    SIZE,
    imported,
    in_lines,
    ink_box,
    misfit,
    moved,
    set_again,
    text_of,
    turned,
    typeset,
)

from everysize.model.color import BLACK, WHITE, Color
from everysize.model.design import Span
from everysize.model.geometry import Box
from everysize.model.master_lettering import Lettering
from everysize.model.paint import Outline, Shadow
from everysize.model.scene import Contour, ImageLayer, ShapeLayer, walk

WORDS = "Happy days fly\nby the old bay"
ARABIC = "Noto Sans Arabic"
STYLES = {
    "plain": {},
    "black": {"weight": 900},
    "thin": {"weight": 200},
    "italic": {"italic": True, "weight": 600},
    "tight leading": {"leading": 1.0},
    "tracked": {"tracking": 0.2},
    "outlined": {"outline": Outline(paint=WHITE, width=5), "weight": 700},
    "hard shadow": {"shadow": Shadow(color=Color(255, 200, 0), offset=(2, 2)), "weight": 700},
}


def box(x, y, width, height, fill=NAVY):
    return ShapeLayer(contour=Contour(box=Box(x, y, width, height)), fill=fill)


@pytest.mark.parametrize("is_text", [True, False], ids=["text", "outlines"])
@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_wrapped_artwork_looks_as_if_it_had_been_set_that_way(style, is_text):
    own = typeset(WORDS, **style)
    block = imported(own, text=text_of(own, tracking=style.get("tracking", 0)) if is_text else None)
    assert [len(line) for line in block.words] == [3, 4]

    _, pixels = set_again(block, 1)
    assert misfit(pixels, typeset(WORDS.replace("\n", " "), **style)) < 0.02
    layer, pixels = set_again(block, 4)
    baselines = [line.baseline for line in layer.reading.lines]
    steps = np.diff(baselines)
    assert np.ptp(steps) < 0.01
    if "leading" not in style:
        assert steps[0] == pytest.approx(1.25 * SIZE, abs=0.6)
    # No ink is lost, and none is shown twice.
    whole = block.master.draw((), block.part.box)[..., 3].sum()
    assert pixels[..., 3].sum() / whole == pytest.approx(1, abs=0.02)


def test_the_own_setting_is_the_masters_pixels():
    own = typeset(WORDS, shadow=Shadow(color=BLACK, opacity=0.5, offset=(0, 2), blur=4))
    block = imported(own, text=text_of(own))
    copy, part = block.copy(), block.part
    first = copy.settings[0]
    assert (first.is_own, first.cost, first.lines) == (True, 0, 2)
    assert (first.width, first.height) == part.body[2:]
    shown = block.pixels(copy.layer(first, part.body, "left"), part.box)
    assert np.abs(shown.astype(int) - block.master.draw((), part.box)).max() <= 1


@pytest.mark.parametrize("align", ["left", "center", "right"])
def test_the_ink_of_every_setting_fills_its_box(align):
    own = typeset("Fresh bread from our ovens\nevery morning", align=0.5)
    block = imported(own, text=text_of(own))
    copy = block.copy()
    assert block.lettering.align == "center"
    assert len({setting.lines for setting in copy.settings}) == len(copy.settings) >= 4
    for setting in copy.settings:
        wanted = Box(20.3, 30.6, 0.7 * setting.width, 0.7 * setting.height)
        pixels = block.pixels(copy.layer(setting, wanted, align), Box(0, 0, 700, 400))
        assert ink_box(pixels, 80).edges == pytest.approx(wanted.edges, abs=1.5)


def test_descenders_that_pass_ascenders_leave_no_slivers():
    own = typeset("gypsy near\nounce hill jog", leading=0.8, weight=600)
    block = imported(own, text=text_of(own))
    assert any(line.cuts for line in block.lettering.lines)
    _, pixels = set_again(block, 1)
    assert misfit(pixels, typeset(own.words.replace("\n", " "), weight=600)) < 0.03
    alone = block.copy("ounce")
    _, pixels = set_again(block, 1, copy=alone)
    assert misfit(pixels, typeset("ounce", weight=600)) == 0


def test_lines_whose_letters_touch_stay_together():
    own = typeset("jumpy gypsy\nHIGH THRILL", leading=0.8, weight=800)
    block = imported(own, text=text_of(own))
    assert [setting.lines for setting in block.copy().settings] == [2]


def test_a_glow_has_no_hard_edge_where_it_is_cut():
    glow = Shadow(color=Color(255, 0, 200), opacity=0.9, blur=7)
    own = typeset("NEON NIGHTS\nOPEN LATE", weight=700, fill=WHITE, leading=1.4, shadow=glow)
    block = imported(own, text=text_of(own))
    _, pixels = set_again(block, 4, "center")
    alpha = pixels[..., 3].astype(int)
    is_glow = (pixels[..., 1] < 3) & (alpha < 150)
    assert alpha[is_glow].max() > 50
    assert np.abs(np.diff(alpha, axis=0))[is_glow[1:] & is_glow[:-1]].max() < 18
    assert np.abs(np.diff(alpha, axis=1))[is_glow[:, 1:] & is_glow[:, :-1]].max() < 18


@pytest.mark.parametrize("is_text", [True, False], ids=["text", "outlines"])
def test_turned_text_is_cut_in_its_own_frame_and_keeps_its_angle(is_text):
    own = typeset(WORDS, weight=700)
    block = imported(turned(own, -12), text=text_of(own, rotation=-12) if is_text else None)
    assert block.lettering.rotation == pytest.approx(-12, abs=0.3)
    _, pixels = set_again(block, 1)
    assert misfit(pixels, turned(typeset(WORDS.replace("\n", " "), weight=700), -12)) < 0.03


@pytest.mark.parametrize("is_text", [True, False], ids=["text", "outlines"])
def test_arabic_wraps_from_the_right(is_text):
    words = "تسوق اليوم واحصل\nعلى خصم كبير"
    own = typeset(words, font=ARABIC, weight=600, align=1, leading=1.6)
    block = imported(own, text=text_of(own) if is_text else None)
    assert block.copy().is_leftward
    assert [len(line) for line in block.words] == [3, 3]
    _, pixels = set_again(block, 1, "right")
    assert misfit(pixels, typeset(words.replace("\n", " "), font=ARABIC, weight=600)) < 0.05


def test_a_latin_name_in_arabic_stays_whole():
    own = typeset("جرب Blue Sky Pro اليوم", font=ARABIC)
    block = imported(own, text=text_of(own))
    assert block.words == [["جرب", "Blue Sky Pro", "اليوم"]]
    lefts = [word.x for word in block.lettering.lines[0].words]
    assert lefts == sorted(lefts, reverse=True)


def square_writing(words):
    """Made-up characters of several separate strokes, one em each, with small stops."""
    random, layers, x = np.random.default_rng(1), [], 100.0
    for character in words:
        if character in "，。":
            layers.append(box(x + 4, 127, 7, 7))
        elif character != " ":
            layers += [box(x + 3, 100, 4, 36), box(x + 12, 100, 25, 4), box(x + 12, 132, 25, 4)]
            layers += [box(x + 12, random.uniform(108, 124), random.uniform(16, 25), 4)]
        x += 14 if character == " " else SIZE
    return layers


def test_chinese_is_cut_between_characters_but_not_before_a_stop():
    words = "夏日特卖，全场优惠。"
    spoken = text_of(typeset("x"), spans=(Span(words, MISSING),))
    block = imported(*square_writing(words), text=spoken)
    assert block.words == [["夏", "日", "特", "卖，", "全", "场", "优", "惠。"]]
    assert [word.x for word in block.lettering.lines[0].words][:3] == pytest.approx([0, 40, 80])
    layer, _ = set_again(block, 2)
    assert [line.shaped.text for line in layer.reading.lines] == ["夏日特卖，", "全场优惠。"]


def test_outlines_of_square_writing_are_cut_at_spaces_or_else_between_characters():
    korean = imported(*square_writing("여름 할인을 시작"))
    assert [word.width // SIZE for word in korean.lettering.lines[0].words] == [1, 2, 1]
    chinese = imported(*square_writing("夏日特卖全场八折起"))
    assert len(chinese.lettering.lines[0].words) == 9


def test_each_word_takes_its_highlight_and_its_underline():
    first, second = typeset("Come", fill=WHITE), moved(typeset("along", fill=WHITE), 125, 0)
    block = imported(box(495, 62, 116, 50), box(620, 62, 112, 50), first, second)
    assert block.lettering.highlight.color == NAVY.hex
    assert block.lettering.color == WHITE.hex
    assert [word.width for word in block.lettering.lines[0].words] == pytest.approx(
        [116, 112], abs=1
    )

    own = typeset("Buy yours today")
    block = imported(own, box(500, 104, own.box.width, 2), text=text_of(own))
    assert block.words == [["Buy", "yours", "today"]]
    layer, pixels = set_again(block, 3)
    for line in layer.reading.lines:
        under = pixels[round(line.baseline) + 4 : round(line.baseline) + 6, :, 3].max(0) > 127
        assert under.sum() == pytest.approx(line.ink.width, abs=0.4 * SIZE)


def test_words_that_stay_together_are_one_image():
    own = typeset(WORDS)
    layer, _ = set_again(imported(own, text=text_of(own)), 1)
    assert sum(isinstance(each, ImageLayer) for each in walk((layer,))) == 2


def test_the_words_of_a_paragraph_find_their_lines():
    own = typeset("We bake it all by\nhand in a little\nwood-fired oven")
    flowing = text_of(own, spans=(Span(own.words.replace("\n", " "), MISSING),))
    assert [" ".join(line) for line in imported(own, text=flowing).words] == own.words.split("\n")


def test_lines_that_are_separate_statements_cost_more_to_run_together():
    sentence = typeset("Fresh bread from\nour own ovens")
    address = typeset("The Old Mill Bakery and Tea Room\n12 Water Lane\nOpen daily")
    sizes = typeset((Span("Summer sale\n"), Span("ends on Friday", scale=0.5)))
    spans = (Span("Summer sale\n", MISSING), Span("ends on Friday", MISSING, scale=0.5))
    texts = text_of(sentence), text_of(address), text_of(sizes, spans=spans)
    costs = [
        in_lines(imported(layer, text=text).copy(), 1).cost
        for layer, text in zip((sentence, address, sizes), texts, strict=True)
    ]
    assert costs[0] == pytest.approx(0.1) and costs[1] >= 0.5 and costs[2] >= 0.8


def test_a_size_that_the_file_misstates_is_measured():
    own = typeset("Summer sale now on")
    block = imported(own, text=text_of(typeset(own.words, size=SIZE / 4)))
    assert block.lettering.size == pytest.approx(SIZE, rel=0.15)
    assert block.words == [["Summer", "sale", "now", "on"]]


def test_words_on_a_curve_are_only_scaled():
    layers = typeset("over"), moved(typeset("the"), 100, -16), moved(typeset("hill"), 180, 0)
    assert len(imported(*layers, text=text_of(typeset("over the hill"))).copy().settings) == 1


@pytest.mark.parametrize("seed", range(6))
def test_any_artwork_gives_a_lettering_that_can_be_saved_and_set(seed):
    random = np.random.default_rng(seed)
    layers = [
        box(*random.uniform(0, 200, 2), *random.uniform(0.2, 30, 2), Color(*random.bytes(3)))
        for _ in range([1, 2, 5, 20, 60, 300][seed])
    ]
    for text in (None, text_of(typeset("Some words\nthat it lacks"))):
        block = imported(*layers, text=text)
        saved = msgspec.json.encode(block.lettering)
        assert msgspec.json.decode(saved, type=Lettering) == block.lettering
        for setting in block.copy().settings:
            assert set_again(block, setting.lines, zoom=0.5)[1].any()


def test_words_that_are_typed_for_outlines_name_their_lines():
    block = imported(typeset(WORDS))
    block = block.with_lettering(msgspec.structs.replace(block.lettering, reads=WORDS))
    layer, _ = set_again(block, 2)
    assert [line.shaped.text for line in layer.reading.lines] == WORDS.split("\n")


def test_the_room_beside_a_figure_one_is_no_space():
    # Each figure is as wide as a 0, as in most fonts.
    figures = [
        moved(typeset(figure), 25 * at + (6 if figure == "1" else 0), 0)
        for at, figure in enumerate("20110")
    ]
    assert [len(line) for line in imported(*figures).words] == [1]


def test_justified_text_wraps_with_ordinary_spaces():
    lines = ["we bake all of our bread", "by hand every day", "in a small oven"]
    own = typeset("\n".join(lines[::2]), leading=2.5)
    words = [typeset(word) for word in lines[1].split()]
    gap = (own.box.width - sum(word.box.width for word in words)) / 3
    lefts = np.cumsum([0, *(word.box.width + gap for word in words[:-1])])
    second = [moved(word, left, 1.25 * SIZE) for word, left in zip(words, lefts, strict=True)]
    block = imported(own, *second)
    assert block.lettering.is_justified
    whole = typeset(" ".join(" ".join(lines).split()))
    assert in_lines(block.copy(), 1).width == pytest.approx(whole.box.width, rel=0.02)


@pytest.mark.parametrize("words", ["Summer sale", "Summer sale\nnow fully on"])
def test_outlines_that_run_up_the_page_are_only_scaled(words):
    assert len(imported(turned(typeset(words), -90)).copy().settings) == 1


def test_text_with_no_size_or_no_ink_is_still_read():
    own = typeset(WORDS)
    assert imported(own, text=dataclasses.replace(text_of(own), size=0)).words
    clear = typeset(WORDS, opacity=0)
    for text in (None, text_of(clear, rotation=20)):
        assert not imported(clear, text=text).lettering.lines
