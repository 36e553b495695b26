"""No work is lost, and "Saved" is true."""

import re

import pytest
from playwright.sync_api import expect
from service.editor.person import EDITS, SIZE, STRIP

from everysize.read import installed

WAITING, ASKING = "Not saved yet: waiting for the server", "Not saved: needs your answer"


def test_typing_shows_in_every_size_and_undo_restores_the_file(me, ad):
    pictures = "[...document.querySelectorAll('.card img')].map((image) => image.src)"
    original, before = ad.read_text(), me.page.evaluate(pictures)
    me.field("Headline").fill("Sleep in")
    me.page.wait_for_function(f"old => {pictures}.every(src => !old.includes(src))", arg=before)
    me.field("Price").press_sequentially("19 €")
    assert me.as_typed()["price"] == "19 €"
    assert 'headline = "Sleep in"  # approved by legal' in ad.read_text()

    while me.button("Undo").get_attribute("aria-disabled") == "false":
        me.page.keyboard.press("Control+z")
    expect(me.field("Headline")).to_have_value("Naps, perfected")
    me.saved()
    assert ad.read_text() == original
    me.page.keyboard.press("Control+Shift+z")
    assert me.as_typed()["headline"] == "Sleep in"


def test_all_that_is_done_while_the_server_is_away_is_saved_after_a_reload(me):
    me.add_variant("de")
    me.add_variant("fr")
    me.choose_variant("")
    me.open_size()
    me.lose_the_server()
    me.status_is("The server is away")
    for name in ("button", "logo"):
        me.handle(name).press("Shift+ArrowUp" if name == "button" else "Shift+ArrowDown")
    me.page.get_by_label("Element", exact=True).select_option("headline")
    me.field("Wording in this size").press_sequentially("Nap")
    me.page.keyboard.press("Escape")
    for variant, words in (("de", "Schlafen"), ("fr", "Dormir")):
        me.choose_variant(variant)
        me.field("Headline").press_sequentially(words)
    me.field("Link").fill("shop.example")  # and not yet left
    me.status_is(WAITING)
    me.page.get_by_alt_text("All ads").click()
    me.page.reload()
    me.find_the_server()

    saved = me.open().saved()
    assert saved["sizes"][SIZE] == {
        "headline": {"text": "Nap"},
        "cta": {"nudge": [0, -10]},
        "logo": {"nudge": [0, 10]},
    }
    assert saved["variants"] == {
        "de": {"headline": {"text": "Schlafen"}},
        "fr": {"click": "https://shop.example", "headline": {"text": "Dormir"}},
    }


def test_a_size_that_is_opened_while_the_server_is_away_comes_to_life(me):
    me.lose_the_server()
    me.page.get_by_title(SIZE, exact=True).click()
    me.field("Wording in this size").fill("Nap")
    me.find_the_server()
    me.handle("headline").wait_for()
    assert me.saved()["sizes"][SIZE] == {"headline": {"text": "Nap"}}


def test_a_lost_reply_drops_nothing_that_waits_behind_it(me):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    me.page.route(EDITS, lose_the_reply, times=1)
    for label in ("Subhead", "Badge", "Small print"):
        me.field(label).fill(label)
    saved = me.as_typed()
    assert [saved[key] for key in ("subhead", "badge", "legal")] == [
        "Subhead",
        "Badge",
        "Small print",
    ]


def test_two_peoples_changes_to_different_things_all_hold(people):
    both = people(), people()
    for person, name, left in zip(both, ("button", "logo"), (0.1, 0.6), strict=True):
        person.open_size()
        person.view("Keep")
        person.page.locator(".samples img").first.wait_for()
        person.page.route(EDITS, lambda route: route.abort())
        person.drag(person.page.locator(".whole"), 60, 60, (left, 0.3))
        person.page.go_back()
        person.handle(name).press("ArrowRight")
        person.view("Any size")
        person.page.get_by_label("Width").fill(str(int(1000 * left)))
        person.page.keyboard.press("Enter")
        person.press("Add to my sizes")
    for person in both:
        person.find_the_server()
        saved = person.saved()
    assert saved["sizes"][SIZE] == {"cta": {"nudge": [1, 0]}, "logo": {"nudge": [1, 0]}}
    assert [round(region[0], 1) for region in saved["keep"]] == [0.1, 0.6]
    assert saved["output"]["sizes"] == [SIZE, STRIP, "100x400", "600x400"]


@pytest.mark.parametrize(
    "answer, words", [("Keep mine", "Mine, longer"), ("Keep theirs", "Theirs")]
)
def test_a_conflict_waits_for_an_answer_and_holds_up_nothing_else(me, server, ad, answer, words):
    def colleague_first(route):
        server.change(me.name, {"headline": "Theirs"})
        route.continue_()

    me.page.route(EDITS, colleague_first, times=1)
    me.field("Headline").fill("Mine")
    me.field("Badge").fill("New")
    me.status_is(ASKING)
    me.field("Headline").fill("Mine, longer")
    me.page.reload()
    me.sees("You wrote “Mine, longer”; meanwhile someone else wrote “Theirs”.")
    assert 'badge = "New"' in ad.read_text()
    me.press(answer)
    assert me.as_typed()["headline"] == words
    expect(me.field("Headline")).to_have_value(words)


def test_a_colleagues_words_reach_a_field_that_has_the_focus_and_undo_spares_them(me, server):
    me.field("Badge").fill("Mine")
    me.saved()
    me.field("Button").focus()
    server.change(me.name, {"cta": "Theirs"})
    expect(me.field("Button")).to_have_value("Theirs")
    me.page.keyboard.press("Control+z")
    saved = me.as_typed()
    assert (saved["cta"], "badge" in saved) == ("Theirs", False)


def test_edits_follow_an_ad_that_is_renamed(me, server, ad):
    me.page.route(EDITS, lambda route: route.abort())
    me.field("Badge").fill("One")
    server.post(f"/ads/{me.name}/rename?to={me.name}-b").raise_for_status()
    me.ad = server.folder / f"{me.name}-b/ad.toml"
    me.find_the_server()
    expect(me.page.locator("h1")).to_have_text(me.name)
    assert me.as_typed()["badge"] == "One"

    me.ad = me.ad.parent.rename(server.folder / f"{me.name} by hand") / "ad.toml"
    me.field("Subhead").press_sequentially("Two")
    me.status_is(ASKING)
    me.press("Find the ad…")
    me.page.get_by_role("dialog").get_by_label("Ad").select_option(me.name)
    me.press("Save")
    expect(me.page.locator("h1")).to_have_text(me.name)
    assert me.as_typed()["subhead"] == "Two"


def test_a_refused_value_is_shown_as_text_and_the_next_one_replaces_it(me):
    markup = "<i id=planted>x</i>"
    me.field("Text colour").fill(markup)
    me.page.keyboard.press("Enter")
    expect(me.page.locator(".held")).to_contain_text(markup)
    me.status_is(ASKING)
    me.field("Text colour").fill("0044cc")
    me.field("Headline").fill(markup)
    saved = me.as_typed()
    assert (saved["color"], saved["headline"]) == ("#0044cc", markup)
    assert not me.page.locator("#planted").count()


def test_the_ad_files_text_outlives_esc_and_merges_with_a_colleagues(me, server, ad):
    me.press("Edit the ad file")
    typed = ad.read_text().replace("Naps, perfected", "Mine").replace("March", "May")
    me.field("TOML").fill(typed)
    me.page.keyboard.press("Escape")
    server.change(me.name, {"headline": "Theirs", "cta": "Also theirs"})
    me.page.reload()
    me.press("Edit the ad file")
    expect(me.field("TOML")).to_have_value(typed)
    me.press("Save")
    expect(me.page.locator("dialog pre")).to_contain_text('headline = "Theirs"')
    me.press("Save")
    expect(me.field("Headline")).to_have_value("Mine")
    assert (me.as_typed()["cta"], "shot in May" in ad.read_text()) == ("Also theirs", True)


def test_a_broken_ad_is_mended_in_its_text(me, ad):
    good = ad.read_text()
    ad.write_text(good.replace("headline", "headlin"))
    expect(me.page.locator(".banner")).to_contain_text("Did you mean 'headline'?")
    expect(me.field("Headline")).to_have_value("Naps, perfected")
    me.press("Open the ad file")
    me.field("TOML").fill(good)
    me.press("Save")
    expect(me.page.locator(".banner")).to_be_hidden()
    assert ad.read_text() == good


def test_new_words_set_their_old_short_forms_aside(me, ad):
    me.press("Add a shorter headline")
    me.page.keyboard.type("Naps\n")
    me.open_size(STRIP)
    me.field("Wording in this size").fill("20% off naps")
    before = me.saved()
    me.page.keyboard.press("Escape")
    me.field("Headline").fill("Beds, perfected")
    saved = me.saved()
    assert (saved["headline"], "sizes" in saved) == ({"text": "Beds, perfected"}, False)
    me.page.reload()
    me.sees("“Naps”, “20% off naps”")
    me.press("They still hold")
    saved = me.saved()
    assert (saved["headline"]["shorter"], saved["sizes"]) == (["Naps"], before["sizes"])


def test_a_file_that_misses_its_field_does_not_replace_the_photo(me, files):
    me.drop("mark.svg", (files / "logo.svg").read_bytes())
    me.page.get_by_role("dialog").get_by_role("button", name="Logo").click()
    me.sees("mark.svg")
    saved = me.as_typed()
    assert (saved["image"], saved["logo"]) == ("../cat.jpg", "mark.svg")


def test_a_font_that_misses_its_field_is_still_the_font(me):
    font = installed.default(italic=True).path
    me.drop(f"Brand{font.suffix}", font.read_bytes())
    me.sees(f"Brand{font.suffix}")
    saved = me.as_typed()
    assert (saved["image"], saved["font"]) == ("../cat.jpg", f"Brand{font.suffix}")


def test_sizes_that_an_earlier_release_kept_in_the_browser_move_to_the_file(me, ad):
    ad.write_text(re.sub(r"(?s)\[output\].*", "", ad.read_text()))
    me.page.evaluate("name => localStorage[`sizes:${name}`] = 'google/320x50,90x90'", me.name)
    me.page.reload()
    assert me.saved()["output"] == {"sizes": ["google/320x50", "90x90"]}


def test_a_file_that_is_chosen_while_the_server_is_away_waits_for_it(me, files):
    me.lose_the_server()
    me.page.get_by_label("Photo", exact=True).set_input_files(files / "cup.jpg")
    me.status_is(WAITING)
    me.find_the_server()
    assert me.as_typed()["image"] == "cup.jpg"


def test_a_field_that_is_half_typed_is_not_called_saved(me):
    me.field("Link").press_sequentially("shop.example")
    me.status_is("Press Enter to save")
    me.page.keyboard.press("Enter")
    assert me.as_typed()["click"] == "https://shop.example"
