"""A whole offer in a low strip."""

import pytest
from helpers import element, lines, one

OFFER = {
    "look": "sale",
    "headline": "Winter sofa sale",
    "subhead": False,
    "cta": "Shop now",
    "price": {"now": "$699", "was": "$999"},
    "legal": "Ends 31 January. Selected lines only.",
}


@pytest.mark.parametrize("size", ["728x90", "970x90"])
def test_a_leaderboards_small_print_stays_under_the_headline(ad, size):
    output = one(ad | OFFER, size)
    headline, legal, price = (element(output, id).box for id in ("headline", "legal", "price"))
    assert abs(legal.x - headline.x) <= 2
    assert legal.y >= headline.bottom
    assert price.x - max(legal.right, headline.right) >= 16
    for id in ("logo", "cta"):
        assert element(output, id).box.centre[1] == pytest.approx(45, abs=2)


def test_a_mobile_strip_gives_up_its_picture_for_an_offer_but_not_for_short_copy(ad):
    assert one(ad | OFFER, "320x50").layout.photo is None
    assert one(ad | {"headline": "Hello", "subhead": False, "cta": "Go"}, "320x50").layout.photo


@pytest.mark.parametrize("look", ["band", "editorial"])
@pytest.mark.parametrize("size", ["300x250", "250x250", "300x600"])
def test_a_headline_is_not_broken_at_a_hyphen_where_spaces_will_do(ad, look, size):
    source = ad | {"look": look, "headline": "Pensé pour les longs week-ends", "subhead": False}
    assert not any(line.endswith("-") for line in lines(one(source, size), "headline"))
