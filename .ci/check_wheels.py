"""Fails if installing everysize would compile anything, on any system and Python that it supports.

Both ways are tried: the versions in uv.lock, which `uv run` takes, and the newest, which pip takes.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.specifiers import SpecifierSet

INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = ("aarch64-apple-darwin", INTEL_MAC, "x86_64-pc-windows-msvc", "x86_64-manylinux_2_28")
OLDEST_MACOS = "14.0"
NEWEST_ON_INTEL_MACS = "3.13"  # onnxruntime has no wheel for a later one
PURE_PYTHON = "pyvips"  # it comes only as source, which builds with no compiler
LAST_MINOR_VERSION = 15  # if requires-python sets no limit


def uv(*arguments: str, given: str = "") -> str:
    return subprocess.run(
        ["uv", "--quiet", *arguments],
        input=given,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        text=True,
        check=True,
    ).stdout


def oldest_and_newest_python(system: str) -> tuple[str, str]:
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    versions = (f"3.{minor}" for minor in range(LAST_MINOR_VERSION + 1))
    oldest, *_, newest = SpecifierSet(project["requires-python"]).filter(versions)
    return oldest, NEWEST_ON_INTEL_MACS if system == INTEL_MAC else newest


def fault(system: str, python: str, way: str) -> str:
    target = ("--no-config", "--python-platform", system, "--python-version", python)
    try:
        if way == "uv.lock":
            versions = uv("export", "--frozen", "--all-extras", "--no-dev", "--no-emit-project")
        else:  # like pip, this takes the newest release even if that has no wheel
            versions = uv("pip", "compile", "pyproject.toml", "--all-extras", *target)
        with TemporaryDirectory() as empty:
            wheels_only = ("--only-binary", ":all:", "--no-binary", PURE_PYTHON, "--no-deps")
            install = ("pip", "install", "--dry-run", "--target", empty, "--requirements", "-")
            uv(*install, *wheels_only, *target, given=versions)
    except subprocess.CalledProcessError as error:
        return f"{system}, Python {python}, by {way}:\n{error.stderr}\n"
    return ""


if __name__ == "__main__":
    cases = [
        (system, python, way)
        for system in SYSTEMS
        for python, way in product(oldest_and_newest_python(system), ("uv.lock", "pip"))
    ]
    with ThreadPoolExecutor() as pool:
        sys.exit("".join(pool.map(lambda case: fault(*case), cases)) or None)
