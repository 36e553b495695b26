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


def test_the_page_on_masters_works_as_written(clone):
    for language, text in blocks("docs/masters.md"):
        if language == "toml":
            ad = (clone / "garden/ad.toml").read_text()
            top, masters = re.sub(r"(?m)^subhead = .*", "", ad, count=1).split("[masters.", 1)
            (clone / "garden/ad.toml").write_text(f"{top}{text}[masters.{masters}")
        elif language == "python":
            exec(text, {})
        else:
            assert (
                command(*shlex.split(text.removeprefix("$ everysize")), cwd=clone).returncode == 0
            )
    assert len(list(clone.glob("garden/de/google/*.jpg"))) == 20


def test_the_sample_files_are_valid(clone):
    ((_, ad),) = blocks("docs/ad-file.md")
    assert len(everysize.render(tomllib.loads(ad), "300x250,728x90")) == 2
    (clone / "own.toml").write_text(dict(blocks("docs/placements.md"))["toml"])
    assert len(Catalogue("own.toml").select("news")) == 3


def test_the_page_on_looks_works_as_written(clone):
    (_, commands), (_, ad) = blocks("docs/looks.md")
    for line in commands.splitlines():
        assert command(*shlex.split(line.removeprefix("$ everysize")), cwd=clone).returncode == 0
    assert everysize.render(tomllib.loads(ad), "300x250")[0].layout.look == "editorial"


@pytest.mark.parametrize("page", ["docs/animation.md", "docs/approval.md"])
def test_the_pages_on_later_drafts_work_as_written(clone, page):
    for language, text in blocks(page):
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
