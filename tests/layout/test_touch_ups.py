"""A move by hand changes only what was touched."""

import json

import numpy as np
import pytest
from helpers import codes, element, one, pixels

import everysize
from everysize import InputError
from everysize.export import raster
from everysize.read.overrides import in_element

SIZE = "300x250"
SIZES = "300x250,160x600,728x90,meta/story"


def touched(ad, fix, size=SIZE, **options):
    return one(ad | {"sizes": {size: fix}}, size, **options)


def others(output, id):
    return [layer for layer in output.scene.layers if layer.id != id]


@pytest.mark.parametrize("name", ["retail", "studio_ad", "master_ad"])
def test_a_nudge_of_one_pixel_moves_that_element_alone(request, name):
    ad = request.getfixturevalue(name)
    before = everysize.render(ad, SIZES)
    for id in {each.id for output in before for each in output.layout.elements}:
        fix = in_element(id, {"nudge": [1, -1]})
        after = everysize.render(ad | {"sizes": dict.fromkeys(SIZES.split(","), fix)}, SIZES)
        for old, new in zip(before, after, strict=True):
            assert others(new, id) == others(old, id)
            if element(old, id):
                assert element(new, id).box == pytest.approx(element(old, id).box.moved(1, -1))


def test_the_pixels_move_with_it_in_every_format(ad):
    plain = ad | {"look": "type"}
    before = one(plain, format="png")
    after = touched(plain, {"cta": {"nudge": [7, 3]}}, format="png")
    old, new = (element(each, "cta").box.grown(1).snapped() for each in (before, after))
    assert np.abs(pixels(after)[new.slices].astype(int) - pixels(before)[old.slices]).mean() < 1
    for format in ("html5", "gif", "svg", "psd"):
        animated = plain | {"animate": format in ("html5", "gif")}
        moved = touched(animated, {"cta": {"nudge": [7, 3]}}, format=format)
        assert element(moved, "cta").box == element(after, "cta").box


def test_a_scale_keeps_the_centre_and_the_lines(ad):
    old = element(one(ad), "headline")
    new = element(touched(ad, {"headline": {"scale": 0.8}}), "headline")
    assert new.box.centre == pytest.approx(old.box.centre)
    assert new.size == pytest.approx(0.8 * old.size)
    assert [line.shaped for line in new.lines] == [line.shaped for line in old.lines]


def test_copy_stops_at_the_edge(ad):
    box = element(touched(ad, {"cta": {"nudge": [5000, -5000]}}), "cta").box
    assert (box.right, box.y) == pytest.approx((300, 0))


def test_the_photo_pans_and_zooms_inside_its_frame(ad):
    ad = ad | {"compositions": ["panel"]}
    old = one(ad).layout.photo
    zoomed = touched(ad, {"zoom": 2}).layout.photo
    panned = touched(ad, {"zoom": 2, "pan": [10, 0]}).layout.photo
    assert old.box == zoomed.box == panned.box
    assert zoomed.source.width == pytest.approx(old.source.width / 2)
    assert (zoomed.source.x - panned.source.x) * old.box.width / zoomed.source.width == (
        pytest.approx(10)
    )
    stopped = touched(ad, {"zoom": 0.2, "pan": [9000, 9000]}).layout.photo
    assert (stopped.box, stopped.source[:2]) == (old.box, pytest.approx((0, 0), abs=1e-6))


def test_a_photo_on_its_extended_backdrop_moves_whole(studio_ad):
    ad = studio_ad | {"compositions": ["extended"]}
    before, after = one(ad, "970x250"), touched(ad, {"pan": [-30, 0]}, "970x250")
    assert after.layout.subject == pytest.approx(before.layout.subject.moved(-30, 0))
    assert after.layout.elements == before.layout.elements


def onto(output, id, centre):
    shift = np.subtract(centre, element(output, id).box.centre).round().tolist()
    return in_element(id, {"nudge": shift})


def test_what_it_spoils_is_a_warning_whose_advice_takes_it_back(ad):
    before = one(ad)
    assert not before.warnings
    over_copy = touched(ad, onto(before, "cta", element(before, "headline").box.centre))
    (warning,) = (each for each in over_copy.warnings if each.code == "overlap")
    assert warning.advice.change == ((("cta", "nudge"), (0, 0)),)
    assert "face-covered" in codes(touched(ad, onto(before, "cta", before.layout.heads[0].centre)))
    assert codes(touched(ad, {"subhead": {"scale": 0.4}})) == ["text-small"]
    assert "under-controls" in codes(touched(ad, {"logo": {"nudge": [0, -2000]}}, "meta/story"))


def test_words_that_are_moved_onto_their_own_colour_are_hard_to_read(ad, assets):
    ad = ad | {"image": str(assets / "grass.jpg"), "background": "black", "color": "#787878"}
    before = one(ad)
    assert "low-contrast" in codes(
        touched(ad, onto(before, "subhead", before.layout.photo.box.centre))
    )


def test_the_ground_is_drawn_again_only_if_the_photo_has_moved(ad, monkeypatch):
    draw, grounds = raster.draw, []

    def counted(scene, *rest, **options):
        grounds.extend([scene] * (scene.layer("headline") is None))
        return draw(scene, *rest, **options)

    monkeypatch.setattr(raster, "draw", counted)
    touched(ad, {"logo": {"nudge": [1, 0]}})
    assert len(grounds) == 1
    touched(ad, {"zoom": 1.05})
    assert len(grounds) == 3


def test_a_pan_that_cuts_a_kept_region_says_so(ad):
    ad = ad | {"keep": [0.35, 0.1, 0.2, 0.25]}
    assert "keep-lost" not in codes(one(ad))
    assert "keep-lost" in codes(touched(ad, {"zoom": 4, "pan": [-900, -900]}))


def test_variants_keep_a_nudge_unless_they_read_the_other_way(ad):
    variants = {
        "de": {"headline": "Nach den Sternen"},
        "ar": {"headline": "إلى النجوم"},
        "greeting": {"headline": "Say שלום to the stars"},
        "branded": {"headline": "NASA إلى النجوم", "lang": "ar"},
    }
    ad = ad | {"variants": variants}
    before = everysize.render(ad, SIZE)
    after = everysize.render(ad | {"sizes": {SIZE: {"logo": {"nudge": [4, 0]}}}}, SIZE)
    shifts = [
        element(b, "logo").box.x - element(a, "logo").box.x
        for a, b in zip(before, after, strict=True)
    ]
    assert shifts == [4, 4, 0, 4, 0]


def test_an_approved_size_keeps_its_touch_ups_when_the_words_change(ad, tmp_path):
    file, ad = tmp_path / "ad.json", ad | {"look": "type"}

    def render(nudge, **changes):
        file.write_text(
            json.dumps(ad | {"sizes": {"580x400": {"cta": {"nudge": nudge}}}} | changes)
        )
        return everysize.render(file, "580x400")

    first = render([150, 0])
    first.save(tmp_path / "out")
    everysize.approve(tmp_path / "out")
    assert render([150, 0])[0].data == first[0].data
    old, new = element(first[0], "cta"), element(render([150, 0], cta="Book it")[0], "cta")
    assert (new.text, new.box.likeness(old.box) > 0.5) == ("Book it", True)
    assert render([151, 0]).failed[0].notice.code == "approval-outdated"


@pytest.mark.parametrize("keys", [{"zoom": 2}, {"cta": {"text": "Go", "nudge": [1, 1]}}])
def test_outside_a_fix_it_is_refused(ad, keys):
    with pytest.raises(InputError, match="is for one size"):
        everysize.render(ad | keys, SIZE)
