"""A designer's own ad as HTML5."""

import pytest
from html5.test_html5 import SIZES, assert_alike, opened, raster_of, resized, unpacked
from masters.imported import WIDE

import everysize

TILE = 36  # a browser resamples the artwork's edges, which here are yellow on navy


@pytest.mark.parametrize("keys", [{}, {"headline": "Winter is near", "color": "#ffd0d0"}])
def test_it_looks_like_the_raster_one(browser, master_ad, keys, tmp_path):
    ad, sizes = master_ad | keys, f"{WIDE},{SIZES}"
    bundles = everysize.render(ad, sizes, format="html5")
    with browser.new_page(offline=True) as page:
        for bundle, raster in zip(bundles, raster_of(ad, sizes), strict=True):
            assert len(bundle.data) <= 150_000
            resized(page, *bundle.placement.pixels)
            page.goto(unpacked(bundle.data, tmp_path / bundle.placement.size))
            assert_alike(page.screenshot(), raster.data, mean=4, tile=TILE)


def test_one_responsive_ad_looks_like_each_raster_one(browser, master_ad, tmp_path):
    bundle = everysize.render(master_ad, "300x250", responsive=True).responsive[None]
    assert len(bundle) <= 150_000
    with opened(browser, bundle, tmp_path, 300, 250) as page:
        for raster in raster_of(master_ad, "300x250,728x90,160x600"):
            resized(page, *raster.placement.pixels)
            assert_alike(page.screenshot(), raster.data, mean=4, tile=TILE)


def test_a_2x_ad_has_twice_the_pixels(browser, master_ad, tmp_path):
    bundle = everysize.render(master_ad, "300x250@2x", format="html5")[0].data
    with opened(browser, bundle, tmp_path, 300, 250, device_scale_factor=2) as page:
        assert_alike(page.screenshot(), raster_of(master_ad, "300x250@2x")[0].data, mean=4)


def test_more_artwork_than_a_zip_may_hold_becomes_one_picture(browser, master_ad, tmp_path):
    layers = master_ad["masters"][WIDE]["layers"]
    for n in range(45):
        box = [170 + 28 * (n % 9), 225 + 14 * (n // 9), 23, 7]
        layers[f"dot-{n}"] = {"role": "decoration", "image": master_ad["logo"], "box": box}
    bundle = everysize.render(master_ad, WIDE, format="html5")[0].data
    with opened(browser, bundle, tmp_path, 600, 300) as page:
        assert_alike(page.screenshot(), raster_of(master_ad, WIDE)[0].data, mean=4)
