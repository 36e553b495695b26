"""Fails if installing everysize would compile anything, on any system and Python that it supports.

Both ways are tried: the versions in uv.lock, which `uv run` takes, and the newest, which pip takes.
"""

import os
import subprocess
import sys
import tomllib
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


def has_wheels(versions: Path, system: str, python: str) -> bool:
    """`versions` lists each package's files, so this needs no network."""
    return uv(
        *("pip", "install", "--dry-run", "--offline", "--no-config", "--requirements", versions),
        *("--only-binary", ":all:", "--no-binary", PURE_PYTHON, "--target", versions.parent),
        *("--python-platform", system, "--python-version", python),
    )


def main() -> None:
    with TemporaryDirectory() as scratch:
        locked, newest = Path(scratch, "pylock.uv.toml"), Path(scratch, "pylock.pip.toml")
        assert uv("export", "--frozen", "--all-extras", "--no-emit-project", "-o", locked)
        # As pip does, this ignores [tool.uv] and takes the newest release even if it has no wheel.
        like_pip = ("--universal", "--no-config", "--all-extras", "--no-emit-package=everysize")
        assert uv("pip", "compile", "pyproject.toml", *like_pip, "-o", newest)
        faults = [
            f"No wheel for {system} on Python {python}, with {way}."
            for system in SYSTEMS
            for python in oldest_and_newest_python(system)
            for way, versions in {"uv run": locked, "pip install": newest}.items()
            if not has_wheels(versions, system, python)
        ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
