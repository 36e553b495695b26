"""Draw the lines that the writing network is trained on, end to end in one long strip.

python training/draw_writing.py FONTS ICON_FONTS lines.npz
"""

import argparse
import random
from pathlib import Path

import cv2
import numpy as np
from writing_lines import UNLABELLED, Lines, fonts_in
from writing_ornaments import Ornaments

from everysize.masters.lettering.network import ROWS, Sign, as_input

SHARE_OF_ORNAMENTS = 0.25
LEAST_ROWS = 4
GAPS = (32, 56)  # columns between two lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("icon_fonts", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--lines", type=int, default=150_000)
    arguments = parser.parse_args()
    random.seed(0)
    np.random.seed(0)
    cv2.setNumThreads(1)
    lines = Lines(fonts_in(arguments.fonts, is_held_out=False))
    ornaments = Ornaments(fonts_in(arguments.icon_fonts, is_held_out=False))
    for writing, fonts in lines.fonts.items():
        print(f"{writing.locales}: {len({font.family for font in fonts})} families")

    inks, labels = [], []
    for _ in range(arguments.lines):
        if random.random() < SHARE_OF_ORNAMENTS:
            mask = ornaments.any_ornament()
            signs = np.full(mask.shape[1], Sign.ORNAMENT, np.int8)
        else:
            mask, signs = lines.any_line()
        x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
        if height < LEAST_ROWS:
            continue
        ink = as_input(mask[y : y + height, x : x + width]).T
        columns = np.linspace(x, x + width - 1, len(ink)).round().astype(int)
        gap = random.randint(*GAPS)
        inks += [ink, np.zeros((gap, ROWS), np.uint8)]
        labels += [signs[columns], np.full(gap, UNLABELLED, np.int8)]
    np.savez(arguments.out, ink=np.concatenate(inks), signs=np.concatenate(labels))


if __name__ == "__main__":
    main()
