"""Live text in an SVG master."""

import numpy as np
import pytest
from masters.svg_files import ad, figma_shadow, opened
from read.svg_corpus import STOPS, lettered

from everysize.model.color import BLACK, Color
from everysize.model.paint import Outline, Shadow

INTER = 'font-family="Inter" font-size="20"'


def texts(tmp_path, body):
    return [piece.text for piece in opened(tmp_path, ad(body)).pieces]


def test_text_is_described_as_it_shows(tmp_path):
    [text] = texts(
        tmp_path,
        f'<text {INTER} transform="translate(50 200) rotate(-10) scale(2)" letter-spacing="1" '
        'stroke="#fff" stroke-width="1.5">Only <tspan fill="red" font-size="30" font-weight="bold">'
        '$9</tspan><tspan baseline-shift="super">99</tspan></text>',
    )
    assert (text.size, text.rotation, text.tracking) == pytest.approx((40, -10, 0.05))
    assert text.outline == Outline(paint=Color(255, 255, 255), width=pytest.approx(3))
    assert [(s.text, s.font, s.weight, s.color, s.scale, s.superscript) for s in text.spans] == [
        ("Only ", "Inter", 400, BLACK, 1, False),
        ("$9", "Inter", 700, Color(255, 0, 0), 1.5, False),
        ("99", "Inter", 400, BLACK, 1, True),
    ]


def test_a_gradient_and_a_shadow_are_described(tmp_path):
    [text] = texts(
        tmp_path,
        f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x2="100">{STOPS}</linearGradient>'
        f'{figma_shadow("s", (0, 0, 600, 300), drop=3, blur=2)}<g filter="url(#s)">'
        f'<text {INTER} y="50" transform="scale(2)" fill="url(#g)">Sale</text></g>',
    )
    assert (*text.gradient.start, *text.gradient.end) == pytest.approx((0, 0, 200, 0))
    assert [stop.color.hex for stop in text.gradient.stops] == ["#d0006f", "#0050c8"]
    assert text.shadow == Shadow(color=BLACK, opacity=0.5, offset=(0, 3), blur=2)


@pytest.mark.parametrize(
    "body",
    [
        '<text transform="translate(20 50)"><tspan x="0" y="0">T</tspan><tspan x="11" y="0">oday '
        '</tspan><tspan x="62" y="0">only </tspan><tspan x="0" y="24">at noon</tspan></text>',
        '<text transform="translate(20 50)">T</text><text transform="translate(31 50)">oday only'
        '</text><text transform="translate(20 74)">at noon</text>',
        '<text xml:space="preserve"><tspan x="20" y="50">Today only&#10;</tspan>'
        '<tspan x="20" y="74">at noon</tspan></text>',
        '<text y="50">\n <tspan x="20">Today\n only</tspan>\n <tspan x="20" dy="1.2em">at noon'
        "</tspan>\n</text>",
        '<flowRoot><flowRegion><rect x="20" y="30" width="115" height="55"/></flowRegion>'
        "<flowPara>Today only at <flowSpan>noon</flowSpan></flowPara><flowPara>Hidden</flowPara>"
        "</flowRoot>",
    ],
)
def test_lines_and_fragments_are_one_text(tmp_path, body):
    [piece] = opened(tmp_path, ad(f"<g {INTER}>{body}</g>")).pieces
    assert piece.text.words == "Today only\nat noon"
    assert (piece.box.x, piece.box.bottom) == pytest.approx((20, 74), abs=2)


def test_texts_that_lie_apart_or_differ_stay_apart(tmp_path):
    found = texts(
        tmp_path,
        f'<g {INTER}><text y="50">One</text><text x="300" y="50">Two</text><text x="300" y="150">'
        'Three</text><text x="300" y="170" font-size="12">Four</text></g>',
    )
    assert [text.words for text in found] == ["One", "Two", "Three", "Four"]


def test_a_missing_font_is_named_and_the_file_needs_no_font(tmp_path):
    master = opened(tmp_path, ad('<text y="50" font-family="NoSuch-BoldItalic">Sale</text>'))
    [piece], [note] = master.pieces, master.notes
    [span] = piece.text.spans
    assert (span.font, span.weight, span.italic) == ("NoSuch-BoldItalic", 700, True)
    assert "NoSuch-BoldItalic is not installed" in note
    assert b"<text" not in master.file([piece], piece.box).data


def test_an_embedded_font_is_handed_on(tmp_path):
    master = opened(tmp_path, lettered())
    assert master.pieces[0].text.embedded_fonts["Brand One"].startswith(b"\0\1\0\0")
    assert not master.notes


def test_fragments_in_a_wider_stand_in_do_not_collide(tmp_path):
    master = opened(
        tmp_path,
        ad(
            '<text font-family="No Such" font-size="40"><tspan x="0" y="50" fill="red">HHHH</tspan>'
            '<tspan x="90" y="50" fill="none">H</tspan></text>'
        ),
    )
    assert 80 < master.pieces[0].box.right <= 90


def test_an_emoji_is_drawn_in_colour(tmp_path):
    master = opened(tmp_path, ad(f'<text {INTER} y="50">Hot 🔥</text>'))
    [piece] = master.pieces
    pixels = master.draw([piece], piece.box).astype(int)
    assert (piece.kind, piece.text.words) == ("text", "Hot 🔥")
    assert np.any(pixels[..., 0] - pixels[..., 2] > 150)


def test_text_on_a_curve_is_artwork(tmp_path):
    body = f'<path id="p" d="M50 200Q150 0 250 200" fill="none"/><text {INTER}><textPath href="#p">'
    [piece] = opened(tmp_path, ad(f"{body}Round and round</textPath></text>")).pieces
    assert (piece.kind, piece.text) == ("shape", None)
    assert piece.box.height > 80
