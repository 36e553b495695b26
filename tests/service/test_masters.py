"""A designer's own ad, served and edited."""

import io
import itertools
import json
import shutil
import zipfile

import pytest
from masters.imported import WIDE
from playwright.sync_api import expect
from service.test_editor import drag, field, saved

import everysize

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
    statuses = []
    page.on("response", lambda response: statuses.append((response.status, response.url)))
    before = masters_text(ad).strip()
    page.goto(f"{server.link}#ad={name}")
    expect(page.locator(".card img")).to_have_count(20)
    field(page, "Headline").fill("Winter is near")
    field(page, "Price").fill("$5")
    field(page, "Button colour").fill("0044cc")
    page.keyboard.press("Enter")

    page.get_by_title(SIZE, exact=True).click()
    page.locator(".others button").last.click()
    assert saved(page, ad)["sizes"][SIZE]["arrangement"]
    expect(page.get_by_label("Move the photo", exact=True)).to_be_hidden()
    expect(page.get_by_label("Photo zoom")).to_be_hidden()
    page.get_by_role("button", name="Reset this size").click()
    expect(page.get_by_role("button", name="Reset this size")).to_be_disabled()

    x = elements(server, name)["logo"]["box"][0]
    drag(page, page.get_by_label("Move the logo", exact=True), 2 * 40, 0)  # at 200%
    expect(page.get_by_role("button", name="Reset this size")).to_be_enabled()
    page.get_by_label("Element").select_option("subhead")
    page.get_by_label("Leave out of this size").check()
    expect(page.get_by_label("Move the subhead", exact=True)).to_be_hidden()
    assert saved(page, ad)["sizes"][SIZE]["subhead"] == {"hide": True}

    shown = elements(server, name)
    assert shown["logo"]["box"][0] == pytest.approx(x + 40, abs=12)
    assert " ".join(line["text"] for line in shown["headline"]["lines"]) == "Winter is near"
    assert shown["price"]["lines"][0]["text"] == "$5"
    assert before in ad.read_text()
    assert [each for each in statuses if each[0] >= 400] == []
