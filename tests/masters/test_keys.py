"""Each key of the ad file changes an ad with a master, or is refused by name."""

import copy
from pathlib import Path

import numpy as np
import pytest
from feed.shop import PRODUCT
from helpers import codes, draw_logo, element, lines, one, pixels
from masters.imported import (
    NAVY,
    TALL,
    WIDE,
    YELLOW,
    as_dict,
    imported,
    in_outlines,
    scenery,
    share_of,
    tall,
    wide,
)
from PIL import Image, ImageDraw

import everysize
from everysize.errors import InputError
from everysize.read.ad_file import AdReader
from everysize.read.overrides import overridden

RED = (255, 0, 0)
BOX = "300x250"


def with_keys(ad, keys):
    """As if they were typed beside the ad's own."""
    spelt = (AdReader().document(each, Path(), "the ad") for each in (ad, keys))
    return overridden(*spelt)


def fixed(**keys):
    return {"sizes": {WIDE: keys}}


def drawn(ad, size=WIDE):
    return pixels(one(ad, size, format="png"))


def words(output, id):
    return " ".join(lines(output, id))


@pytest.fixture(scope="module")
def two_masters(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("two"), wide(), tall())


@pytest.mark.parametrize(
    "keys",
    [
        {"background": "#500"},
        {"color": "#f00"},
        {"arrangement": "column"},
        {"headline": {"color": "brand"}, "palette": {"brand": "#f00"}},
        {"headline": {"weight": 300}},
        {"headline": {"italic": True}},
        {"headline": {"case": "upper"}},
        {"headline": {"tracking": 0.1}},
        {"headline": {"text": ["Summer is ", {"text": "here", "superscript": True}]}},
        {"headline": {"text": "Summer\nis here", "align": "right"}},
        {"subhead": False},
        {"subhead": ""},
        {"price": "$5"},
        {"price": {"now": "$49", "was": "$60"}},
        {"price": {"now": ""}},
        {"badge": "New"},
        {"cta": {"fill": "#f00"}},
        {"legal": {"needs": "price", "required": False}, "price": False},
        {"elements": {"note": "Free delivery"}},
        {"elements": {"image": False}},
        fixed(cta={"at": [0.4, 0.8]}),
        fixed(logo={"size": 20}),
    ],
    ids=str,
)
def test_a_key_that_applies_changes_the_ad(master_ad, keys):
    assert not np.array_equal(drawn(with_keys(master_ad, keys)), drawn(master_ad))


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"crop": [0, 0, 0.5, 0.5]}, "`crop`"),
        ({"compositions": "panel"}, "`compositions`"),
        ({"cutout": True}, "`cutout`"),
        ({"wrap": "greedy"}, "`wrap`"),
        ({"arrangement": "left"}, "arrangement 'left'"),
        ({"logo": {"corner": "top-right"}}, "`logo.corner`"),
        ({"logo": {"clear_space": 1}}, "`logo.clear_space`"),
        ({"logo": {"on_dark": "white.png"}}, "`logo.on_dark`"),
        ({"cta": {"radius": 0}}, "`cta.radius`"),
        ({"headline": {"fill": "#f00"}}, "`headline.fill`"),
        ({"headline": {"at": [0.5, 0.5]}}, "`headline.at`"),
        ({"headline": {"size": 0.1}}, "`headline.size`"),
        ({"headline": {"needs": "ground"}}, "`headline.needs`"),
        (fixed(headline={"at": [0.5, 0.5], "width": 99}), "`headline.width`"),
        ({"elements": {"ground": {"required": True}}}, "`elements.ground.required`"),
        ({"elements": {"ground": {"color": "#f00"}}}, "`background` instead"),
        ({"elements": {"cta-plate": "Go"}}, "`elements.cta-plate.text`"),
        (fixed(elements={"image": {"at": [0.5, 0.5]}}), "`elements.image.at`"),
        ({"sizes": {"320x50": {"elements": {"grund": False}}}}, "Did you mean 'ground'"),
    ],
    ids=str,
)
def test_a_key_that_does_not_apply_is_refused(master_ad, keys, named):
    with pytest.raises(InputError, match=named):
        drawn(with_keys(master_ad, keys))


def test_keys_that_only_take_something_back_are_no_error(master_ad):
    keys = {"crop": False, "compositions": False, "cutout": False, "wrap": "balanced"}
    keys |= {"logo": {"corner": False, "clear_space": 0}, "badge": {"radius": 0.2}}
    assert np.array_equal(drawn(with_keys(master_ad, keys)), drawn(master_ad))


def test_marks_and_backgrounds_need_a_photo_and_a_ground(master_ad):
    layers = master_ad["masters"][WIDE]["layers"]
    layers["image"]["role"] = layers["ground"]["role"] = "band"
    for key, value in (("focus", [0.5, 0.5]), ("background", "#f00")):
        with pytest.raises(InputError, match=f"`{key}` does not apply"):
            drawn(master_ad | {key: value})


@pytest.mark.parametrize("key", ["focus", "keep"])
def test_a_mark_steers_the_crop_of_the_photo(master_ad, key, tmp_path):
    photo = Image.new("RGB", (480, 900), "#b0c0d0")
    for y in (135, 765):
        ImageDraw.Draw(photo).circle((240, y), 80, "#d04010")
    photo.save(tmp_path / "two.png")
    master_ad["image"] = str(tmp_path / "two.png")

    def middle_shown(y):
        mark = [0.5, y] if key == "focus" else [0.4, y - 0.04, 0.2, 0.08]
        return one(master_ad | {key: mark}, "970x90").layout.photo.source.centre[1] / 900

    assert middle_shown(0.15) < 0.3 < 0.7 < middle_shown(0.85)


def test_a_region_to_avoid_is_cropped_away_or_warned_of(master_ad):
    ad = master_ad | {"avoid": [0, 0.4, 1, 0.2]}
    source = one(ad, "970x90").layout.photo.source
    assert source.bottom < 0.42 * 900 or source.y > 0.58 * 900
    assert "avoid-shown" in codes(one(ad, WIDE))


def test_the_ads_colour_spares_copy_on_a_plate(master_ad):
    output = one(master_ad | {"color": "#f00"}, WIDE, format="png")
    assert share_of(pixels(output), RED, element(output, "headline").box) > 0.2
    assert share_of(pixels(output), RED, element(output, "cta").box) == 0


def test_a_plain_layer_takes_a_colour(master_ad):
    master_ad["masters"][WIDE]["layers"]["ground"] |= {"image": None, "color": "#14285a"}
    assert share_of(drawn(master_ad | {"elements": {"ground": {"color": "#f00"}}}), RED) > 0.4


def test_outlines_take_a_colour_or_a_fill_but_no_other_style(master_ad):
    ad = in_outlines(in_outlines(master_ad, "headline"), "cta")
    output = one(ad | {"headline": {"color": "#f00"}, "cta": {"fill": "#f00"}}, WIDE, format="png")
    for id in ("headline", "cta"):
        assert share_of(pixels(output), RED, element(output, id).box) > 0.2
    with pytest.raises(InputError, match=r"`headline\.weight`.*Type the headline's words"):
        drawn(ad | {"headline": {"weight": 300}})


def test_a_stated_case_outranks_the_masters_capitals(master_ad):
    master_ad["masters"][WIDE]["layers"]["cta"]["lettering"]["case"] = "upper"
    assert words(one(master_ad | {"cta": "Buy it"}, WIDE), "cta") == "BUY IT"
    assert (
        words(one(master_ad | {"cta": {"text": "Buy it", "case": "none"}}, WIDE), "cta") == "Buy it"
    )


def test_a_new_price_takes_the_place_of_the_masters(master_ad):
    ad = master_ad | {"variants": {"eu": {"price": "45 €"}}}
    outputs = everysize.render(ad, WIDE)
    assert [words(output, "price").replace("\xa0", " ") for output in outputs] == ["$49", "45 €"]


def test_shorter_words_are_used_where_room_runs_out(master_ad):
    headline = {"text": "Summer is here at last, and so is all that it takes", "shorter": "Summer"}
    assert words(one(master_ad | {"headline": headline}, "200x50"), "headline") == "Summer"


def test_required_and_priority_decide_what_goes(master_ad):
    def dropped(**keys):
        return one(with_keys(master_ad, keys), "200x50").layout.dropped

    assert "subhead" in dropped()
    assert "subhead" not in dropped(subhead={"required": True})
    assert "subhead" not in dropped(subhead={"priority": 900})


def test_a_product_is_cut_out_when_asked_or_else_warned_of(master_ad, tmp_path):
    packshot = Image.new("RGB", (800, 800), "white")
    ImageDraw.Draw(packshot).ellipse((100, 100, 700, 700), PRODUCT)
    packshot.save(tmp_path / "box.png")
    scenery((600, 600)).save(tmp_path / "busy.png")

    def made(name):
        product = {"image": str(tmp_path / name), "cutout": True}
        return one(master_ad | {"product": product}, WIDE, format="png")

    output = made("box.png")
    assert element(output, "product").image.matte
    assert share_of(pixels(output), NAVY, element(output, "product").box) > 0.1
    assert "cutout-declined" in codes(made("busy.png"))


def test_a_translation_warns_of_copy_that_is_left_even_in_outlines(master_ad):
    ad = in_outlines(master_ad, "subhead")
    ad["variants"] = {"de": {"headline": "Der Sommer ist da", "legal": False}}
    (output,) = everysize.render(ad, WIDE, variants="de")
    left = {warning.element for warning in output.warnings if warning.code == "untranslated"}
    assert left == {"subhead", "cta"}


def test_each_master_keeps_its_own_words_until_they_are_changed(two_masters, tmp_path):
    def headlines(keys):
        outputs = everysize.render(with_keys(as_dict(two_masters), keys), [WIDE, TALL])
        return [words(output, "headline") for output in outputs]

    assert headlines({}) == ["Summer is here", "Summer"]
    assert headlines({"color": "#f00"}) == ["Summer is here", "Summer"]
    assert headlines({"headline": {"weight": 400}}) == ["Summer is here", "Summer"]
    assert headlines({"headline": "Winter"}) == ["Winter", "Winter"]
    assert headlines({"headline": "Summer"}) == ["Summer", "Summer"]
    assert headlines({"sizes": {"tall": {"headline": "Summer is here"}}}) == ["Summer is here"] * 2

    draw_logo(tmp_path / "logo.png", "#f00")
    ad = as_dict(two_masters) | {"logo": str(tmp_path / "logo.png")}
    for output in everysize.render(ad, [WIDE, TALL], format="png"):
        assert share_of(pixels(output), RED, element(output, "logo").box) > 0.5


def test_what_one_master_lacks_is_added_only_if_it_is_required(two_masters):
    ad = as_dict(two_masters)
    assert element(one(ad, TALL), "legal") is None
    assert element(one(with_keys(ad, {"legal": {"required": True}}), TALL), "legal")


def test_a_file_that_extends_an_import_can_correct_one_layer(master_ad_file):
    layers = {"image": {"role": "band"}}
    ad = {"extends": str(master_ad_file), "masters": {WIDE: {"layers": layers}}}
    output = one(ad, WIDE, format="png")
    assert output.layout.photo is None
    assert share_of(pixels(output), NAVY, (440, 0, 160, 300)) < 0.1


def test_copy_that_is_called_decoration_keeps_its_artwork(master_ad):
    before = drawn(master_ad)
    master_ad["masters"][WIDE]["layers"]["subhead"]["role"] = "decoration"
    assert np.abs(drawn(master_ad).astype(int) - before).mean() < 0.1
    with pytest.raises(InputError, match="A decoration has no words"):
        drawn(master_ad | {"subhead": "Other words"})


def test_a_plate_whose_label_is_removed_stays_as_decoration(master_ad):
    del master_ad["cta"], master_ad["masters"][WIDE]["layers"]["cta"]
    assert share_of(drawn(master_ad), YELLOW, (40, 220, 100, 28)) == 1


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda layers: layers["cta-plate"].update(on="cta"), "`on` itself, by way of cta"),
        (lambda layers: layers.pop("cta-plate"), "unknown layer 'cta-plate'"),
        (lambda layers: layers.pop("image"), "no master has one"),
        (lambda layers: layers["logo"].update(role="lgoo"), "Did you mean 'logo'"),
        (lambda layers: layers["ground"].update(image="gone.svg"), "gone.svg"),
        (lambda layers: layers["logo"].update(box=[900, 0, 9, 9], body=None), "lies off"),
    ],
)
def test_a_wrong_edit_of_the_layers_gets_one_error(master_ad, edit, message):
    ad = copy.deepcopy(master_ad)
    edit(ad["masters"][WIDE]["layers"])
    with pytest.raises(InputError, match=message):
        drawn(ad)


def test_a_new_photo_is_cropped_round_its_subject_at_the_masters_own_size(master_ad, tmp_path):
    photo = Image.new("RGB", (1500, 600), "#b0c0d0")
    ImageDraw.Draw(photo).circle((250, 300), 110, RED)
    photo.save(tmp_path / "left.png")
    assert share_of(drawn(master_ad | {"image": str(tmp_path / "left.png")}), RED) > 0.045


def test_a_logo_is_at_least_as_tall_as_stated(master_ad):
    ad = with_keys(master_ad, {"logo": {"min_height": 40}})
    for output in everysize.render(ad, [WIDE, "300x600", "728x90"]):
        assert element(output, "logo").box.height >= 39.5
