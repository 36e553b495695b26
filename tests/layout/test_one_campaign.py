"""What is decided once for an ad holds in every size, whatever its copy, photo and look."""

import random
from itertools import permutations

import numpy as np
import pytest
from helpers import job_for, placement
from layout.test_properties import random_ad, random_size

from everysize.errors import SizeError
from everysize.model.color import Color
from everysize.model.geometry import Box
from everysize.read.placements import Catalogue

SIZES = [each for each in Catalogue().select("google,amazon,meta/square") if each.content == "ad"]
SEEDS = range(100, 116)
TRANSLATED = {
    "de": {
        "headline": "Greif nach den Sternen",
        "subhead": "Tage der offenen Tür",
        "cta": "Buchen",
    },
    "fr": {"headline": "Visez les étoiles", "subhead": "Portes ouvertes", "cta": "Réserver"},
}


def layouts(ad, slots=SIZES):
    """Each placement that can be made, with its layout."""
    job = job_for(ad)
    for slot in slots:
        try:
            yield slot, job.layout(slot)
        except SizeError:
            assert min(slot.width, slot.height) < 200  # only a small size may be too small


def box_of(layout, id):
    return next((each.box for each in layout.elements if each.id == id), None)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_look_one_palette_and_one_side_for_the_picture(seed, assets):
    made = [layout for _, layout in layouts(random_ad(random.Random(seed), assets))]
    assert len({(x.look, x.scene.ground, x.guides.ink, x.guides.accent) for x in made}) == 1
    names = {x.arrangement.removeprefix("row-") for x in made if x.photo}
    assert not {"left", "right"} <= names
    assert not ("bottom" in names and names & {"top", "split"})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_logo_is_modest_and_has_a_home(seed, assets):
    ad = {"logo": str(assets / "black.png")} | random_ad(random.Random(seed), assets)
    for slot, layout in layouts(ad):
        logo = box_of(layout, "logo")
        assert logo.area < 0.09 * layout.scene.width * layout.scene.height, slot.name
        if band := layout.guides.band:
            assert band.scaled(slot.scale, slot.scale).holds(logo)
            continue
        others = [x.box for x in layout.elements if x.id not in ("logo", "badge", "legal")]
        message = box_of(layout, "headline")
        is_first = logo.bottom <= message.y
        is_at_end = all(logo.right <= x.x for x in others) or all(logo.x >= x.right for x in others)
        assert is_first or is_at_end, slot.name


@pytest.mark.parametrize("logo", ["logo.png", "black.png", "white.png"])
@pytest.mark.parametrize("photo", ["astronaut.jpg", "coffee.jpg", "chelsea.jpg", "studio.png"])
@pytest.mark.parametrize("look", ["auto", "editorial", "sale", "band", "type"])
def test_a_ground_that_is_chosen_never_needs_a_tab(ad, assets, photo, logo, look):
    ad |= {"image": str(assets / photo), "logo": str(assets / logo), "look": look}
    for slot, layout in layouts(ad, map(placement, ["300x250", "160x600", "728x90"])):
        assert not next(x for x in layout.elements if x.id == "logo").plate, slot.name


@pytest.mark.parametrize("seed", SEEDS)
def test_small_print_lies_along_the_foot(seed, assets):
    ad = random_ad(random.Random(seed), assets) | {"legal": "Terms apply."}
    for slot, layout in layouts(ad):
        legal = box_of(layout, "legal")
        copy = [x.box for x in layout.elements if x.id not in ("legal", "logo", "badge")]
        for box in copy:  # a strip's button may stand beside it, but never lower
            is_beside = (box.x > legal.right or box.right < legal.x) and box.bottom <= legal.bottom
            assert legal.y >= box.bottom or is_beside, slot.name
        assert layout.scene.height - legal.bottom < max(0.13 * layout.scene.height, 14), slot.name


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_a_stated_background_is_seen_in_every_size(seed, assets):
    ground = Color(20, 70, 60)
    ad = random_ad(random.Random(seed), assets) | {"background": "#14463c"}
    job = job_for(ad)
    for slot, layout in layouts(ad, SIZES[::2]):
        is_ground = (job.pixels(layout.scene)[..., :3] == ground).all(2)
        assert np.mean(is_ground) > 0.1, slot.name


@pytest.mark.parametrize("seed", SEEDS)
def test_a_larger_canvas_never_shows_less_copy(seed, assets):
    rng = random.Random(seed)
    ad = random_ad(rng, assets) | {"subhead": "Open days all summer", "badge": "Save 30%"}
    ad["headline"] = {"text": "The big winter sale on every sofa", "shorter": ["Sofa sale"]}
    slots = [placement([random_size(rng)]) for _ in range(20)]
    slots += [placement([(each.width, each.height)]) for each in SIZES[:20]]
    shown = {}
    job = job_for(ad)
    for slot in slots:
        try:
            elements = job.layout(slot).elements
        except SizeError:
            continue
        shown[slot.width, slot.height] = {x.id: len(x.text) for x in elements if x.id != "price"}
    assert len({str(each) for each in shown.values()}) > 1
    for small, large in permutations(shown, 2):
        if small[0] <= large[0] and small[1] <= large[1]:
            for id, length in shown[small].items():
                assert shown[large].get(id, -1) >= length, (small, large, id)


@pytest.mark.parametrize("look", ["auto", "photo", "editorial", "sale", "band"])
def test_languages_share_one_layout(ad, look):
    variants = {lang: words | {"lang": lang} for lang, words in TRANSLATED.items()}
    job = job_for(ad | {"look": look, "lang": "en", "variants": variants})
    for slot in SIZES[:20]:
        made = [job.layout(slot, variant) for variant in (None, *variants)]
        kept = {(x.arrangement, x.dropped, x.photo, box_of(x, "logo")) for x in made}
        assert len(kept) == 1, slot.name


def test_a_language_that_cannot_share_spoils_no_other(ad):
    endless = "Greif nach den Sternen und nach allem, was noch weit dahinter liegt, " * 2
    variants = {"fr": TRANSLATED["fr"] | {"lang": "fr"}}
    long = {"de": TRANSLATED["de"] | {"lang": "de", "headline": endless}}
    slot = placement("320x50")
    alone, beside = (job_for(ad | {"variants": variants | more}) for more in ({}, long))
    assert alone.layout(slot, "fr").scene == beside.layout(slot, "fr").scene


def test_a_story_keeps_its_subject_clear_of_the_controls(studio_ad):
    retail = {"price": {"now": "$19", "was": "$25"}, "badge": "Save 30%", "legal": "Terms apply."}
    slot = placement("meta/story")
    for ad in (studio_ad, studio_ad | retail):
        subject = job_for(ad).layout(slot).subject
        assert Box(*slot.safe_zone()).within(subject).area > 0.8 * subject.area


def test_one_long_word_costs_no_other_language_its_copy(ad):
    headline = {"text": "The big winter sofa sale", "shorter": ["Sofa sale"]}
    german = {"text": "Der große Winterschlussverkauf", "shorter": ["Sofa-Sale"]}
    variants = {"de": TRANSLATED["de"] | {"lang": "de", "headline": german}}
    job = job_for(ad | {"headline": headline, "look": "sale", "variants": variants})
    for size in ("120x600", "160x600", "300x600", "300x1050"):
        words = {x.id: x.text for x in job.layout(placement(size)).elements}
        assert (words["headline"], words["subhead"]) == (headline["text"], ad["subhead"]), size
