"""Edits over HTTP: each is saved once, and none erases another's."""

import tomllib
from uuid import uuid4

import pytest

import everysize
from everysize.approval.store import Approvals
from everysize.service.editing import journal
from everysize.service.editing.documents import own_document
from everysize.service.editing.edits import Change, Edit, applied
from everysize.service.editing.lines import merged

HEADLINE, CTA = ["headline", "text"], ["cta", "text"]


def edit(server, name, *changes, **more):
    body = {"id": uuid4().hex, "changes": changes} | more
    return server.post(f"/ads/{name}/edits", json=body)


def change(path, was, value, **more):
    return {"path": path, "was": was, "value": value} | more


def test_an_edit_that_is_sent_again_is_not_saved_again(server, ad, name):
    first = change(CTA, "Shop now", "Go")
    assert edit(server, name, first, id="the-first").json()["own"]["cta"] == {"text": "Go"}
    edit(server, name, change(CTA, "Go", "Shop now"))
    assert edit(server, name, first, id="the-first").status_code == 200
    assert tomllib.loads(ad.read_text())["cta"] == "Shop now"


def test_a_conflict_saves_nothing_until_its_author_has_seen_what_is_there(server, ad, name):
    mine = change(CTA, "Shop now", "Mine"), change(["badge", "text"], None, "New")
    edit(server, name, change(CTA, "Shop now", "Theirs"))
    seen = edit(server, name, *mine)
    assert (seen.status_code, seen.json()["theirs"]) == (409, [{"path": CTA, "value": "Theirs"}])
    assert "badge" not in ad.read_text()
    edit(server, name, change(CTA, "Theirs", "Later"))
    again = edit(server, name, *mine, overrules=seen.json()["key"])
    assert again.json()["theirs"] == [{"path": CTA, "value": "Later"}]
    assert edit(server, name, *mine, overrules=again.json()["key"]).status_code == 200
    assert tomllib.loads(ad.read_text())["cta"] == "Mine"


def test_an_edit_does_not_bring_back_a_variant_that_was_removed(server, name):
    answer = edit(server, name, change(["variants", "de", *HEADLINE], None, "Hallo"))
    assert answer.json()["theirs"] == [{"path": ["variants", "de"], "value": None}]


@pytest.mark.parametrize("was_killed", [False, True])
def test_approvals_follow_a_variant_that_is_renamed_and_no_other(server, ad, name, was_killed):
    table = {"headline": {"text": "Hallo"}}
    edit(server, name, change(["variants", "de"], None, table))
    server.post(f"/ads/{name}/approvals?variant=de&sizes=200x200").raise_for_status()
    removal = change(["variants", "de"], table, None)
    assert edit(server, name, change(["variants", "fr"], None, {}), removal).status_code == 422
    if was_killed:  # between moving the approvals and saving the ad file
        Approvals(ad).rename_variant("de", "at")
    answer = edit(server, name, change(["variants", "at"], None, table), removal)
    assert answer.json()["approved_variants"] == {"at": ["200x200"]}
    assert everysize.render(ad, "200x200", variants=["at"])[0].layout.approved


@pytest.mark.parametrize(
    "wrong, status, cause",
    [
        (change(["color"], None, "blurple"), 422, "blurple"),
        (change(["image"], "../cat.jpg", "../../cat.jpg"), 422, "outside the served folder"),
        (change(["variants"], None, {"de": {}, "DE": {}}), 422, "would share a folder"),
        (change(["output", "sizes"], None, ["1x1"]), 422, "out of range"),
        (change(["headlin"], None, "x"), 422, "headlin"),
        (change(["masters", "a", "layers"], None, 3), 422, "masters"),
        (change([], None, {}), 400, "path"),
    ],
)
def test_a_wrong_edit_is_refused_and_changes_nothing(server, ad, name, wrong, status, cause):
    before = ad.read_text()
    answer = edit(server, name, wrong)
    assert (answer.status_code, ad.read_text()) == (status, before)
    assert cause in answer.json()["error"]


@pytest.mark.parametrize(
    "typed, path, value, written",
    [
        ('animate = "pop"', ["animate", "seconds"], 5.0, {"preset": "pop", "seconds": 5}),
        ("animate = true", ["animate", "preset"], "fade", "fade"),
        ("[animate]\nseconds = 5", ["animate", "seconds"], None, True),
        ('Look = "sale"', ["look", "name"], "band", "band"),
        ('[look]\nname = "sale"', ["look", "name"], None, None),
        ("price = 19.90", ["price", "was"], "25.00", {"now": 19.9, "was": "25.00"}),
        ("subhead = false", ["subhead", "text"], "Hi", {"hide": True, "text": "Hi"}),
        (
            "cta = 'Go'",
            ["cta", "text"],
            [{"text": "a", "italic": True}],
            [{"text": "a", "italic": True}],
        ),
    ],
)
def test_shorthand_keeps_its_meaning(typed, path, value, written):
    source = f"# A note\r\nheadline = 'Hi'  # kept\r\n{typed}\r\n"
    was = own_document(source)[path[0]].get(path[1])
    new = applied(Edit("x" * 8, [Change(path, was, value)]), source, ())
    assert {key.lower(): v for key, v in tomllib.loads(new).items()}.get(path[0]) == written
    assert new.startswith("# A note\r\nheadline = 'Hi'  # kept\r\n")
    assert ("19.90" in new) == ("19.90" in typed)


@pytest.mark.parametrize(
    "mine, theirs, result, overruled",
    [
        ("A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n", []),
        ("a\nb\nc\nm\n", "a\nb\nc\nt\n", "a\nb\nc\nm\nt\n", []),
        ("a\nM\nc\n", "a\nT\nC\n", "a\nM\nC\n", ["T"]),
        ("a\nc\n", "a\r\nb\r\nC\r\n", "a\r\nC\r\n", []),
        ("a\nB\nc\n", "a\nB\nc\n", "a\nB\nc\n", []),
    ],
)
def test_two_peoples_lines_are_merged(mine, theirs, result, overruled):
    assert merged("a\nb\nc\n", mine, theirs) == (result, overruled)


@pytest.mark.parametrize("is_written", [False, True])
def test_after_a_crash_an_edit_counts_as_saved_only_if_it_was(tmp_path, monkeypatch, is_written):
    def crash(file, data):
        file.write_bytes(data if is_written else b"old")
        raise SystemExit

    monkeypatch.setattr(journal, "write_file", crash)
    with pytest.raises(SystemExit):
        journal.Journal(tmp_path / "journal").save("id", tmp_path / "ad.toml", b"new")
    assert journal.Journal(tmp_path / "journal").has("id") == is_written
