"""`resize` and `approve` in real processes: killed, out of room, and two at once."""

import json
import os
import shutil
import signal
import sys
import time
from itertools import count
from multiprocessing import get_context

import pytest

from everysize.cli import main

resource = pytest.importorskip("resource")  # where there is none, there is no fork either


def master(path, color):
    """Masters of any colour have artwork of the same names."""
    path.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="250">'
        f'<path id="logo" d="M20 20h60l-30 40z" fill="{color}"/>'
        '<text id="headline" x="20" y="140" font-family="Inter" font-size="40">Sale</text></svg>'
    )
    return path


def resize(master, out):
    return ["resize", str(master), "--sizes", "300x250,320x50", "--out", str(out)]


def tree(folder, pattern="*"):
    paths = (path for path in folder.rglob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def started(line, before_change=lambda: None, most_bytes=None):
    """`before_change` is called in the process whenever it is about to move or remove a file."""

    def run():
        sys.addaudithook(lambda event, _: event in ("os.rename", "os.remove") and before_change())
        if most_bytes:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        os._exit(main(line))

    process = get_context("fork").Process(target=run)
    process.start()
    return process


def status(process):
    process.join(60)
    return process.exitcode


def is_killed(line, at_change):
    changes = count()

    def before_change():
        if next(changes) == at_change:
            os.kill(os.getpid(), signal.SIGKILL)

    return status(started(line, before_change)) == -signal.SIGKILL


class Folder:
    """It holds the ads of a red master, and can be put back as it was."""

    def __init__(self, tmp_path):
        self.out, self._kept = tmp_path / "out", tmp_path / "kept"
        self.red, self.blue = (master(tmp_path / f"{name}.svg", name) for name in ("red", "blue"))
        assert main(resize(self.red, self.out)) == 0
        (self.out / "notes.txt").write_text("the user's own")

    def before_and_after(self, line):
        """Its files without and with a whole run."""
        shutil.copytree(self.out, self._kept)
        before = tree(self.out)
        assert main(line) == 0
        after = tree(self.out)
        self.put_back()
        return before, after

    def put_back(self):
        shutil.rmtree(self.out)
        shutil.copytree(self._kept, self.out)

    def assert_whole(self, before, after):
        shown = {name: data for name, data in tree(self.out).items() if "/." not in f"/{name}"}
        assert all(data in (before.get(name), after.get(name)) for name, data in shown.items())
        assert {name for name in before.keys() & after.keys() if "/." not in f"/{name}"} <= set(
            shown
        )


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture(params=["resize", "approve"])
def line(request, folder):
    if request.param == "resize":
        return resize(folder.blue, folder.out)
    return ["approve", str(folder.out)]


def test_killed_at_any_change_it_leaves_whole_files_and_the_next_run_tidies(folder, line):
    before, after = folder.before_and_after(line)
    for change in count():
        if not is_killed(line, change):
            break
        folder.assert_whole(before, after)
        assert main(line) == 0
        assert tree(folder.out) == after
        folder.put_back()
    assert change > 4


@pytest.mark.usefixtures("capsys")  # or the message would itself go to a file
@pytest.mark.parametrize("most_bytes", [100, 2000])
def test_out_of_room_it_says_so_and_the_next_run_finishes(folder, line, most_bytes):
    before, after = folder.before_and_after(line)
    assert status(started(line, most_bytes=most_bytes)) == 2
    folder.assert_whole(before, after)
    assert tree(folder.out)["ad.toml"] == before["ad.toml"]
    assert main(line) == 0
    assert tree(folder.out) == after


def test_ads_that_a_killed_run_never_wrote_are_not_approved(folder, capsys):
    line = resize(folder.blue, folder.out)
    folder.before_and_after(line)
    for change in count():
        assert is_killed(line, change)
        if json.loads((folder.out / ".everysize/render.json").read_bytes()).get("unfinished"):
            break
        folder.put_back()
    assert main(["approve", str(folder.out)]) == 2
    assert "has not finished" in capsys.readouterr().err


def test_two_masters_resized_into_one_folder_at_once_are_not_mixed(tmp_path):
    masters = [master(tmp_path / f"{name}.svg", name) for name in ("red", "blue")]
    for each in masters:
        assert main(resize(each, tmp_path / each.stem)) == 0
    out, has_begun = tmp_path / "out", get_context("fork").Event()

    def dawdle():
        if not has_begun.is_set():
            has_begun.set()
            time.sleep(0.5)  # for the other to overtake it, if it may

    first = started(resize(masters[0], out), dawdle)
    assert has_begun.wait(60)
    assert [status(started(resize(masters[1], out))), status(first)] == [0, 0]
    assert tree(out, "*.jpg") == tree(tmp_path / "blue", "*.jpg") != tree(tmp_path / "red", "*.jpg")


def test_sizes_approved_at_once_are_all_kept(folder):
    def approve(size):
        return started(["approve", str(folder.out), "--sizes", size], lambda: time.sleep(0.02))

    assert list(map(status, [approve("300x250"), approve("320x50")])) == [0, 0]
    assert len(tree(folder.out / "ad.approved/sizes")) == 2
    assert main(["render", str(folder.out / "ad.toml"), *resize("", folder.out)[2:]]) == 0
