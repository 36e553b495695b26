"""Score the writing network, through the product's own steps, on the families that are held out.

python training/score_writing.py FONTS ICON_FONTS
"""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np
from writing_lines import LATIN, LEFTWARD, Lines, Word, Writing, drawn, fonts_in, with_effects
from writing_ornaments import Ornaments

from everysize.masters.lettering import looks_like_lettering
from everysize.masters.lettering.ink import Ink
from everysize.masters.lettering.network import Sign
from everysize.masters.lettering.words import find_words
from everysize.model.geometry import Box

LEAST_SIZE = 14  # pixels in an em


def as_pixels(mask: np.ndarray) -> np.ndarray:
    """White RGBA, cut to its ink."""
    x, y, width, height = cv2.boundingRect(mask.view(np.uint8))
    return np.dstack([mask[y : y + height, x : x + width].astype(np.uint8) * 255] * 4)


def line_of(words: list[Word], writing: Writing, lines: Lines) -> np.ndarray:
    style = lines.style_for(writing)
    style = style._replace(size=max(style.size, LEAST_SIZE))
    alpha, _ = drawn(words, style)
    return as_pixels(with_effects(alpha, style.size))


def order_of(pixels: np.ndarray, is_leftward: bool) -> str:
    found = find_words(Ink.levelled(pixels, Box(0, 0, *pixels.shape[1::-1]), 0), None)
    if not found.is_in_order:
        return "only scaled"
    return "in order" if found.is_leftward == is_leftward else "wrong"


def likeness_of(pixels: np.ndarray) -> str:
    return "words" if looks_like_lettering(pixels) > 0.5 else "not words"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path)
    parser.add_argument("icon_fonts", type=Path)
    parser.add_argument("--lines", type=int, default=6000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    random.seed(arguments.seed)
    np.random.seed(arguments.seed)
    cv2.setNumThreads(1)
    lines = Lines(fonts_in(arguments.fonts, is_held_out=True))
    ornaments = Ornaments(fonts_in(arguments.icon_fonts, is_held_out=True))
    counts: dict[str, Counter] = defaultdict(Counter)
    for number in range(arguments.lines):
        writing = lines.any_writing()
        font = random.choice(lines.fonts[writing])
        words = lines.some_words(writing, font, random.randint(2, 4))
        if len(words) < 2 or all(word.sign == Sign.FIGURE for word in words):
            continue
        pixels = line_of(words, writing, lines)
        counts[writing.sign.name][order_of(pixels, writing.sign in LEFTWARD)] += 1
        if number % 6 == 0:
            counts["lines"][likeness_of(pixels)] += 1
            price = lines.price(random.choice(lines.fonts[LATIN]), LATIN)
            if len(price.text) > 1 and price.font.has(price.text):
                counts["prices"][likeness_of(line_of([price], LATIN, lines))] += 1
            counts["ornaments"][likeness_of(as_pixels(ornaments.any_ornament()))] += 1

    for writing in lines.writings:
        print(writing.locales, sorted({font.family for font in lines.fonts[writing]}))
    for name, outcomes in sorted(counts.items()):
        print(name, outcomes.total(), dict(outcomes))


if __name__ == "__main__":
    main()
