"""Timing rivals side by side, and printing the result."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

COMMAND = shutil.which("everysize", path=Path(sys.executable).parent)


def medians(*rivals, runs=9, clock=time.perf_counter, warms_up=True):
    """Each one's median time in ms. They take turns, so that a busy moment costs them alike."""
    times = [[] for _ in rivals]
    for _ in range(runs + 1 if warms_up else runs):
        for rival, own in zip(rivals, times, strict=True):
            start = clock()
            rival()
            own.append(clock() - start)
    return [1000 * statistics.median(own[-runs:]) for own in times]


def run(*command):
    subprocess.run([str(word) for word in command], check=True, capture_output=True)


def peak_megabytes(*command):
    return cpu_seconds_and_megabytes(*command)[1]


def cpu_seconds_and_megabytes(*command):
    """Measured from a small parent, since a child's peak starts at its parent's size."""
    script = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    said = subprocess.check_output([sys.executable, "-c", script, *map(str, command)])
    seconds, peak = map(float, said.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def heading(title, *columns):
    print(f"\n### {title}\n\n| {' | '.join(columns)} |\n|---|{'--:|' * (len(columns) - 1)}")


def row(*cells):
    shown = (f"{c:,.{0 if c >= 20 else 1}f}" if isinstance(c, float) else str(c) for c in cells)
    print(f"| {' | '.join(shown)} |", flush=True)
