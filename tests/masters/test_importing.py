"""`import` and `resize` as commands, and in a folder that holds earlier work."""

import hashlib
import json

import pytest
from masters import designs
from masters.designs import GREEN, NAVY, rect, text, written
from masters.psd_files import Psd

import everysize
from everysize.cli import main


def master(folder, words="Wake up", ground=NAVY):
    parts = rect(0, 0, 300, 200, ground), text(words, 20, 110, 40)
    return str(written(folder, designs.saved_size(300, 200, *parts)))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.fixture
def run(tmp_path):
    return lambda *files: main(["import", *map(str, files), "--out", str(tmp_path / "out")])


def test_resize_is_import_and_then_render(tmp_path, capsys):
    file, sizes = master(tmp_path), ["--sizes", "300x250,728x90"]
    assert main(["resize", file, *sizes, "--out", str(tmp_path / "one")]) == 0
    assert '"Wake up"' in capsys.readouterr().out
    main(["import", file, "--out", str(tmp_path / "two")])
    main(["render", str(tmp_path / "two/ad.toml"), *sizes, "--out", str(tmp_path / "two")])
    everysize.resize(file, "300x250,728x90").save(tmp_path / "three")
    one, two, three = (contents(tmp_path / name) for name in ("one", "two", "three"))
    assert one["728x90.jpg"] == two["728x90.jpg"] == three["728x90.jpg"]
    assert one["ad.toml"].partition(b"\n")[2].startswith(two["ad.toml"].partition(b"\n")[2])
    (headline,) = json.loads(one["manifest.json"])["outputs"][0]["elements"]
    assert headline["role"] == "headline" and headline["color"] == "#ffffff"


def test_other_sizes_of_the_same_master_stay_and_those_of_an_older_one_go(tmp_path):
    file, out = master(tmp_path), tmp_path / "out"
    everysize.resize(file, "300x250").save(out)
    everysize.resize(file, "728x90").save(out)
    assert (out / "300x250.jpg").exists()
    everysize.resize(master(tmp_path, ground=GREEN), "728x90").save(out)
    assert not (out / "300x250.jpg").exists()


def test_an_untouched_import_follows_the_master(run, tmp_path):
    assert run(master(tmp_path)) == 0
    first = contents(tmp_path / "out")
    assert run(master(tmp_path)) == 0 and contents(tmp_path / "out") == first
    assert run(master(tmp_path, "Sleep in", GREEN)) == 0
    second = contents(tmp_path / "out")
    assert b"Sleep in" in second["ad.toml"] and b"image-v2" in second["ad.toml"]
    assert all(second[name] == data for name, data in first.items() if name != "ad.toml")


def test_the_sizes_of_a_resize_are_made_again_after_an_edit(tmp_path, capsys):
    file, out = master(tmp_path), ["--out", str(tmp_path / "out")]
    assert main(["resize", file, "--sizes", "300x250, meta/square", *out]) == 0
    ad = tmp_path / "out/ad.toml"
    ad.write_text(ad.read_text().replace('headline = "Wake up"', 'headline = "Get up"'))
    assert [each.placement.name for each in everysize.render(ad)] == ["300x250", "meta/square"]
    assert main(["resize", file, "--sizes", "728x90", *out]) == 0  # it is still the same import
    assert "with your edits" in capsys.readouterr().out


def test_an_edited_ad_file_is_never_replaced(run, tmp_path, capsys):
    run(master(tmp_path))
    ad = tmp_path / "out/ad.toml"
    ad.write_text(ad.read_text().replace('headline = "Wake up"', 'headline = "Get up"'))
    edited = contents(ad.parent)
    assert run(master(tmp_path)) == 0
    assert "with your edits" in capsys.readouterr().out
    assert run(master(tmp_path, "Sleep in")) == 2
    assert "holds edits" in capsys.readouterr().err
    assert contents(ad.parent) == edited


def test_an_ad_file_written_by_hand_is_never_replaced(run, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/ad.toml").write_text('image = "mine.jpg"')
    assert run(master(tmp_path)) == 2
    assert contents(tmp_path / "out") == {"ad.toml": b'image = "mine.jpg"'}


def test_an_untouched_import_of_version_0_1_0_is_brought_up_to_date(run, tmp_path):
    body = b'image = "image.png"\n'
    mark = b"# Imported from Photoshop. This line lets a later import see, and spare, your edits: "
    (tmp_path / "out").mkdir()
    digest = hashlib.sha256(body).hexdigest()[:12].encode()
    (tmp_path / "out/ad.toml").write_bytes(mark + digest + b"\n" + body)
    assert run(master(tmp_path)) == 0
    assert "[masters.300x200]" in (tmp_path / "out/ad.toml").read_text()


def test_render_takes_a_photoshop_file_and_artboards_are_masters(tmp_path, capsys):
    psd = Psd((300, 100))
    psd.artboard("Wide", (0, 0, 200, 40), (200, 30, 40), psd.text(["Wake"], (20, 15)))
    psd.artboard("Tall", (220, 0, 60, 100), (20, 60, 200), psd.text(["Wake"], (230, 40)))
    (tmp_path / "A.PSD").write_bytes(psd.data())
    file, out = str(tmp_path / "A.PSD"), tmp_path / "out"
    assert main(["render", file, "--sizes", "300x250", "--out", str(out)]) == 0
    assert all(
        f"[masters.{size}]" in (out / "ad.toml").read_text() for size in ("200x40", "60x100")
    )
    assert main(["import", file, "--artboard", "tall", "--out", str(out)]) == 0
    assert "200x40" not in (out / "ad.toml").read_text()
    assert main(["import", file, "--artboard", "Toll", "--out", str(out)]) == 2
    assert "Tall" in capsys.readouterr().err


def test_words_and_names_stay_text_in_the_ad_file(tmp_path):
    words = 'Say "hi" \\ [x] = 1 # now'
    parts = rect(0, 0, 600, 200, NAVY), text(words, 20, 110, 40, more='id="a&#10;b = 1"')
    (output,) = everysize.resize(written(tmp_path, designs.saved_size(600, 200, *parts)), "600x200")
    assert output.layout.elements[0].text == words


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.psd", b"GIF89a" * 9, "damaged"),
        ("a.pdf", b"", "a.pdf"),
        ("a.svg", designs.saved_size(300, 200), "nothing"),
        ("a.sketch", b"PK", "PSD, PSB, SVG, PDF or AI"),
    ],
)
def test_what_is_no_master_gets_one_line_and_nothing_is_written(
    run, tmp_path, capsys, name, data, message
):
    (tmp_path / name).write_bytes(data)
    assert run(master(tmp_path), tmp_path / name) == 2
    error = capsys.readouterr().err
    assert message in error and error.count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_a_mistake_in_the_options_writes_nothing(tmp_path):
    for option in (["--sizes", "gogle"], ["--format", "bmp"], ["--method", "aar"]):
        assert main(["resize", master(tmp_path), *option, "--out", str(tmp_path / "out")]) == 2
        assert not (tmp_path / "out").exists()
