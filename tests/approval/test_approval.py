"""An approved size keeps its layout, whatever happens to the ad."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import command, element, lines
from PIL import Image

import everysize
from everysize import InputError
from everysize.export import raster
from everysize.read.picture import Picture

SIZES = "google/300x250,google/300x600,google/970x250,google/728x90,google/320x50"


class Campaign:
    """An ad file that has been rendered to `out`."""

    def __init__(self, folder, ad, sizes=SIZES):
        self.ad, self.sizes, self.file, self.out = ad, sizes, folder / "ad.json", folder / "out"
        self.approvals = folder / "ad.approved"
        self.first = self.render()

    def render(self, **changes):
        self.file.write_text(json.dumps(self.ad | changes))
        outputs = everysize.render(self.file, self.sizes)
        outputs.save(self.out)
        return outputs


@pytest.fixture
def approved(retail, tmp_path):
    shutil.copy(retail["image"], tmp_path / "photo.jpg")
    campaign = Campaign(tmp_path, retail | {"image": "photo.jpg"})
    assert len(everysize.approve(campaign.out)) == 5
    return campaign


def pixels(output):
    return raster.draw(output.scene, Picture)


def assert_only_changed(old, new, id):
    is_changed = (pixels(old) != pixels(new)).any(2)
    assert is_changed.any()
    for shown in filter(None, (element(old, id), element(new, id))):
        is_changed[shown.box.grown(2).slices] = False
    assert not is_changed.any()
    assert new.layout.approved.changed == (id,) and new.before


def test_with_no_change_the_files_are_the_same(approved):
    again = approved.render()
    assert [each.data for each in again] == [each.data for each in approved.first]
    assert all(each.layout.approved and not each.before for each in again)


@pytest.mark.parametrize(
    ("id", "value", "word"),
    [
        (
            "headline",
            {"text": "The big January coffee sale", "shorter": ["Coffee sale"]},
            "January",
        ),
        ("price", {"now": "79", "was": "129", "currency": "EUR", "needs": "legal"}, "79"),
        ("cta", "Buy now", "Buy"),
        ("badge", "Save 40%", "40"),
        ("legal", "Ends 28 Feb. Terms apply.", "Feb"),
    ],
)
def test_new_words_move_nothing_else(approved, id, value, word):
    outputs, changed = approved.render(**{id: value}), 0
    assert not outputs.failed
    for old, new in zip(approved.first, outputs, strict=True):
        if element(old, id) is None or element(old, id).text == "Coffee sale":
            assert new.data == old.data
            continue
        changed += 1
        assert word in " ".join(lines(new, id))
        assert_only_changed(old, new, id)
    assert changed


def test_words_that_do_not_fit_fail_by_name_and_lifting_mends_it(approved):
    long = {"headline": {"text": "A very much longer headline " * 6, "shorter": ["Coffee sale"]}}
    outputs = approved.render(**long)
    assert element(approved.first["300x600"], "headline").text.startswith("The big")
    failure = next(each for each in outputs.failed if each.placement.size == "300x600")
    assert failure.notice.code == "approval-no-room" and failure.before
    assert not (approved.out / "google/300x600.jpg").exists()
    assert outputs["320x50"].data == approved.first["320x50"].data

    _, *lifting = failure.message.split("`")[1].split()
    assert command(*lifting).returncode == 0
    assert approved.render(**long)["300x600"].layout.approved is None
    assert len(everysize.approved_sizes(approved.file)) == 4


def test_a_fix_gives_one_size_words_that_fit(approved):
    fix = {"google/300x600": {"headline": "The big sale"}}
    output = approved.render(headline="A very much longer headline " * 6, sizes=fix)["300x600"]
    assert_only_changed(approved.first["300x600"], output, "headline")


def test_a_hidden_element_goes_and_leaves_the_rest(approved):
    assert_only_changed(approved.first["300x600"], approved.render(badge=False)["300x600"], "badge")


def test_losing_the_old_price_keeps_the_look(approved):
    output = approved.render(price={"now": "89", "currency": "EUR", "needs": "legal"}, badge=False)
    old, new = (element(each["300x600"], "price").lines[0] for each in (approved.first, output))
    assert new.shaped.runs[0].font.file == old.shaped.runs[0].font.file


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"background": "navy"}, "`background`"),
        ({"look": "band"}, "`look`"),
        ({"elements": {"note": "New"}}, "no place for the note"),
        ({"sizes": {"google": {"cta": {"at": [0.5, 0.5]}}}}, "`cta.at`"),
    ],
)
def test_what_needs_another_layout_is_never_ignored(approved, changes, cause):
    outputs = approved.render(**changes)
    assert len(outputs) == 0 and all(cause in failure.message for failure in outputs.failed)


def test_a_replaced_photo_fails_and_the_approved_one_can_still_be_shown(approved, assets):
    shutil.copy(assets / "rocket.jpg", approved.file.with_name("photo.jpg"))
    failed = approved.render().failed
    assert len(failed) == 5 and all("the photo" in each.message and each.before for each in failed)


def test_a_link_and_motion_are_no_change(approved):
    approved.render(click="https://new.example/", animate={"messages": ["Hello"]})
    output = everysize.render(approved.file, "google/728x90")[0]
    assert output.layout.approved.changed == () and output.scene.timeline.messages
    assert output.scene.click == "https://new.example/"


def test_approving_again_takes_the_new_words_and_lifting_leaves_nothing(approved):
    reworded = approved.render(cta="Buy now")
    everysize.approve(approved.out)
    again = approved.render(cta="Buy now")
    assert [each.data for each in again] == [each.data for each in reworded]
    assert not any(each.layout.approved.changed for each in again)
    assert len(everysize.lift_approval(approved.out)) == 5
    assert not approved.approvals.exists()


def test_it_takes_what_is_in_the_folder_and_only_what_is_named(retail, tmp_path):
    campaign = Campaign(tmp_path, retail | {"variants": {"de": {"lang": "de", "cta": "Kaufen"}}})
    campaign.file.write_text(json.dumps(campaign.ad | {"cta": "Buy now"}))  # and not rendered
    done = command("approve", campaign.out, "--sizes", "300 X 600", "--variant", "main")
    assert "Approved 1 size: google/300x600." in done.stdout
    assert "The ad file now differs" in done.stdout
    outputs = campaign.render(cta="Buy now")
    kept = [(each.placement.size, each.variant) for each in outputs if each.layout.approved]
    assert kept == [("300x600", None)]
    assert_only_changed(campaign.first["300x600"], outputs["300x600"], "cta")
    with pytest.raises(InputError, match="unknown size '300x601'"):
        everysize.approve(campaign.out, "300x601")


def test_a_master_keeps_its_layout(master_ad, tmp_path):
    campaign = Campaign(tmp_path, master_ad)
    everysize.approve(campaign.out)
    assert [each.data for each in campaign.render()] == [each.data for each in campaign.first]
    for old, new in zip(campaign.first, campaign.render(cta="Buy now"), strict=True):
        assert element(new, "cta").text == "Buy now"
        assert_only_changed(old, new, "cta")
    assert len(campaign.render(headline="Far more words than there were " * 4).failed) == 5


def test_a_masters_new_words_keep_their_baseline_and_their_ground(tmp_path):
    master = Path(__file__).parents[2] / "examples/garden/master.svg"
    ad_file = everysize.import_masters(master, tmp_path).path
    (old,) = outputs = everysize.render(ad_file, "728x90")
    outputs.save(tmp_path)
    everysize.approve(tmp_path)
    ad_file.write_text(ad_file.read_text().replace("While stocks last.", "Terms apply.", 1))
    (new,) = everysize.render(ad_file, "728x90")
    assert_only_changed(old, new, "legal")
    assert element(new, "legal").lines[0].baseline == element(old, "legal").lines[0].baseline


def test_small_print_runs_on_along_a_strip(approved):
    output = approved.render(legal="Ends on the 14th of February, at noon. Terms apply.")["320x50"]
    assert_only_changed(approved.first["320x50"], output, "legal")


def test_a_renaming_never_loses_approvals_quietly(retail, tmp_path):
    campaign = Campaign(tmp_path, retail | {"variants": {"fr": {"cta": "Voir"}}}, "300x250")
    everysize.approve(campaign.out)
    with pytest.raises(InputError, match="variant 'fr' is approved"):
        campaign.render(variants={"FR": {"cta": "Voir"}})
    with pytest.raises(InputError, match=r"Rename it to new\.approved"):
        everysize.render(campaign.file.rename(tmp_path / "new.json"), "300x250")
    (tmp_path / "other.json").write_text('{"headline": "Another ad"}')
    assert len(everysize.render(tmp_path / "other.json", "300x250")) == 1


def test_a_clone_with_windows_line_ends_is_unchanged(retail, tmp_path):
    (origin := tmp_path / "origin").mkdir()
    logo = '<svg xmlns="http://www.w3.org/2000/svg">\n<rect width="90" height="30"/>\n</svg>'
    (origin / "logo.svg").write_text(logo)
    campaign = Campaign(origin, retail | {"logo": "logo.svg"}, "300x250")
    everysize.approve(campaign.out)
    for line in (
        "init -q",
        "add ad.json ad.approved logo.svg",
        "-c user.name=a -c user.email=a@example.com commit -qm a",
        "-c core.autocrlf=true clone -q . ../clone",
    ):
        subprocess.run(["git", *line.split()], cwd=origin, check=True)
    assert b"\r\n" in (tmp_path / "clone/logo.svg").read_bytes()
    (output,) = everysize.render(tmp_path / "clone/ad.json", "300x250")
    assert output.layout.approved.changed == () and output.data == campaign.first[0].data


def test_a_damaged_or_newer_approval_stops_the_run(approved):
    path = approved.approvals / "sizes/google/300x250.json"
    text = path.read_text()
    for damaged, message in (
        ("<<<<<<< HEAD\n" + text, "300x250.json cannot be used"),
        (text.replace('"everysize_approval": 1', '"everysize_approval": 2'), "Upgrade everysize"),
        (text.replace('"path": "files/photo', '"path": "../photo'), "outside files/"),
    ):
        path.write_text(damaged)
        with pytest.raises(InputError, match=message):
            approved.render()
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    assert approved.render()[0].data == approved.first[0].data


def test_what_cannot_be_approved_says_why(retail, tmp_path):
    everysize.render(retail, "300x250").save(tmp_path / "from-a-dict")
    for folder, message in (
        ("from-a-dict", "no ad file"),
        ("nowhere", "no folder"),
        ("", "no record"),
    ):
        with pytest.raises(InputError, match=message):
            everysize.approve(tmp_path / folder)
    shutil.copy(retail["image"], tmp_path / "photo.jpg")
    campaign = Campaign(tmp_path, retail | {"image": "photo.jpg"}, "300x250")
    shutil.copy(retail["logo"], tmp_path / "photo.jpg")
    with pytest.raises(InputError, match="changed or gone"):
        everysize.approve(campaign.out)
    assert not campaign.approvals.exists()


def test_format_1_opens_whole_in_another_folder(tmp_path):
    """The zip holds an ad, its approvals and its pictures as they were when it was approved."""
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path)
    outputs = everysize.render(tmp_path / "ad.toml", "300x250,320x50", format="png")
    for output in outputs:
        then = np.asarray(Image.open(tmp_path / f"{output.placement.size}.png").convert("RGB"), int)
        assert output.layout.approved.changed == () and abs(pixels(output) - then).mean() < 1
    ad = (tmp_path / "ad.toml").read_text()
    (tmp_path / "ad.toml").write_text(ad.replace("Shop now", "Buy now"))
    reworded = everysize.render(tmp_path / "ad.toml", "300x250,320x50", format="png")
    for old, new in zip(outputs, reworded, strict=True):
        assert_only_changed(old, new, "cta")


@pytest.mark.parametrize(
    ("sizes", "count"), [("600x200,meta/square", 2), ("600x200,google/728x90", 21)]
)
def test_a_render_that_names_no_sizes_makes_the_approved_ones(ad, tmp_path, sizes, count):
    campaign = Campaign(tmp_path, ad, sizes)
    everysize.approve(campaign.out)
    outputs = everysize.render(campaign.file)
    assert len(outputs) == count
    assert {each.placement.name for each in outputs if each.layout.approved} == {*sizes.split(",")}
