import numpy as np
import pytest
import skimage.data
from PIL import Image, ImageDraw, ImageFilter
from psd.master import WHITE, Master, add_effect, lettering

import everysize

NAVY, YELLOW, RED = (16, 42, 84), (255, 212, 59), (200, 30, 40)


def navy(**options):
    master = Master(**options)
    master.fill(NAVY)
    return master


def cup(side=320):
    image = Image.fromarray(skimage.data.coffee()[:, 100:500]).resize((side, side))
    mask = Image.new("L", image.size)
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
    image.putalpha(mask)
    return image


def wordmark(size=28):
    return lettering([("BREWLY", {"size": size, "color": WHITE})])


def is_all(pixels, color):
    return abs(pixels - color).max() <= 2


def full_master():
    """No layer's name says what it is."""
    master = navy()
    master.pixels(cup(), (530, 90))
    master.pixels(wordmark(), (40, 30))
    emphasis = ("every", {"color": YELLOW, "font": "Inter-BoldItalic"})
    master.text(["Fresh coffee\r", emphasis, " morning"], (40, 110), 28, zoom=2, font="Inter-Bold")
    master.text("Roasted this week, at your door", (40, 260), 24)
    master.shape((40, 330, 200, 56), YELLOW, radius=28)
    master.text("Order now", (80, 348), 24, color=(20, 20, 20))
    master.shape((760, 30, 100, 100), RED, radius=50)
    master.text("-30%", (775, 68), 28)
    master.text("Terms apply. While stocks last.", (40, 470), 12)
    return master


def test_every_role_is_found_without_names(imported):
    result = imported(full_master())
    ad = result.ad
    assert ad["headline"] == {
        "text": [
            "Fresh coffee ",
            {"text": "every", "italic": True, "color": "#ffd43b"},
            " morning",
        ],
        "font": "Inter",
        "weight": 700,
        "color": "#ffffff",
        "align": "left",
        "at": pytest.approx([0.25, 0.34], abs=0.02),
        "size": 0.112,  # 28 px, in a layer that is scaled by 2
    }
    assert ad["subhead"]["text"] == "Roasted this week, at your door"
    assert ad["legal"]["text"] == "Terms apply. While stocks last."
    button = [ad["cta"][key] for key in ("text", "color", "fill", "radius")]
    assert button == ["Order now", "#141414", "#ffd43b", pytest.approx(0.5, abs=0.03)]
    assert (ad["badge"]["text"], ad["badge"]["fill"]) == ("-30%", "#c81e28")
    assert result.picture(ad["product"]).shape == (320, 320, 4)
    assert ad["product"]["at"] == [0.767, 0.5] and ad["product"]["size"] == 0.64
    assert result.picture(ad["logo"]).shape[1::-1] == wordmark().size
    assert is_all(result.picture(), NAVY) and ad["background"] == "#102a54"
    assert all(f"\n  {role} " in result.report for role in set(ad) - {"background"})

    outputs = everysize.render(result.path, "300x600,728x90")
    assert not outputs.failed
    roles = {element.role for element in outputs["300x600"].layout.elements}
    assert roles >= {"headline", "cta", "legal", "logo", "product"}


def test_names_outrank_looks_but_a_texts_own_words_are_no_name(imported):
    master = navy()
    master.text("Small but first", (40, 40), 20, name="H1_Überschrift")
    master.group("subHeadline", master.text("Large but second", (40, 120), 60))
    master.text("The logo and the button", (40, 260), 30)
    master.group("Logo", master.shape((600, 400, 40, 40), RED), master.text("Co", (650, 400), 40))
    result = imported(master)
    assert result.ad["headline"]["text"] == "Small but first"
    assert result.ad["subhead"]["text"] == "Large but second"
    assert result.ad["elements"]["text"]["text"] == "The logo and the button"
    assert result.picture(result.ad["logo"]).shape[1] > 90


def test_only_text_that_shows_is_taken_and_none_stays_in_the_picture(imported):
    master = navy()
    master.text("Buried under the ground", (40, 40), 70)
    master.fill(NAVY)
    master.text("Hidden layer", (40, 40), 70).visible = False
    master.group("German", master.text("Hidden group", (40, 140), 70)).visible = False
    master.text("Off the canvas", (950, 40), 70)
    master.pixels(lettering([("The one that shows", {"size": 50, "color": RED})]), (44, 304))
    master.text("The one that shows", (42, 302), 50, color=YELLOW)
    master.text("The one that shows", (40, 300), 50)
    result = imported(master)
    assert set(result.ad) == {"image", "background", "headline"}
    assert (result.ad["headline"]["text"], result.ad["headline"]["color"]) == (
        "The one that shows",
        "#ffffff",
    )
    assert is_all(result.picture(), NAVY)
    assert "'Buried under the ground': its text does not show" in result.report


def test_a_headline_in_several_layers_is_one(imported):
    master = navy()
    master.text("off", (330, 190), 40)
    master.text("Up to", (40, 90), 40)
    master.text("50%", (40, 140), 130, color=YELLOW)
    ad = imported(master).ad
    runs = [run if isinstance(run, str) else run["text"] for run in ad["headline"]["text"]]
    assert "".join(runs).split() == ["Up", "to", "50%", "off"] and "subhead" not in ad


def test_one_layer_may_hold_a_headline_and_a_subhead(imported):
    master = navy()
    master.text(["Big news\r", ("And the details of it", {"size": 22})], (40, 90), 60)
    ad = imported(master).ad
    assert (ad["headline"]["text"], ad["subhead"]["text"]) == ("Big news", "And the details of it")


@pytest.mark.parametrize(
    ("typed", "flowing"),
    [
        ("Summer starts \rhere", "Summer starts here"),
        ("SUMMER\rSALE", "SUMMER SALE"),
        ("It works.\rit really does", "It works.\nit really does"),
        ("Free delivery\rEasy returns", "Free delivery\nEasy returns"),
        ("hand-\rmade", "hand-made"),
        ('Say "hi" \\ {x}\r#1 ]', 'Say "hi" \\ {x} #1 ]'),
    ],
)
def test_line_breaks_stay_only_where_they_mean_something(imported, typed, flowing):
    master = navy(size=(400, 200))
    master.text(typed, (20, 20), 30, name='A "name"\n[cut] \x1b')
    result = imported(master)
    assert result.ad["headline"]["text"] == flowing and "\x1b" not in result.report


def test_missing_fonts_are_named_and_the_ad_still_renders(imported):
    master = navy()
    master.text("Wake up", (40, 90), 60, font="NoSuchGrotesk-ExtraBold", caps=1, justification=2)
    result = imported(master)
    headline = result.ad["headline"]
    assert "font" not in headline
    assert [headline[key] for key in ("weight", "case", "align")] == [800, "upper", "center"]
    assert "NoSuchGrotesk-ExtraBold" in result.report
    assert '# font = "NoSuchGrotesk-ExtraBold"' in result.path.read_text()
    assert everysize.render(result.path, "300x250")[0].layout.elements[0].text == "WAKE UP"


def test_icons_and_odd_badges_are_kept_as_pixels(imported):
    master = navy()
    master.text("Wake up", (40, 90), 60)
    master.shape((40, 300, 60, 50), RED, radius=8)
    master.text("Q", (58, 312), 30, font="Wingdings-Regular")
    master.star((600, 60), 160, RED)
    master.text("-20%", (640, 128), 32)
    result = imported(master)
    icon, sticker = (result.picture(result.ad["elements"][id]) for id in ("icon", "sticker"))
    assert icon.shape == (50, 60, 4) and sticker.shape[0] > 150
    assert all((pixels == 255).all(2).sum() > 30 for pixels in (icon, sticker))  # the white glyphs
    assert is_all(result.picture(), NAVY)


def test_a_hollow_button_and_a_price(imported):
    master = navy()
    master.text("Wake up", (40, 40), 60)
    master.text("$19.90", (40, 170), 70)
    master.shape((40, 330, 220, 60), YELLOW, radius=12, outline=3)
    master.text("Our blends", (85, 350), 24, color=YELLOW)
    result = imported(master)
    assert result.ad["headline"]["text"] == "Wake up" and result.ad["price"]["now"] == "$19.90"
    cta = result.ad["cta"]
    assert (cta["fill"], cta["radius"]) == ("#102a54", pytest.approx(0.2, abs=0.04))
    assert cta["color"] == "#ffd43b" and "now filled" in result.report
    assert is_all(result.picture(), NAVY)


def test_effects_give_their_colour_or_are_named(imported):
    master = navy()
    add_effect(master.text("Wake up", (40, 40), 60, color=RED), b"FrFX", WHITE)
    add_effect(master.text("It is morning", (40, 200), 30), b"SoFi", YELLOW)
    add_effect(master.shape((0, 400, 900, 100), RED, name="Band"), b"IrSh", WHITE)
    result = imported(master)
    assert result.ad["subhead"]["color"] == "#ffd43b"
    assert (result.ad["headline"]["color"], result.ad["background"]) == ("#c81e28", "#ffffff")
    assert "headline: stroke" in result.report and "inner shadow of 'Band'" in result.report


def test_a_mask_cuts_a_product_out_of_its_photo(imported):
    master = navy()
    photo = master.pixels(cup().convert("RGB"), (500, 90))
    photo.create_mask(cup().getchannel("A"))
    result = imported(master)
    alpha = result.picture(result.ad["product"])[..., 3]
    assert (alpha == np.array(cup().getchannel("A"))).all()


def test_a_logo_keeps_the_colour_that_it_stood_on(imported):
    master = navy()
    master.shape((0, 420, 220, 80), RED)
    master.pixels(wordmark(40), (25, 445), "logo")
    result = imported(master)
    assert is_all(result.picture(result.ad["logo"])[2, 50], (*RED, 255))
    assert is_all(result.picture(), NAVY)


def test_smart_objects_give_their_full_resolution(imported):
    photo, logo = Image.fromarray(skimage.data.coffee()), wordmark(120)
    master = Master((200, 100))
    master.smart_object(photo, (0, -50, 300, 200))
    master.fill((0, 0, 0)).opacity = 64
    master.smart_object(logo, (10, 10, logo.width // 6, logo.height // 6), "brand_logo.png")
    result = imported(master)
    assert result.picture(result.ad["logo"]).shape[1] > 0.95 * logo.width
    sharp, wanted = result.picture(), np.array(photo)[100:300, :400] * 0.75
    soft = Image.fromarray(wanted.astype(np.uint8)).resize((200, 100)).resize((400, 200))
    assert sharp.shape == wanted.shape
    assert abs(sharp - wanted).mean() < 0.6 * abs(soft - wanted).mean()


def test_an_original_that_differs_from_the_canvas_is_not_used(imported):
    master, logo = navy(), wordmark(120)
    recoloured = lettering([("BREWLY", {"size": 120, "color": RED})])
    master.smart_object(logo, (40, 30, 160, 30), "logo.png", shown=recoloured)
    result = imported(master)
    assert result.picture(result.ad["logo"]).shape == (30, 160, 4)


def test_what_was_blurred_or_erased_does_not_come_back_from_the_original(imported):
    photo = Image.fromarray(skimage.data.coffee())
    blurred = photo.filter(ImageFilter.GaussianBlur(8))
    logo, erased = wordmark(120), wordmark(120)
    erased.paste((0, 0, 0, 0), (0, 0, 20, 30))
    master = Master((300, 200))
    master.smart_object(photo, (0, 0, 300, 200), shown=blurred)
    master.smart_object(logo, (10, 10, logo.width // 3, logo.height // 3), "logo.png", erased)
    result = imported(master)
    assert abs(result.picture() - blurred).mean() < 0.1 * abs(np.array(photo, int) - blurred).mean()
    assert result.picture(result.ad["logo"])[:8, :5, 3].max() < 30


def test_the_largest_artboard_with_text_is_the_default(imported):
    master = Master((1500, 600))
    master.artboard("Empty", (0, 0, 600, 600), master.shape((0, 0, 600, 600), RED))
    master.artboard("Small", (620, 0, 300, 100), master.text("Short", (640, 30), 30))
    master.artboard("Large", (1000, 100, 400, 300), master.text("The long one", (1020, 200), 40))
    result = imported(master)
    assert result.ad["headline"]["text"] == "The long one" and "'Small'" in result.report
    assert result.ad["headline"]["at"] == pytest.approx([0.36, 0.39], abs=0.03)
    assert result.picture().shape == (300, 400, 3) and is_all(result.picture(), 0)
    assert imported(master, artboard="small").ad["headline"]["text"] == "Short"
    with pytest.raises(everysize.InputError, match="Did you mean 'Small'"):
        imported(master, artboard="smal")


@pytest.mark.parametrize("kind", [{"mode": "CMYK"}, {"depth": 16}, {"big": True}, {"mode": "L"}])
def test_other_kinds_of_file_give_the_same_ad(imported, kind):
    master = Master((500, 300), **kind)
    master.fill((40, 40, 40))
    master.text("Wake up", (40, 60), 60)
    master.shape((40, 200, 180, 50), (230, 230, 230), radius=10)
    master.text("Order now", (70, 215), 24, color=(0, 0, 0))
    master.pixels(wordmark(), (370, 20))
    result = imported(master)
    ad = result.ad
    assert (ad["headline"]["text"], ad["headline"]["color"]) == ("Wake up", "#ffffff")
    assert (ad["cta"]["text"], ad["cta"]["fill"]) == ("Order now", "#e6e6e6")
    assert result.picture(ad["logo"])[..., 3].min() == 0 and is_all(result.picture(), 40)
