"""Fails if installing everysize would compile anything, on any system and Python that it supports.

Both ways are tried: the versions in uv.lock, which `uv run` takes, and the newest, which pip takes.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.specifiers import SpecifierSet

INTEL_MAC = "x86_64-apple-darwin"
SYSTEMS = ("aarch64-apple-darwin", INTEL_MAC, "x86_64-pc-windows-msvc", "x86_64-manylinux_2_28")
OLDEST_MACOS = "14.0"
NEWEST_ON_INTEL_MACS = "3.13"  # onnxruntime has no wheel for a later one
PURE_PYTHON = "pyvips"  # it comes only as source, which builds with no compiler
LAST_MINOR_VERSION = 15  # if requires-python sets no limit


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


def faults(system: str, python: str) -> list[str]:
    # Without --python, uv would download that version's interpreter.
    target = ("--python", sys.executable, "--python-platform", system, "--python-version", python)
    ways = {
        "uv run": ("export", "--frozen", "--no-dev"),
        # As pip does, this ignores [tool.uv] and takes the newest release even if it has no wheel.
        "pip install": ("pip", "compile", "pyproject.toml", "--no-config", *target),
    }
    return [
        f"No wheel for {system} on Python {python}, with {way}."
        for way, choose in ways.items()
        if not has_wheels(choose, target)
    ]


def has_wheels(choose: tuple[str, ...], target: tuple[str, ...]) -> bool:
    """`choose` is the command that lists the versions."""
    with TemporaryDirectory() as scratch:
        chosen = Path(scratch, "requirements.txt")
        return uv(*choose, "--all-extras", "--no-emit-package=everysize", "-o", chosen) and uv(
            *("pip", "install", "--dry-run", "--no-deps", "--no-config", "--target", scratch),
            *("--only-binary=:all:", f"--no-binary={PURE_PYTHON}", "-r", chosen, *target),
        )


def main() -> None:
    cases = [(system, python) for system in SYSTEMS for python in oldest_and_newest_python(system)]
    with ThreadPoolExecutor(len(cases)) as pool:
        found = [fault for each in pool.map(lambda case: faults(*case), cases) for fault in each]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
