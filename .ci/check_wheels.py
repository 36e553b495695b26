"""Fails if installing everysize would compile anything, on any system and Python that it supports.

Both ways are tried: the versions in uv.lock, which `uv run` takes, and the newest, which pip takes.
"""

import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.specifiers import SpecifierSet

INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = ("aarch64-apple-darwin", INTEL_MAC, "x86_64-pc-windows-msvc", "x86_64-manylinux_2_28")
OLDEST_MACOS = "14.0"
NEWEST_ON_INTEL_MACS = "3.13"  # onnxruntime has no wheel for a later one
PURE_PYTHON = "pyvips"  # it comes only as source, which builds with no compiler
LAST_MINOR_VERSION = 15  # if requires-python sets no limit
# Or else each case would ask the index about every package again.
SETTINGS = """[[index]]
url = "{}"
default = true
cache-control = {{ api = "max-age=600", files = "max-age=600" }}
"""


def uv(*arguments: str | Path) -> bool:
    """Whether it succeeded."""
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(["uv", "--quiet", *arguments], env=environment, stdout=subprocess.DEVNULL)
    return done.returncode == 0


def oldest_and_newest_python(system: str) -> tuple[str, str]:
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    versions = (f"3.{minor}" for minor in range(LAST_MINOR_VERSION + 1))
    oldest, *_, newest = SpecifierSet(project["requires-python"]).filter(versions)
    return oldest, NEWEST_ON_INTEL_MACS if system == INTEL_MAC else newest


def faults(system: str, python: str, settings: Path) -> Iterator[str]:
    target = ("--config-file", settings, "--python-platform", system, "--python-version", python)
    ways = {
        "uv run": ("export", "--frozen", "--no-dev"),
        # As pip does, this ignores [tool.uv] and takes the newest release even if it has no wheel.
        "pip install": ("pip", "compile", "pyproject.toml", "--upgrade", *target),
    }
    chosen = settings.with_name("requirements.txt")
    install = ("pip", "install", "--dry-run", "--no-deps", "--target", settings.parent, *target)
    for way, choose in ways.items():
        if not (
            uv(*choose, "--all-extras", "--no-emit-package=everysize", "--output-file", chosen)
            and uv(*install, "--only-binary=:all:", f"--no-binary={PURE_PYTHON}", "-r", chosen)
        ):
            yield f"No wheel for {system} on Python {python}, with {way}."


def main() -> None:
    packages = tomllib.loads(Path("uv.lock").read_text("utf-8"))["package"]
    with TemporaryDirectory() as scratch:
        settings = Path(scratch, "uv.toml")
        settings.write_text(SETTINGS.format(packages[0]["source"]["registry"]), "utf-8")
        found = [
            fault
            for system in SYSTEMS
            for python in oldest_and_newest_python(system)
            for fault in faults(system, python, settings)
        ]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
