"""The manual's commands and examples run, and what it points at exists."""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import command

import everysize
from everysize.read.placements import Catalogue

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text(), re.S | re.M)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_readmes_command_makes_twenty_ads(clone):
    (line,) = re.findall(
        r"^uv run --no-dev everysize (.*)$", (ROOT / "README.md").read_text(), re.M
    )
    assert command(*shlex.split(line), cwd=clone).returncode == 0
    assert len(list(clone.glob("out/google/*.jpg"))) == 20


def edit_as_shown(text):
    """A block names its file. It is a new file, tables for the end, or one line for the top."""
    name, lines = text.split("\n", 1)
    file = Path(name.removeprefix("# "))
    before = file.read_text("utf-8") if file.exists() else ""
    if lines.startswith("["):
        file.write_text(f"{before}\n{lines}", "utf-8")
    else:
        key = lines.split(" = ")[0]
        file.write_text(lines + re.sub(rf"(?m)^{key} = .*", "", before, count=1), "utf-8")


@pytest.mark.parametrize(
    ("page", "pattern", "count"),
    [
        ("resize", "garden/de/google/*.jpg", 20),
        ("photo", "ads/**/*.jpg", 24),
        ("catalogue", "shop/*/google/*.jpg", 80),
        ("approval", "client/google.zip", 1),
    ],
)
def test_each_job_works_as_written(clone, page, pattern, count):
    for language, text in blocks(f"docs/{page}.md"):
        if language == "toml":
            edit_as_shown(text)
            continue
        for line in text.splitlines():
            done = command(*shlex.split(line.removeprefix("$ everysize")), cwd=clone)
            assert done.returncode == 0, (line, done.stdout, done.stderr)
    assert len(list(clone.glob(pattern))) == count
    if page == "catalogue":
        assert "of which 0 have warnings" in done.stdout


def test_the_masters_example_runs(clone):
    exec(dict(blocks("docs/masters.md"))["python"], {})
    assert (clone / "garden/ad.toml").exists()


def test_the_sample_files_are_valid(clone):
    ((_, ad),) = blocks("docs/ad-file.md")
    assert len(everysize.render(tomllib.loads(ad), "300x250,728x90")) == 2
    (clone / "own.toml").write_text(dict(blocks("docs/placements.md"))["toml"])
    assert len(Catalogue("own.toml").select("news")) == 3


def test_the_page_on_looks_works_as_written(clone):
    ((_, ad),) = blocks("docs/looks.md")
    assert everysize.render(tomllib.loads(ad), "300x250")[0].layout.look == "editorial"


def test_the_page_on_animation_works_as_written(clone):
    for language, text in blocks("docs/animation.md"):
        if language == "toml":
            assert everysize.render(tomllib.loads(text), "320x50")[0].scene.timeline.messages
            continue
        for line in text.splitlines():
            done = command(*shlex.split(line.removeprefix("$ everysize")), cwd=clone)
            assert done.returncode == 0, (line, done.stdout, done.stderr)


def test_the_scenes_example_runs(clone):
    exec(dict(blocks("docs/scenes.md")[:1])["python"], names := {})
    assert names["pixels"].shape == (250, 300, 3)


def test_the_architecture_names_files_that_exist():
    source, page = ROOT / "src/everysize", (ROOT / "docs/architecture.md").read_text()
    named = set(re.findall(r"`([\w/]+(?:\.py|\.toml|/))`", page)) - {
        "benchmarks/",
        "training/",
        "src/everysize/",
    }
    assert len(named) > 30
    assert [name for name in named if not any(source.glob(f"**/{name}"))] == []


def test_each_equations_function_exists():
    rows = re.findall(r"`([\w/]+\.py)` `(\w+)` \|", (ROOT / "docs/how-it-works.md").read_text())
    assert len(rows) > 15
    for file, function in rows:
        assert f"def {function}(" in (ROOT / "src/everysize" / file).read_text()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
