"""Adjusting a size changes only what was touched."""

import pytest
from playwright.sync_api import expect
from service.editor.person import SIZE, STRIP

ZOOM = 2  # at which SIZE is shown


def moved(box, dx, dy):
    return pytest.approx([box[0] + dx, box[1] + dy, *box[2:]], abs=0.02)


def test_a_nudge_or_a_drag_moves_that_element_alone(me):
    before = me.boxes()
    me.open_size()
    me.handle("logo").press("ArrowRight")
    me.page.keyboard.down("Alt")
    me.drag(me.handle("headline"), 7 * ZOOM, -20 * ZOOM)
    me.page.keyboard.up("Alt")
    wanted = {"logo": moved(before["logo"], 1, 0), "headline": moved(before["headline"], 7, -20)}
    assert me.boxes() == before | wanted


def test_a_headline_that_is_dragged_towards_the_button_leaves_the_subhead(me):
    me.field("Subhead").fill("Beds for cats")
    before = me.boxes()
    me.open_size()
    me.page.keyboard.down("Alt")
    me.drag(me.handle("headline"), 0, 20 * ZOOM)
    assert "subhead" in before
    assert me.boxes() == before | {"headline": moved(before["headline"], 0, 20)}


@pytest.mark.parametrize("name", ["headline", "photo"])
def test_a_pinch_over_a_handle_zooms_the_page_and_moves_nothing(people, name):
    me = people(viewport={"width": 820, "height": 1180}, has_touch=True, is_mobile=True)
    me.open_size()
    assert me.page.evaluate("visualViewport.scale") == 1
    me.spread_two_fingers(me.handle(name))
    me.page.wait_for_function("() => visualViewport.scale > 1.5")
    expect(me.page.locator(".sketch")).to_be_hidden()
    assert "sizes" not in me.saved()


def test_a_drag_follows_the_pointer_without_the_server_and_snaps(me):
    me.open_size()
    me.lose_the_server()
    handle = me.handle("button")
    start, pictures = (
        handle.bounding_box(),
        "[...document.querySelectorAll('.sketch > img')].map(i => i.y)",
    )
    me.drag(handle, 3, -41, drop=False)
    during = me.page.evaluate(pictures)
    expect(me.page.locator(".sketch")).to_be_visible()
    expect(me.page.locator(".guide.upright")).to_be_visible()
    assert handle.bounding_box()["x"] == pytest.approx(start["x"], abs=0.1)
    assert handle.bounding_box()["y"] == pytest.approx(start["y"] - 41, abs=6)
    me.page.mouse.move(start["x"], start["y"] - 90)
    assert sum(old != new for old, new in zip(during, me.page.evaluate(pictures), strict=True)) == 1

    me.page.keyboard.press("Escape")
    me.page.mouse.up()
    assert handle.bounding_box() == start
    me.find_the_server()
    assert "sizes" not in me.saved()


def test_the_handles_lie_where_the_server_puts_things(me):
    me.open_size()
    me.handle("logo").focus()
    me.drag(me.handle("logo").locator(".corner"), 30, 10)
    me.drag(me.handle("button"), 2000, 2000)
    boxes, sheet = me.boxes(), me.page.locator(".artboard").bounding_box()
    for id, name in (("logo", "logo"), ("cta", "button")):
        x, y, width, height = me.handle(name).bounding_box().values()
        shown = [x - sheet["x"], y - sheet["y"], width, height]
        assert [each / ZOOM for each in shown] == pytest.approx(boxes[id], abs=0.1)
    assert me.saved()["sizes"][SIZE]["logo"]["scale"] > 1.1


def test_zooming_in_and_out_again_changes_nothing(me, ad):
    before, original = me.boxes(), ad.read_text()
    me.open_size()
    me.page.get_by_label("Photo zoom").fill("200")
    zoomed = me.boxes()
    me.handle("photo").press("Shift+ArrowLeft")
    panned = me.boxes()
    source, box = zoomed["photo"]["source"], zoomed["photo"]["box"]
    assert (panned["photo"]["source"][0] - source[0]) * box[2] / source[2] == pytest.approx(
        10, abs=0.1
    )
    assert panned | {"photo": None} == before | {"photo": None}
    me.handle("photo").press("Shift+ArrowRight")
    me.page.get_by_label("Photo zoom").fill("100")
    assert me.boxes() == before
    assert ad.read_text().strip() == original.strip()


def test_the_size_field_starts_from_the_size_that_shows(me):
    before = me.boxes()
    me.open_size()
    me.page.get_by_label("Size, %").press("ArrowUp")
    assert me.boxes()["headline"][2] == pytest.approx(1.01 * before["headline"][2], abs=0.1)


def test_a_variant_is_offered_other_layouts_after_a_drag_in_the_ad(me, server):
    pinned = {"arrangement": "left", "headline": {"at": [0.3, 0.3], "size": 20, "nudge": [5, 5]}}
    server.change(me.name, {"sizes": {SIZE: pinned}})
    me.add_variant("de")
    me.open_size()
    choice = me.page.locator(".others [aria-pressed=false]").first
    picture = choice.locator("img").get_attribute("src")
    pictures = me.page.locator(".others img").evaluate_all("all => all.map(image => image.src)")
    assert len(set(pictures)) == len(pictures) > 2
    before = me.boxes()
    choice.click()
    expect(me.page.locator(".artboard > img")).to_have_attribute("src", picture)
    assert me.boxes() == before


def test_a_size_of_ones_own_is_adjusted_apart_from_the_networks(me):
    before = me.boxes()
    me.view("Any size")
    for label, length in (("Width", "300"), ("Height", "250")):
        me.page.get_by_label(label).fill(length)
        me.page.keyboard.press("Enter")
    me.press("Add to my sizes")
    me.view("All sizes")
    me.open_size("300x250")
    me.page.locator(".others [aria-pressed=false]").first.click()
    assert me.boxes() == before != me.boxes("300x250")


def test_undo_after_adding_a_size_takes_back_that_size(me):
    me.field("Badge").fill("New")
    me.view("Any size")
    me.press("Add to my sizes")
    me.press("Undo")
    saved = me.as_typed()
    assert (saved["badge"], saved["output"]["sizes"]) == ("New", [SIZE, STRIP])


def test_reset_clears_a_table_with_a_comment_and_the_keyboard_keeps_its_place(me, ad):
    ad.write_text(f'{ad.read_text()}\n[sizes."{SIZE}"]\ncta = false\n# Ask Legal\n')
    me.sees("Adjusted")
    me.open_size()
    me.page.get_by_label("Element", exact=True).select_option(label="Button (left out)")
    expect(me.page.get_by_label("Leave out of this size")).to_be_checked()
    me.button("Reset this size").press("Enter")
    me.handle("button").wait_for()
    me.has_focus(me.button("Reset this size"))
    me.button("Next size").press("Enter")
    me.sees("728 × 90")
    me.has_focus(me.button("Next size"))
    me.page.keyboard.press("Escape")
    me.has_focus(me.page.get_by_title(STRIP, exact=True))
    expect(me.page.get_by_text("Adjusted")).to_have_count(0)
    assert "# Ask Legal" in ad.read_text()


def test_a_mark_is_shown_in_the_real_sizes_and_says_where_one_cuts_it(me, server):
    server.change(me.name, {"sizes": {SIZE: {"zoom": 4, "pan": [-900, -900]}}})
    me.view("Keep")
    me.press("Add a region")
    cut = me.page.locator(".samples a", has_text="Kept region is cut")
    expect(cut).to_contain_text("300 × 250")
    shown = server.get(f"/ads/{me.name}/previews?sizes={SIZE}").json()[0]["picture"]
    expect(cut.locator("img")).to_have_attribute("src", shown)
    me.page.keyboard.press("Shift+ArrowRight")
    assert me.saved()["keep"] == [[0.4, 0.4, 0.21, 0.2]]
    me.page.keyboard.press("Delete")
    assert "keep" not in me.saved()
    me.has_focus(me.button("Add a region"))


def test_a_warnings_button_mends_it(me):
    me.open_size()
    start, end = (me.handle(name).bounding_box() for name in ("button", "headline"))
    me.drag(me.handle("button"), end["x"] - start["x"], end["y"] - start["y"])
    me.sees("The headline and the button overlap.")
    me.press("Put the button back")
    expect(me.page.locator(".note:visible")).to_have_count(0)
    assert "sizes" not in me.saved()


def test_words_that_do_not_fit_are_shortened_where_the_warning_is(me):
    me.field("Headline").fill("A headline that runs on " * 60)
    card = me.page.get_by_role("region", name="Needs a look").get_by_title(STRIP, exact=True)
    card.get_by_text("Does not fit").click()
    assert not set("`[]=") & set(me.page.locator(".note:visible").inner_text())
    me.press("Shorten the headline here…")
    me.page.get_by_role("dialog").get_by_label("Headline").fill("Short")
    me.press("Use these")
    me.handle("headline").wait_for()
    assert me.saved()["sizes"] == {STRIP: {"headline": {"text": "Short"}}}


def test_adjusting_the_ad_leaves_an_approved_variant_alone(me, server):
    me.add_variant("de")
    me.saved()
    server.post(f"/ads/{me.name}/approvals?variant=de").raise_for_status()
    before = me.layout(variant="de")
    me.page.reload()
    me.choose_variant("")
    me.open_size()
    for _ in range(2):
        me.handle("logo").press("ArrowRight")
        assert me.layout(variant="de") == before
    assert me.saved()["main"] == {"sizes": {SIZE: {"logo": {"nudge": [2, 0]}}}}
