"""Seam carving beside ImageMagick's liquid rescale and the seam-carving package.

    python benchmarks/carve.py [PHOTO]

Every carver runs on one thread, with nothing protected. ImageMagick has no warm process to call,
so its warm time is its command's less that of the same command without the carving.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import seam_carving
from PIL import Image
from skimage import data

import everysize

JOBS = (((800, 533), 600), ((2400, 1600), 1800))
ENERGIES = ("gradient", "ip", "entropy", "forward")
BUDGET = 0.6  # seconds of repeats for each figure


def best_time(job: Callable[[], object]) -> float:
    times: list[float] = []
    while sum(times) < BUDGET or (len(times) < 2 and sum(times) < 3 * BUDGET):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def command_time(*words: object) -> float:
    one_thread = os.environ | {"MAGICK_THREAD_LIMIT": "1"}
    return best_time(partial(subprocess.run, list(map(str, words)), check=True, env=one_thread))


def measure(photo: Image.Image, width: int, folder: Path) -> list[tuple[str, float, float | None]]:
    """Each carver's name, warm time and whole command's time. The two peers come first."""
    pixels, size = np.array(photo), (width, photo.height)
    geometry = f"{width}x{photo.height}"
    jpeg, raw, out = folder / "in.jpg", folder / "in.ppm", folder / "out.jpg"
    photo.save(jpeg, quality=92)
    photo.save(raw)
    liquid = "-liquid-rescale", f"{geometry}!"
    magick = command_time("convert", raw, *liquid, "null:") - command_time("convert", raw, "null:")
    rows = [
        ("ImageMagick", magick, command_time("convert", jpeg, *liquid, out)),
        ("seam-carving", best_time(partial(seam_carving.resize, pixels, size)), None),
    ]
    command = sys.executable, "-m", "everysize", "carve", jpeg, "--size", geometry, "--out", out
    for energy in ENERGIES:
        warm = best_time(partial(everysize.carve, pixels, size, energy, pure=True))
        whole = None
        if energy in ENERGIES[:2]:
            whole = command_time(*command, "--energy", energy, "--pure")
        rows.append((f"everysize, `{energy}`", warm, whole))
    protected = best_time(partial(everysize.carve, pixels, size))
    fast = best_time(partial(everysize.carve, pixels, size, pure=True, fast=True))
    return [
        *rows,
        ("everysize, `ip`, subject protected", protected, command_time(*command)),
        ("everysize, `ip`, fast", fast, None),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", nargs="?", type=Path, help="default: scikit-image's coffee")
    path = parser.parse_args().photo
    if not shutil.which("convert"):
        parser.error("ImageMagick's convert is not on PATH.")
    photo = Image.open(path).convert("RGB") if path else Image.fromarray(data.coffee())
    small = np.array(photo.resize((40, 30)))
    seam_carving.resize(small, (30, 30))  # compiling is not timed, for either
    for energy in ENERGIES:
        everysize.carve(small, (30, 30), energy)
    print("| Job | Carver | Warm (ms) | Against the faster peer | Whole command (ms) |")
    print("|---|---|--:|--:|--:|")
    for size, width in JOBS:
        with tempfile.TemporaryDirectory() as folder:
            rows = measure(photo.resize(size, Image.Resampling.LANCZOS), width, Path(folder))
        peer = min(warm for _, warm, _ in rows[:2])
        for name, warm, whole in rows:
            cells = f"{size[0]}→{width}", name, f"{warm * 1000:.0f}", f"{peer / warm:.1f}x"
            print(f"| {' | '.join(cells)} | {f'{whole * 1000:.0f}' if whole else ''} |", flush=True)


if __name__ == "__main__":
    main()
