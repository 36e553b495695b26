"""What masters and animations cost at ten times the usual size.

    python benchmarks/growth.py [WORD]

Each figure is of the whole command, in CPU time. With WORD, only the rows that have it are run.
"""

import json
import sys
import tempfile
from functools import partial
from pathlib import Path

import made_masters
from measure import COMMAND, cpu_seconds_and_megabytes, heading, row
from PIL import Image

PHOTO = Path(__file__).parents[1] / "examples/garden/dandelion.jpg"
SIDE, TENFOLD_SIDE = 1200, 3795
MESSAGES = [f"Reason number {number} to let it grow" for number in range(8)]
MASTERS = {
    "100 and 1,000 layers": lambda times: (SIDE, made_masters.crowd(SIDE, 100 * times)),
    "1.4 and 14 megapixels": lambda times: (
        side := SIDE if times == 1 else TENFOLD_SIDE,
        made_masters.ad(side, side),
    ),
    "30 and 300 words": lambda times: (SIDE, made_masters.wordy(SIDE, 30 * times)),
}
ANIMATIONS = {  # the usual and the tenfold size and [animate] table
    "6 and 60 seconds": (("640x640", {"seconds": 6}), ("640x640", {"seconds": 60})),
    "0.4 and 4 megapixels": (("632x632", {}), ("2000x2000", {})),
    "the same with 8 messages": [
        (size, {"messages": MESSAGES}) for size in ("632x632", "2000x2000")
    ],
}


def resizing(master, format, folder, times):
    side, layers = master(times)
    path = folder / f"master.{format}"
    made_masters.SAVERS.get(format, made_masters.save_psd)(path, side, layers)
    if format == "jpg":
        Image.open(path).convert("RGB").save(path, quality=90)  # the picture saved in the PSD
    return "resize", path


def animating(animation, format, folder, times):
    size, animate = animation[times > 1]
    ad = {"image": str(PHOTO), "headline": "Let your lawn go wild", "cta": "Shop seeds"}
    (folder / "ad.json").write_text(json.dumps(ad | {"animate": animate or True}))
    return "render", folder / "ad.json", "--sizes", size, "--format", format


def cost(command, times):
    with tempfile.TemporaryDirectory() as folder:
        words = command(Path(folder), times)
        return cpu_seconds_and_megabytes(COMMAND, *words, "--out", Path(folder, "out"))


def main():
    jobs = {
        f"{format.upper()}, {name}": partial(resizing, master, format)
        for name, master in MASTERS.items()
        for format in ("psd", "svg", "pdf", "jpg")
        if format != "jpg" or "layers" not in name
    } | {
        f"{format.upper()}, {name}": partial(animating, animation, format)
        for name, animation in ANIMATIONS.items()
        for format in ("html5", "gif", "mp4")
    }
    heading("Growth", "Job", "Usual, s", "Tenfold, s", "Usual, MB", "Tenfold, MB")
    for name, command in jobs.items():
        if "".join(sys.argv[1:]) in name:
            seconds, megabytes = zip(cost(command, 1), cost(command, 10), strict=True)
            row(name, *seconds, *megabytes)


if __name__ == "__main__":
    main()
