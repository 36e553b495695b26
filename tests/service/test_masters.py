"""A designer's own ad, served and edited."""

import io
import itertools
import json
import shutil
import zipfile

import pytest
from masters.imported import TALL, WIDE, tall, twice_as_large, wide
from PIL import Image
from playwright.sync_api import expect
from service.editor.person import OUTPUT, Person

import everysize
from everysize.service.editing.documents import own_document

SIZE = "google/300x250"
_numbers = itertools.count()


@pytest.fixture
def ad(server, master_ad_file):
    folder = shutil.copytree(master_ad_file.parent, server.folder / f"design{next(_numbers)}")
    return folder / "ad.toml"


def masters_text(ad):
    return ad.read_text()[ad.read_text().index("# The designer's own layout") :]


def elements(server, name, size=SIZE):
    return {each["id"]: each for each in server.get(f"/ads/{name}/{size}.json").json()["elements"]}


def test_it_is_listed_and_served_as_it_renders(server, ad, name):
    assert name in server.get("/ads").json()
    served = server.get(f"/ads/{name}/333x111.png")
    assert served.content == everysize.render(ad, "333x111", format="png")[0].data
    for path in ("previews?sizes=728x90,40x40", f"alternatives?size={SIZE}", "photo"):
        assert server.get(f"/ads/{name}/{path}").status_code == 200
    pack = server.get(f"/ads/{name}/pack.zip?sizes={WIDE},728x90")
    assert "manifest.json" in zipfile.ZipFile(io.BytesIO(pack.content)).namelist()


def test_an_edit_keeps_the_masters_and_their_comments(server, ad, name):
    before = masters_text(ad).strip()
    patches = [
        {"headline": {"text": "Winter"}, "click": "https://shop.example/"},
        {"sizes": {SIZE: {"cta": {"at": [0.5, 0.5]}, "elements": {"image": {"hide": True}}}}},
        {"variants": {"de": {"headline": {"text": "Sommer"}}}, "price": {"now": "$5"}},
        {"elements": {"note": {"text": "New"}}, "sizes": None},
    ]
    for patch in patches:
        assert server.change(name, patch).status_code == 200
        assert before in ad.read_text()
    shown = elements(server, name, WIDE)
    assert [shown[id]["lines"][0]["text"] for id in ("headline", "price")] == ["Winter", "$5"]


def test_a_key_that_does_not_apply_is_not_saved(server, ad, name):
    before = ad.read_text()
    answer = server.change(name, {"sizes": {SIZE: {"compositions": ["panel"]}}})
    assert (answer.status_code, ad.read_text()) == (422, before)
    assert "does not apply" in answer.text


@pytest.mark.parametrize(
    "layer",
    [
        {"image": "{outside}/cat.jpg"},
        {"image": "../../cat.jpg"},
        {"lettering": {"font": "{outside}/Brand.ttf"}},
        {"lettering": {"runs": [{"text": "a", "font": "../../Brand.OTF "}]}},
    ],
)
def test_no_path_of_a_master_leads_out_of_the_folder(server, name, files, layer):
    typed = json.loads(json.dumps(layer).replace("{outside}", files.as_posix()))
    answer = server.change(name, {"masters": {WIDE: {"layers": {"headline": typed}}}})
    assert answer.status_code == 422
    assert "outside the served folder" in answer.text


def test_the_editor_rewords_moves_and_hides(server, ad, name, page):
    statuses, before = [], masters_text(ad).strip()
    page.on("response", lambda response: statuses.append((response.status, response.url)))
    ad.write_text(ad.read_text() + OUTPUT)
    me = Person(page, server, ad).open()
    me.field("Headline").fill("Winter is near")
    me.field("Price").fill("$5")
    me.field("Button colour").fill("0044cc")

    me.open_size()
    page.locator(".others button").last.click()
    assert me.saved()["sizes"][SIZE]["arrangement"]
    me.press("Reset this size")
    page.get_by_label("Element", exact=True).select_option("subhead")
    page.get_by_label("Leave out of this size").check()
    expect(me.handle("subhead")).to_be_hidden()
    assert me.saved()["sizes"][SIZE] == {"subhead": {"hide": True}}

    boxes = me.boxes()
    me.handle("logo").press("ArrowRight")
    boxes["logo"][0] += 1
    assert me.boxes() == boxes | {"logo": pytest.approx(boxes["logo"])}
    shown = elements(server, name)
    assert " ".join(line["text"] for line in shown["headline"]["lines"]) == "Winter is near"
    assert shown["price"]["lines"][0]["text"] == "$5"
    assert before in ad.read_text()
    assert [each for each in statuses if each[0] >= 400] == []


def test_another_shape_is_dropped_in_removed_and_undone(server, ad, page):
    ad.write_text(f'{ad.read_text()}\n# For the agency\n\n[output]\nsizes = ["{TALL}"]\n')
    original, me = ad.read_text(), Person(page, server, ad).open()
    before = me.boxes(TALL)
    me.drop("tall.svg", tall().encode())
    me.press("Another shape or a larger file")
    expect(page.get_by_label("Design", exact=True)).to_have_value(TALL)
    expect(page.locator(".piece-list .muted").first).to_have_text("Summer")
    assert list(me.saved()["masters"]) == [WIDE, TALL]
    assert me.boxes(TALL)["product"] == pytest.approx([70, 250, 100, 120], abs=2)

    page.get_by_label("Design", exact=True).select_option(WIDE)
    me.press("Remove this design")
    expect(me.button("Remove this design")).to_be_hidden()
    saved = me.saved()
    assert (list(saved["masters"]), saved["headline"]) == ([TALL], {"text": "Summer"})
    for _ in range(2):
        page.keyboard.press("Control+z")
    assert me.saved() == own_document(original)
    assert me.boxes(TALL) == before
    assert "# For the agency\n\n[output]" in ad.read_text()


def test_a_size_that_looks_soft_takes_a_larger_file(server, ad, page, tmp_path):
    (photo,) = ad.parent.glob("artwork/*/image.*")
    Image.open(photo).reduce(4).save(photo)
    ad.write_text(f'{ad.read_text()}\n[output]\nsizes = ["1200x600"]\n')
    me = Person(page, server, ad).open()
    me.open_size("1200x600")
    (tmp_path / "large.svg").write_text(twice_as_large(wide()))
    page.get_by_label("Choose a larger file").set_input_files(tmp_path / "large.svg")
    me.sees("Added 1200 × 600, in place of 600 × 300.")
    assert list(me.saved()["masters"]) == ["1200x600"]
    assert me.layout("1200x600")["warnings"] == []


def test_a_file_that_cannot_be_added_is_named_and_leaves_nothing(server, ad, name):
    before = sorted(ad.parent.rglob("*"))
    answer = server.post(f"/ads/{name}/masters/add?filename=broken.psd", content=b"no ad")
    assert (answer.status_code, answer.json()["error"].count("broken.psd")) == (422, 1)
    assert "/broken.psd" not in answer.text
    assert sorted(ad.parent.rglob("*")) == before
