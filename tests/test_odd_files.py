"""Each kind of fault that benchmarks/fuzz.py has found."""

import json
import re
import tracemalloc
from functools import reduce
from operator import getitem

import pytest
from helpers import command, one
from made_pdfs import Pdf
from pikepdf import Name
from read.svg_corpus import mark, svg

import everysize
from everysize import InputError
from everysize.read.picture import Picture

AD = {"headline": "Hello there", "cta": "Go"}
TILE = 'width="20" height="20" patternUnits="userSpaceOnUse"'


def patterned(path, tile, around=""):
    path.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">'
        f'<pattern id="base" {tile}><rect width="10" height="20"/></pattern>'
        '<pattern id="p" href="#base"/><circle cx="20" cy="20" r="9"/>'
        f'<g fill="url(#p)"><rect x="5" y="5" width="290" height="90" {around}/></g></svg>'
    )
    return path


@pytest.mark.parametrize(("tag", "key"), [("mask", "mask"), ("pattern", "fill")])
def test_a_logo_whose_masks_or_patterns_each_use_the_last_twice(tag, key):
    twice = '<rect width="9" height="9" {key}="url(#r{0})"/>' * 2
    chain = f'<{tag} id="r{{1}}" width="1" height="1">{twice}</{tag}>'
    body = "".join(chain.format(n, n + 1, key=key) for n in range(20)) + twice.format(20, key=key)
    with pytest.raises(InputError, match="limit of 200,000 elements"):
        Picture(svg(body), "logo")


def test_a_logo_that_is_far_thinner_than_a_pixel():
    with pytest.raises(InputError, match="Check its viewBox"):
        Picture(svg(mark(), 'viewBox="0 0 300 1e12"'), "logo")


@pytest.mark.parametrize(
    ("tile", "around"),
    [
        (f'{TILE} patternTransform="scale(99999)"', ""),
        (TILE, 'transform="translate(-999999 -999999) scale(99999)"'),
        ('width="9999" height="9999"', ""),
    ],
)
def test_a_logo_with_an_enormous_tile_does_not_end_the_process(tmp_path, tile, around):
    ad = AD | {"logo": patterned(tmp_path / "logo.svg", tile, around).name}
    (tmp_path / "ad.json").write_text(json.dumps(ad))
    result = command("render", "ad.json", "--sizes", "300x250", cwd=tmp_path)
    assert result.returncode == 2 and "logo.svg has a pattern whose tile" in result.stderr


def test_a_part_that_cannot_be_drawn_is_named_with_its_master(tmp_path):
    master = patterned(tmp_path / "master.svg", 'width="20" height="20"')
    with pytest.raises(InputError, match=re.escape(f"in {master}, the part 300x100")):
        everysize.resize(master, "728x90", format="png")


def test_a_master_that_is_a_mere_line(tmp_path):
    (tmp_path / "ad.svg").write_bytes(
        svg('<rect width="9" height="300"/>', 'width="1" height="9e4"')
    )
    with pytest.raises(InputError, match="1x90000 pixels, and may be at most 625 times"):
        everysize.resize(tmp_path / "ad.svg")


def test_a_deep_pile_of_blend_modes_is_refused_but_as_many_side_by_side_are_not(tmp_path):
    def master(boxes):
        pdf = Pdf(tmp_path / "ad.pdf")
        pdf.state("B0", BM=Name.Overlay)
        pdf.state("B1", BM=Name.SoftLight)  # neighbours in one mode would be one piece
        shapes = (f"q /B{n % 2} gs 1 0.5 0 rg {box} re f Q" for n, box in enumerate(boxes))
        return pdf.master(" ".join(shapes), MediaBox=[0, 0, 1200, 1200])

    assert len(master(f"{12 * n} 0 10 1200" for n in range(99)).pieces) == 99
    with pytest.raises(InputError, match="piled-up blend modes"):
        master(f"{n} {n} 900 900" for n in range(99))


def in_own_placement(tmp_path, rule):
    (tmp_path / "own.toml").write_text(f'[news]\nsizes = ["300x250"]\n{rule}')
    return everysize.render(
        AD, "news", placements=tmp_path / "own.toml", format="gif", animate=True
    )


def test_a_placement_cannot_stretch_an_animation_past_the_limit(tmp_path):
    (output,) = in_own_placement(tmp_path, "min_video_seconds = 6000")
    assert output.scene.timeline.seconds == 60


def test_a_placement_with_no_time_for_an_animation_fails_alone(tmp_path):
    (failure,) = in_own_placement(tmp_path, "max_seconds = 0.05").failed
    assert "max_seconds" in failure.message


def test_messages_cannot_stretch_an_animation_past_the_limit():
    messages = [f"{number} " + "read on " * 20 for number in range(8)]
    assert one(AD | {"animate": {"messages": messages}}, "1080x1080").scene.timeline.seconds == 60


def test_a_gif_does_not_hold_all_its_frames():
    ad, side = AD | {"animate": {"messages": [f"Reason {n}" for n in range(8)]}}, 600
    one(ad, format="gif")  # imports and fonts are not counted
    tracemalloc.start()
    try:
        one(ad, f"{side}x{side}", format="gif")
        assert tracemalloc.get_traced_memory()[1] < 25 * 3 * side**2
    finally:
        tracemalloc.stop()


@pytest.fixture
def out(tmp_path):
    (tmp_path / "ad.json").write_text(json.dumps(AD))
    everysize.render(tmp_path / "ad.json", "300x250").save(tmp_path / "out")
    return tmp_path / "out"


def damage(path, keys, value):
    tree = json.loads(path.read_bytes())
    reduce(getitem, keys[:-1], tree)[keys[-1]] = value
    path.write_text(json.dumps(tree))


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        (("look",), {"spacing": {}}),
        (("ad", "cta"), 5),
        (("ad", "elements"), []),
        (("words", "cta", "wording"), -9),
        (("saved", "scene", "guides", "blocks", 0, "elements"), []),
    ],
)
def test_an_approval_whose_parts_are_damaged(out, keys, value):
    everysize.approve(out)
    damage(out.parent / "ad.approved/sizes/300x250.json", ("size", *keys), value)
    with pytest.raises(InputError, match=r"300x250\.json cannot be used"):
        everysize.render(AD | {"cta": "Buy"}, "300x250", ad_file=out.parent / "ad.json")


@pytest.mark.parametrize(
    ("keys", "value"), [(("bases",), []), (("bases", 0, "size"), [300, 0]), (("bytes",), "many")]
)
def test_approving_by_a_damaged_record(out, keys, value):
    damage(out / ".everysize/render.json", ("ads", 0, *keys), value)
    with pytest.raises(InputError, match=r"the record in .* (cannot be used|is damaged)"):
        everysize.approve(out)
    assert not (out.parent / "ad.approved").exists()
