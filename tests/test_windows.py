"""What differs on Windows, played on any system."""

import errno
import io
import json
import nturl2path
import os
import socket
import sys
import urllib.request
from pathlib import Path

import pytest

from everysize import InputError, cli
from everysize.feed.fetch import addresses
from everysize.masters.folder import ImportFolder
from everysize.processes import ProcessPool
from everysize.service.folder import Folder
from everysize.service.listen import listener
from everysize.write import files
from everysize.write.names import zip_name
from everysize.write.store import LocalStore


def test_a_file_url_names_a_drive(monkeypatch):
    monkeypatch.setattr(urllib.request, "url2pathname", nturl2path.url2pathname)
    found = addresses.absolute("file:///C:/My%20shop/feed.csv")
    assert found == str(Path(r"C:\My shop\feed.csv").absolute())


def test_a_file_url_is_decoded(tmp_path):
    path = tmp_path / "été 100%.csv"
    assert addresses.absolute(path.as_uri()) == str(path)
    assert addresses.absolute(path.as_uri().replace("//", "//localhost", 1)) == str(path)


def test_a_pool_has_no_more_workers_than_windows_can_wait_for(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert ProcessPool(128).size == 61


@pytest.fixture
def held_open(monkeypatch):
    """Makes the next so many replacements fail, as they do while a program has the file open."""
    replace = Path.replace
    monkeypatch.setattr(files.time, "sleep", lambda _: None)

    def hold(times):
        refusals = iter(range(times))

        def replace_if_free(source, target):
            if next(refusals, None) is None:
                return replace(source, target)
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 5
            raise error

        monkeypatch.setattr(Path, "replace", replace_if_free)

    return hold


def write_in_store(path, data):
    store = LocalStore(str(path.parent))
    with store.locked(0):
        store.write({path.name: data})


@pytest.mark.parametrize("write", [files.write_file, write_in_store])
def test_a_file_that_is_open_is_waited_for_and_then_named(tmp_path, held_open, write):
    path = tmp_path / "results.csv"
    held_open(2)
    write(path, b"first")
    held_open(100)
    with pytest.raises(InputError, match=r"results\.csv: Access is denied\. Close it"):
        write(path, b"second")
    assert path.read_bytes() == b"first"


def test_no_file_is_named_as_a_device(tmp_path):
    assert zip_name("aux") == "_aux.zip"
    assert ImportFolder(tmp_path).add("artwork/nul/con.png", b"") == "artwork/_nul/_con.png"
    assert Folder(tmp_path).upload_path("ad", "COM1.png", b"").name == "_COM1.png"


def piped(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
    assert cli.main(arguments) == 0
    return sys.stdout.buffer.getvalue()


def test_piped_json_is_valid_in_any_code_page(tmp_path, monkeypatch):
    own = tmp_path / "own.toml"
    own.write_text('[news]\nnetwork = "Été 😀"\nsizes = ["300x250"]\n', "utf-8")
    (size,) = json.loads(piped(monkeypatch, "sizes", "news", "--placements", str(own), "--json"))
    assert size["network"] == "Été 😀"


def test_a_piped_completion_script_has_line_ends_that_bash_takes(monkeypatch):
    assert b"\r" not in piped(monkeypatch, "completion", "bash")


def test_a_taken_port_is_explained_in_the_sockets_own_words(monkeypatch):
    monkeypatch.setattr(os, "strerror", lambda _: "Unknown error")
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError) as refused:
        listener(*taken.getsockname())
    assert "Address already in use. Try" in str(refused.value)
