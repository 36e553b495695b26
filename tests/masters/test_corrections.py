"""Changing a layer's role, grouping layers and splitting one, as the editor does."""

import io
import json
import shutil
import tomllib

import numpy as np
import pytest
from made_pdfs import Pdf, share_changed, shown
from masters import designs, flat_ads
from masters.designs import CREAM, GREEN, NAVY, RED, circle, rect, text
from masters.imported import TALL, WIDE, imported, scenery, tall, twice_as_large, wide
from PIL import Image

import everysize
from everysize.errors import InputError
from everysize.masters.corrections import grouped, split, with_masters, with_role, without_master
from everysize.read.ad_file import AdReader
from everysize.read.overrides import overridden

STRIP = "468x60"
UNSEEN = 0.001  # of the pixels
_DRAWINGS = {}  # by ad and size, since most tests start from the same one


class Editor:
    """An imported ad, as a document that corrections are applied to."""

    def __init__(self, ad_file):
        self.folder, self.ad = ad_file.parent, {}
        self.state(**tomllib.loads(ad_file.read_text(encoding="utf-8")))
        self.master = next(iter(self.ad["masters"]))

    def state(self, **keys):
        spelt_out = AdReader(lambda _, path: path).document(keys, self.folder, "the ad")
        self.ad = overridden(self.ad, spelt_out)

    def saved(self):
        (self.folder / "ad.json").write_text(json.dumps(self.ad), encoding="utf-8")
        return self.folder / "ad.json"

    def layers(self, master=None):
        return self.ad["masters"][master or self.master]["layers"]

    def files(self):
        return {path: path.read_bytes() for path in self.folder.glob("artwork/*/*")}

    def drawn(self, size):
        key = json.dumps(self.ad), size
        if key not in _DRAWINGS:
            outputs = everysize.render(self.saved(), size, format="png", variants=[None])
            _DRAWINGS[key] = np.asarray(Image.open(io.BytesIO(outputs[0].data)).convert("RGB"))
        return _DRAWINGS[key]

    def correct(self, action, *arguments):
        """Whatever the correction, the master looks as it did and a far shape can be made."""
        picture, files = self.drawn(self.master), self.files()
        self.apply(action(self.saved(), self.master, *arguments))
        assert share_changed(self.drawn(self.master), picture) < UNSEEN
        assert files.items() <= self.files().items()
        self.drawn(STRIP)

    def apply(self, corrections):
        for (*outer, key), value in corrections:
            table = self.ad
            for name in outer:
                table = table.setdefault(name, {})
            if value is None:
                del table[key]
            else:
                table[key] = value

    def add(self, master):
        (self.folder / "new.svg").write_text(master, encoding="utf-8")
        self.apply(with_masters(self.saved(), [self.folder / "new.svg"])[0])

    def shown(self, size=None):
        (output,) = everysize.render(self.saved(), size or self.master, variants=[None])
        return {element.id: element for element in output.layout.elements}

    def refusal(self, action, *arguments):
        files = self.files()
        with pytest.raises(InputError) as raised:
            action(self.saved(), self.master, *arguments)
        assert self.files() == files
        assert not set("`[=") & set(str(raised.value))
        return str(raised.value)


@pytest.fixture
def editor(master_ad_file, tmp_path):
    return Editor(shutil.copytree(master_ad_file.parent, tmp_path / "ad") / "ad.toml")


@pytest.fixture
def two_masters(tmp_path):
    return Editor(imported(tmp_path, wide(), tall()))


def designed(folder, *parts):
    headline = text("Fresh coffee", 30, 70, 44, more='id="headline"')
    svg = designs.saved_size(500, 300, rect(0, 0, 500, 300, NAVY), headline, *parts)
    return Editor(designs.imported(folder, svg))


def test_the_role_that_a_layer_has_changes_nothing(editor):
    assert with_role(editor.saved(), WIDE, "headline", "headline") == []


def test_new_headline_displaces_the_old_and_both_keep_their_settings(editor):
    editor.state(
        variants={"de": {"headline": "Der Sommer ist da", "subhead": "Stühle"}},
        sizes={STRIP: {"subhead": {"nudge": [4, 0]}}},
    )
    editor.correct(with_role, "subhead", "headline")
    assert editor.layers()["text"]["role"] == "text"
    assert editor.ad["headline"] == {"text": "Chairs for every garden"}
    assert editor.ad["variants"]["de"] == {
        "headline": {"text": "Stühle"},
        "elements": {"text": {"text": "Der Sommer ist da"}},
    }
    assert editor.ad["sizes"][STRIP] == {"headline": {"nudge": [4, 0]}}


def test_displaced_small_print_is_still_small_print(editor):
    editor.correct(with_role, "subhead", "legal")
    assert editor.layers()["legal-2"]["role"] == "legal"


def test_retyped_price_keeps_its_words_as_other_copy(editor):
    editor.state(variants={"sale": {"price": "Free"}})
    editor.correct(with_role, "price", "badge")
    assert editor.ad["variants"]["sale"] == {"badge": {"text": "Free"}}


def test_copy_becomes_the_logo_and_is_read_when_it_is_copy_again(editor):
    editor.correct(with_role, "headline", "logo")
    assert "lettering" not in editor.layers()["logo"]
    assert editor.ad["logo"] == {"image": editor.layers()["logo"]["image"]}
    assert editor.layers()["picture"]["image"].endswith("logo.svg")
    editor.correct(with_role, "logo", "headline")
    assert editor.ad["headline"] == {"text": "Summer is here"}


def test_artwork_that_is_no_words_is_not_cut_up_as_copy(editor):
    editor.correct(with_role, "product", "badge")
    assert "lettering" not in editor.layers()["badge"]


def test_copy_that_was_a_picture_for_a_while_has_the_designers_font_again(editor):
    before = editor.layers()["headline"]["lettering"]
    editor.correct(with_role, "headline", "picture")
    editor.correct(with_role, "picture", "headline")
    assert editor.layers()["headline"]["lettering"] == before
    assert before["font"] == "Inter"


def test_words_with_something_stuck_to_them_are_retyped_in_their_own_style(tmp_path):
    words = text("Lie flat tonight", 30, 150, 24, CREAM, 'font-weight="800"')
    stray = designs.image(scenery((320, 200), "astronaut"), 30, 152, 180, 110)
    editor = designed(tmp_path, f'<g id="logo">{words}{stray}</g>')
    editor.correct(with_role, "logo", "subhead")
    lettering = editor.layers()["subhead"]["lettering"]
    assert (lettering["weight"] >= 600, "lines" in lettering) == (True, False)
    editor.state(subhead="Sleep well")
    assert editor.shown()["subhead"].size == pytest.approx(24, rel=0.15)


def test_words_in_place_of_a_picture_are_set_like_the_copy_beside_them(editor):
    editor.correct(with_role, "product", "text")
    editor.state(elements={"text": "New"})
    shown = editor.shown()
    new, neighbour = shown["text"], shown["headline"]
    assert (new.color, new.size) == (neighbour.color, pytest.approx(neighbour.size, rel=0.1))


def test_another_shape_takes_the_corrected_roles_and_the_ads_own_words(editor):
    editor.correct(with_role, "price", "badge")
    editor.state(badge="$39")
    editor.add(tall())
    assert "price" not in editor.layers(TALL)
    shown = editor.shown(TALL)
    assert (shown["badge"].text, shown["headline"].text) == ("$39", "Summer")


def test_what_a_person_added_stays_when_a_new_shape_has_its_own(tmp_path):
    editor = Editor(imported(tmp_path, tall()))
    editor.state(legal="Ends Sunday.")
    editor.add(wide())
    assert [editor.shown(size)["legal"].text for size in (TALL, WIDE)] == ["Ends Sunday."] * 2


def test_a_larger_file_takes_the_smaller_ones_place_and_keeps_the_others_words(two_masters):
    two_masters.state(cta="Buy")
    two_masters.add(twice_as_large(wide()))
    assert list(two_masters.ad["masters"]) == [TALL, "1200x600"]
    for size, headline in ((TALL, "Summer"), ("1200x600", "Summer is here")):
        shown = two_masters.shown(size)
        assert (shown["headline"].text, shown["cta"].text) == (headline, "Buy")


def test_the_only_master_is_not_removed(editor):
    assert "only design" in editor.refusal(without_master)


def test_the_ground_takes_over_from_a_photo_that_becomes_a_picture(editor):
    editor.correct(with_role, "image", "picture")
    assert editor.layers()["image"]["role"] == "ground"
    editor.correct(with_role, "picture", "photo")
    assert editor.layers()["image"]["role"] == "photo"


def test_role_changes_in_every_master(two_masters):
    two_masters.correct(with_role, "price", "badge")
    for master in WIDE, TALL:
        assert two_masters.layers(master)["badge"]["lettering"]["reads"] == "$49"


def test_group_and_split_change_one_master(two_masters):
    picture = two_masters.drawn(TALL)
    two_masters.correct(grouped, ["headline", "subhead", "price"])
    assert np.array_equal(two_masters.drawn(TALL), picture)
    two_masters.correct(split, "cta")
    assert np.array_equal(two_masters.drawn(TALL), picture)


def test_grouped_copy_is_one_text(editor):
    editor.correct(grouped, ["subhead", "headline"])
    words = " ".join(editor.ad["headline"]["text"].split())
    assert words == "Summer is here Chairs for every garden"
    assert "subhead" not in editor.ad | editor.layers()


def test_copy_that_runs_two_ways_is_grouped_as_artwork(tmp_path):
    turned = 'id="legal" transform="rotate(-90 470 280)"'
    editor = designed(tmp_path, text("Terms and conditions apply", 470, 280, 14, more=turned))
    editor.correct(grouped, ["headline", "legal"])
    assert "lettering" not in editor.layers()["headline"]


@pytest.mark.parametrize("chosen", ["cta", "cta-plate"])
def test_a_button_goes_into_a_group_whole(editor, chosen):
    editor.correct(grouped, ["price", chosen])
    assert not {"price", "cta-plate"} & editor.layers().keys()


@pytest.mark.parametrize(
    "ids", [["headline", "subhead"], ["logo", "headline"], ["subhead", "cta"], ["ground", "legal"]]
)
def test_splitting_a_group_gives_back_the_ad(editor, ids):
    editor.state(sizes={STRIP: {"logo": {"nudge": [4, 0], "required": True}}})
    before = json.loads(json.dumps(editor.ad))
    editor.correct(grouped, ids)
    editor.correct(split, next(id for id, e in editor.layers().items() if "group" in str(e)))
    assert editor.ad == before


def test_a_group_in_a_new_role_hands_its_fix_back_to_its_lead(editor):
    editor.correct(grouped, ["headline", "subhead"])
    editor.correct(with_role, "headline", "lockup")
    editor.state(sizes={STRIP: {"elements": {"lockup": {"scale": 0.9}}}})
    editor.correct(split, "lockup")
    assert editor.ad["sizes"][STRIP] == {"headline": {"scale": 0.9}}


def test_what_lay_on_a_member_lies_on_it_again(tmp_path):
    editor = designed(tmp_path, rect(0, 200, 500, 100, RED), text("Roasted daily", 30, 260, 24))
    editor.correct(grouped, ["image", "band"])
    assert editor.layers()["subhead"]["on"] == "image"
    editor.correct(split, "image")
    assert editor.layers()["subhead"]["on"] == "band"


def test_split_copy_shares_its_style_but_not_its_place(editor):
    fix = {"color": "#ff0000", "nudge": [4, 0], "scale": 0.9}
    editor.state(sizes={STRIP: {"cta": fix}})
    editor.correct(split, "cta")
    assert {editor.ad["cta"]["text"], editor.ad["elements"]["text"]["text"]} == {"Shop", "now"}
    assert editor.ad["sizes"][STRIP] == {"cta": fix, "elements": {"text": {"color": "#ff0000"}}}


def test_a_picture_splits_at_its_widest_gap(tmp_path):
    marks = circle(60, 200, 30, GREEN) + rect(92, 180, 30, 40, RED) + circle(170, 200, 20, CREAM)
    editor = designed(tmp_path, f'<g id="logo">{marks}</g>')
    editor.correct(split, "logo")
    logo, rest = editor.layers()["logo"], editor.layers()["picture"]
    assert logo["box"] == pytest.approx([30, 170, 92, 60], abs=2)
    assert rest["box"] == pytest.approx([150, 180, 40, 40], abs=2)
    assert rest["image"].endswith(".svg")


def test_the_middle_of_a_cut_out_letter_is_no_part(tmp_path):
    box_with_o = "M30 170h200v60h-200zM60 188h24v24h-24zM66 194h12v12h-12z"
    editor = designed(
        tmp_path, f'<path id="logo" d="{box_with_o}" fill="#fff" fill-rule="evenodd"/>'
    )
    assert "cannot be split" in editor.refusal(split, "logo")


def test_a_flat_ad_splits_between_lines_and_groups_again(tmp_path):
    finished = flat_ads.retail(flat_ads.plain()).save(tmp_path / "finished.jpg")
    editor = Editor(everysize.import_masters(finished, tmp_path).path)
    editor.correct(split, "headline")
    lines = {editor.layers()[id]["lettering"]["reads"] for id in ("headline", "text")}
    assert lines == {"Fresh coffee", "every morning"}
    editor.correct(grouped, ["headline", "text"])
    assert editor.ad["headline"]["text"] == "Fresh coffee every morning"


def test_a_pdfs_copy_stays_vectors(tmp_path):
    pdf = Pdf(tmp_path / "master.pdf")
    pdf.font()
    pdf.page(shown("BIG SALE", 30, 130, 30) + shown("ENDS SOON", 30, 95, 30))
    editor = Editor(everysize.import_masters(pdf.save(), tmp_path).path)
    editor.correct(split, "headline")
    assert editor.layers()["text"]["image"].endswith(".pdf")
    editor.correct(grouped, ["headline", "text"])
    assert editor.layers()["headline"]["image"].endswith(".pdf")


@pytest.mark.parametrize(
    ("keys", "correction", "words"),
    [
        ({}, (with_role, "nothing", "logo"), "no longer in the design"),
        ({}, (with_role, "logo", "mascot"), "no such role"),
        ({}, (with_role, "logo", "ground"), "fills the whole ad"),
        ({}, (grouped, ["logo", "logo"]), "two or more"),
        ({}, (grouped, ["image", "logo"]), "lie on the photo"),
        ({}, (split, "image"), "make it a picture first"),
        ({}, (split, "product"), "cannot be split"),
        ({"headline": "Sale"}, (split, "headline"), "retyped the text “Summer is here”"),
        ({"headline": "Sale"}, (with_role, "headline", "logo"), "retyped"),
        ({"headline": {"color": "red"}}, (with_role, "headline", "logo"), "recoloured"),
        ({"color": "red"}, (grouped, ["headline", "logo"]), "recoloured the text"),
        ({"background": "red"}, (grouped, ["ground", "logo"]), "recoloured the background"),
        ({"background": "red"}, (with_role, "ground", "card"), "recoloured the background"),
        ({"focus": [0.5, 0.5]}, (with_role, "image", "picture"), "crop of the photo"),
        (
            {"variants": {"de": {"subhead": "Stühle"}}},
            (grouped, ["headline", "subhead"]),
            "in the variant “de”",
        ),
        *(
            ({"sizes": {STRIP: fix}}, correction, f"in the size {STRIP}")
            for fix, correction in [
                ({"subhead": {"nudge": [4, 0]}}, (grouped, ["headline", "subhead"])),
                ({"subhead": False}, (grouped, ["headline", "subhead"])),
                ({"headline": False}, (grouped, ["headline", "subhead"])),
                ({"logo": {"at": [0.5, 0.5]}}, (with_role, "logo", "decoration")),
                ({"zoom": 2}, (with_role, "image", "picture")),
            ]
        ),
    ],
)
def test_refusals_say_why(editor, keys, correction, words):
    editor.state(**keys)
    assert words in editor.refusal(*correction)
