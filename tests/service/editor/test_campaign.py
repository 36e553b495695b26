"""From a first file to an approved download."""

import html
import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from service.editor.person import SIZE, STRIP, Person

import everysize

GARDEN = Path(everysize.__file__).parents[2] / "examples/garden"


def downloaded(me):
    with me.page.expect_download() as download:
        me.press("Download zip")
    pack = zipfile.ZipFile(download.value.path())
    return {
        each["file"]: pack.read(each["file"])
        for each in json.loads(pack.read("manifest.json"))["outputs"]
    }


def as_rendered(ad):
    return {name: data for name, data in everysize.render(ad).files().items() if "/" in name}


def choose_sizes(me, *names):
    me.press(re.compile(r"\d+ sizes…"))
    me.page.get_by_label("All of Google Display").uncheck()
    me.page.locator("summary", has_text="Google Display").click()
    for name in names:
        me.page.locator(f"input[value='{name}']").check()
    me.press("Use these")
    expect(me.page.locator(".card")).to_have_count(len(names))


def test_a_finished_jpeg_is_corrected_approved_changed_and_downloaded(server, page):
    asked, me = [], Person(page, server, server.folder / "finished/ad.toml")
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.link)
    page.get_by_label("Ad to resize").set_input_files(GARDEN / "finished.jpg")
    expect(page.locator(".card img")).to_have_count(20)
    choose_sizes(me, SIZE, STRIP)

    def roles():
        (master,) = me.saved()["masters"].values()
        return [layer["role"] for layer in master["layers"].values()]

    first, pieces = roles(), page.locator(".piece-list")
    me.view("Pieces")
    pieces.get_by_label("Small print").check()
    page.get_by_label("Role").select_option("text")
    pieces.get_by_label("Other words").wait_for()
    assert roles() == ["text" if role == "legal" else role for role in first]
    me.press("Undo")
    for label in ("Headline", "Subhead"):
        pieces.get_by_label(label).check()
    me.press("Group")
    expect(pieces.get_by_role("checkbox")).to_have_count(len(first) - 1)
    me.press("Split")
    expect(pieces.get_by_role("checkbox")).to_have_count(len(first))
    assert roles() == first

    me.view("All sizes")
    me.press("Approve…")
    me.press("Approve")
    expect(page.get_by_role("region", name="Approved").locator(".card")).to_have_count(2)
    before = me.boxes()
    me.field("Button").fill("Buy seeds")
    changed = page.get_by_role("region", name="Changed since approval").get_by_title(
        SIZE, exact=True
    )
    expect(changed).to_contain_text("New button")
    assert me.boxes() | {"cta": None} == before | {"cta": None}
    now = changed.locator("img").get_attribute("src")
    me.press("Show as approved")
    expect(changed.locator("img")).not_to_have_attribute("src", now)

    me.press("Download")
    assert downloaded(me) == as_rendered(me.ad)
    assert all(url.startswith((server.link, "data:", "blob:")) for url in asked)


def test_a_photo_becomes_an_animated_offer(server, page, files):
    me = Person(page, server, server.folder / "cup/ad.toml")
    page.goto(server.link)
    page.get_by_label("Photo for a new ad").set_input_files(files / "cup.jpg")
    me.has_focus(me.field("Headline"))
    page.keyboard.type("Wake up")
    choose_sizes(me, SIZE)
    for label, words in {"Price": "$9", "Old price": "$12", "Badge": "New"}.items():
        me.field(label).fill(words)
    me.press(re.compile("Look: "))
    me.press(re.compile("^Band"))
    page.get_by_label("Cut out the subject").check()
    page.get_by_label("Motion", exact=True).select_option("pop")
    me.field("Messages").fill("One\n\nTwo\n")
    assert me.as_typed() == {
        "image": "cup.jpg",
        "headline": "Wake up",
        "price": {"now": "$9", "was": "$12"},
        "badge": "New",
        "look": "band",
        "cutout": True,
        "animate": {"preset": "pop", "messages": ["One", "Two"]},
        "output": {"sizes": [SIZE]},
    }
    me.sees("Cannot be cut out")
    me.press("Play")
    player = page.frame_locator(".player iframe").locator("body")
    player.wait_for()
    assert player.evaluate("() => document.getAnimations().length") > 2


def test_sizes_are_chosen_singly_and_download_says_what_will_be_missing(me, people):
    me.press("2 sizes…")
    for pack in ("Meta", "Amazon DSP"):
        me.page.get_by_label(f"All of {pack}").check()
    amazon = me.page.get_by_role("group", name="Amazon DSP")
    amazon.locator("summary").click()
    labels = amazon.locator("label").all_inner_texts()
    assert len(set(labels)) == len(labels)
    me.page.get_by_label("All of Amazon DSP").uncheck()
    me.press("Use these")
    me.press("5 sizes…")
    me.page.locator("summary", has_text="Meta").click()
    me.page.get_by_label("story").first.uncheck()
    me.press("Use these")
    assert me.as_typed()["output"] == {"sizes": [SIZE, STRIP, "meta"], "without": ["meta/story"]}

    colleague = people()
    colleague.press("Download")
    formats = colleague.page.get_by_label("Format")
    assert "AVIF" not in formats.inner_text()
    formats.select_option(label="GIF (2 of 4 sizes take it)")
    colleague.page.get_by_label("Add a proof").check()
    colleague.sees("2 will be missing")
    colleague.sees("1080 × 1350 Meta feed")
    assert downloaded(colleague) == as_rendered(me.ad)
    assert "proof.html" in everysize.render(me.ad).files()


def test_amazons_cards_of_one_size_have_labels_of_their_own(me, server):
    placements = server.get("/placements").json()["packs"]["amazon"]
    sizes = [(each["width"], each["height"]) for each in placements]
    twins = [p["name"] for p, size in zip(placements, sizes, strict=True) if sizes.count(size) > 1]
    assert twins
    for chosen in (twins, [SIZE, *twins]):
        server.change(me.name, {"output": {"sizes": chosen}})
        me.page.reload()
        expect(me.page.locator(".card img")).to_have_count(len(chosen))
        captions = me.page.locator(".card .caption").all_inner_texts()
        assert len({each.partition("·")[0].strip() for each in captions}) == len(chosen)


def test_the_downloaded_review_sends_its_reader_to_the_editor(me, server):
    server.change(me.name, {"sizes": {STRIP: {"headline": {"text": "It runs on " * 120}}}})
    me.press("Download")
    with me.page.expect_download() as download:
        me.press("Download zip")
    review = zipfile.ZipFile(download.value.path()).read("review.html").decode()
    assert ("open it in the editor" in review, "Under [" in review) == (True, False)
    failure, *_ = everysize.render(me.ad).failed
    assert html.escape(failure.notice.problem) in review
    for_others = zipfile.ZipFile(io.BytesIO(server.get(f"/ads/{me.name}/pack.zip").content))
    assert "Under [" in for_others.read("review.html").decode()


def test_an_approved_variant_is_renamed_with_its_approvals_and_that_can_be_undone(me):
    me.add_variant("de")
    me.field("Headline").fill("Besser dösen")
    me.saved()
    me.server.post(f"/ads/{me.name}/approvals?variant=de").raise_for_status()
    approved = me.page.get_by_role("region", name="Approved").locator(".card")
    expect(approved).to_have_count(2)
    before = me.layout(variant="de")
    me.press("Rename this variant")
    me.page.keyboard.type("Swiss German\n")
    expect(me.page.locator("h1")).to_contain_text("/ Swiss German")
    assert me.layout(variant="Swiss German") == before | {"variant": "Swiss German"}
    expect(approved).to_have_count(2)
    me.press("Remove this variant")
    me.sees("Lift their approval first")
    me.press("Undo")
    assert me.layout(variant="de") == before
    assert {each.variant for each in everysize.approved_sizes(me.ad)} == {"de"}


def test_variants_are_copied_renamed_and_removed_and_can_leave_things_out(me):
    me.add_variant("de")
    expect(me.field("Headline")).to_have_attribute("placeholder", "Naps, perfected")
    me.field("Headline").fill("Besser dösen")
    me.press("Leave out the button")
    table = {"headline": "Besser dösen", "cta": {"hide": True}}
    me.press("Copy this variant")
    me.page.keyboard.type("DE\n")
    me.sees("There is already a variant named “de”.")
    me.field("Name").fill("at")
    me.press("Copy")
    expect(me.page.locator("h1")).to_contain_text("/ at")
    me.press("Rename this variant")
    me.page.keyboard.type("ch\n")
    expect(me.page.locator("h1")).to_contain_text("/ ch")
    assert me.as_typed()["variants"] == {"de": table, "ch": table}
    me.press("Remove this variant")
    assert me.as_typed()["variants"] == {"de": table}
    me.page.locator(".toast button").click()
    assert me.as_typed()["variants"] == {"de": table, "ch": table}


def test_ads_are_found_copied_renamed_removed_and_restored(me, server):
    page, new = me.page, f"Mother's Day {me.name}, 20% off"
    page.get_by_alt_text("All ads").click()
    me.press(f"Copy {me.name}")
    me.press("Copy")
    me.press(f"Rename {me.name}-copy")
    page.keyboard.type(f"{new}\n")
    page.get_by_role("link", name=new).wait_for()
    page.get_by_label("Find an ad").fill(f"mothers {me.name.upper()}")
    expect(page.locator(".ads article:visible")).to_have_text([new])
    me.press(f"Remove {new}")
    expect(page.locator(".ads article:visible")).to_have_count(0)
    assert not (server.folder / new).exists()
    me.press("Undo")
    page.get_by_role("link", name=new).click()
    expect(page.locator(".card img")).to_have_count(2)


def test_a_fault_of_the_whole_ad_is_said_once(me, server):
    arabic = {"headline": "قيلولة", "subhead": "كل يوم", "cta": "تسوق"}
    server.change(me.name, arabic | {"font": "Inter"})
    me.sees("The font lacks some letters of the headline, subhead and button")
    expect(me.page.get_by_text("Font lacks letters")).to_have_count(1)
    expect(me.page.get_by_label("Choose a font")).to_have_count(1)


def test_the_keyboard_alone_adjusts_approves_and_downloads(me):
    keys = me.page.keyboard
    me.tab_to(me.page.get_by_title(SIZE, exact=True))
    keys.press("Enter")
    me.tab_to(me.handle("headline"))
    keys.press("Shift+ArrowUp")
    keys.press("-")
    assert me.saved()["sizes"][SIZE]["headline"]["scale"] == 0.98
    expect(me.page.locator(".sketch")).to_be_hidden()
    me.tab_to(me.button("Approve this size"))
    keys.press("Enter")
    me.has_focus(me.button("Lift…"))
    keys.press("Control+s")
    me.tab_to(me.button("Download zip"))
    with me.page.expect_download() as download:
        keys.press("Enter")
    assert f"{SIZE}.jpg" in zipfile.ZipFile(download.value.path()).namelist()


OUT_OF_REACH = """[...document.querySelectorAll("a, button, input, select, textarea")]
    .filter(control => control.checkVisibility())
    .filter(control => control.getBoundingClientRect().right > innerWidth)
    .map(control => control.outerHTML)"""


@pytest.mark.parametrize("width, height", [(768, 1024), (820, 1180), (1280, 720)])
def test_every_view_fits_a_tablet_and_a_small_laptop(people, width, height):
    me = people(viewport={"width": width, "height": height}, has_touch=True)

    def fits():
        assert me.page.evaluate(OUT_OF_REACH) == []
        assert me.page.evaluate("document.documentElement.scrollWidth") == width

    fits()
    me.open_size(STRIP)
    fits()
    assert me.page.locator(".artboard").bounding_box()["width"] >= 728
    assert "pinch-zoom" in me.handle("photo").evaluate("one => getComputedStyle(one).touchAction")
    me.view("Keep")
    fits()
    me.view("Any size")
    for label, length in (("Width", "1080"), ("Height", "1920")):
        me.page.get_by_label(label).fill(length)
        me.page.keyboard.press("Enter")
    expect(me.page.locator(".free")).to_be_in_viewport(ratio=0.99)
    fits()


def test_the_frame_reflows_while_its_corner_is_dragged(me):
    natural = "(({naturalWidth: w, naturalHeight: h}) => `${w}x${h}`)"
    me.view("Any size")
    me.drag(me.page.get_by_label("Resize the frame"), 200, -300, drop=False)
    me.page.wait_for_function(f"() => {natural}(document.querySelector('.free img')) == '840x100'")


def test_the_api_page_lists_the_routes(server, page):
    page.goto(f"{server.link}docs")
    expect(page.get_by_text("/ads/{name}/pack.zip")).to_be_visible()


def test_motion_that_cannot_be_made_is_flagged_and_its_messages_outlive_a_pause(me, server):
    messages = [f"Message number {number} of five" for number in range(5)]
    server.change(me.name, {"animate": {"seconds": 2, "messages": messages}})
    me.press("Shorten the messages")
    me.has_focus(me.field("Messages"))
    expect(me.page.get_by_role("region", name="Ready")).to_be_hidden()
    for preset in ("", "fade"):
        me.page.get_by_label("Motion", exact=True).select_option(preset)
    assert me.saved()["animate"] == {"preset": "fade", "seconds": 2, "messages": messages}


def test_what_an_import_leaves_out_is_said(server, page, tmp_path):
    linked = '<image href="foto.jpg" width="100" height="100"/><text y="150">Hello there</text>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="300" height="250">{linked}</svg>'
    (tmp_path / "linked.svg").write_text(svg)
    page.goto(server.link)
    page.get_by_label("Ad to resize").set_input_files(tmp_path / "linked.svg")
    expect(page.locator(".note", has_text="About your file")).to_contain_text("foto.jpg")
