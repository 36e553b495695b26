"""Random things that are not writing, as masks: icons, vines, confetti and drawn shapes."""

import math
import random
import unicodedata

import cv2
import numpy as np
from writing_lines import Font, Word, drawn, random_style, with_effects

from everysize.masters.lettering.network import Sign

HEIGHT = 64
INK = 255


class Ornaments:
    def __init__(self, icon_fonts: list[Font]) -> None:
        self.icons = [
            (font, sorted(each for each in font.letters if unicodedata.category(each) in "So Co"))
            for font in icon_fonts
        ]

    def any_ornament(self) -> np.ndarray:
        """A boolean mask, which may be empty."""
        if random.random() < 0.25:
            return self._row_of_icons()
        length = random.uniform(0.7, random.choice([2, 6]))
        alpha = np.zeros((HEIGHT, round(HEIGHT * length)), np.uint8)
        painters = [_vine, _confetti, _border, _scribbles, _stripes, _loops]
        painters += 2 * [_sprinkles, _blobs]
        for paint in random.sample(painters, random.choice([1, 1, 1, 2])):
            paint(alpha)
        if random.random() < 0.15:
            alpha = np.hstack([alpha, alpha[:, ::-1]])
        zoom = random.uniform(0.2, 1)
        return cv2.resize(alpha, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA) > 100

    def _row_of_icons(self) -> np.ndarray:
        font, icons = random.choice(self.icons)
        chosen = random.choices(icons, k=random.choice([1, 1, 2, 3, 4, 5]))
        if random.random() < 0.25:
            chosen = chosen[:1] * len(chosen)
        style = random_style()._replace(slant=0)
        alpha, _ = drawn([Word(font, icon, Sign.ORNAMENT) for icon in chosen], style)
        if len(chosen) == 1 and random.random() < 0.5:
            centre = alpha.shape[1] / 2, alpha.shape[0] / 2
            turn = cv2.getRotationMatrix2D(centre, random.uniform(0, 360), 1)
            alpha = cv2.warpAffine(alpha, turn, alpha.shape[::-1])
        return with_effects(alpha, style.size)


def _shape(corners: int, is_star: bool) -> np.ndarray:
    """A regular polygon or a star within the unit circle, as complex numbers."""
    count = 2 * corners if is_star else corners
    points = np.exp(2j * np.pi * (np.arange(count) + 0.5) / count)
    if is_star:
        points[::2] *= random.uniform(0.25, 0.7)
    return points


def _any_shape() -> np.ndarray:
    points = _shape(random.choice([3, 4, 4, 5, 6, 16, 16]), random.random() < 0.25)
    return points.real + 1j * points.imag * random.choice([1, 1, random.uniform(0.15, 1)])


def _paint(alpha: np.ndarray, points: np.ndarray, stroke: int, is_closed: bool = True) -> None:
    """With a stroke of 0, it is filled."""
    corners = np.column_stack([points.real, points.imag]).round().astype(np.int32)
    if stroke:
        cv2.polylines(alpha, [corners], is_closed, INK, stroke)
    else:
        cv2.fillPoly(alpha, [corners], INK)


def _any_turn() -> complex:
    return np.exp(1j * random.uniform(0, math.tau))


def _vine(alpha: np.ndarray) -> None:
    """A wavy stem with leaves, flowers and curls."""
    across = np.arange(0, alpha.shape[1], 2)
    wave = np.sin(across / random.uniform(4, 50) + random.uniform(0, math.tau))
    stem = across + 1j * (HEIGHT / 2 + random.uniform(0, 20) * wave)
    stroke = random.randint(1, 4)
    _paint(alpha, stem, stroke, is_closed=False)
    along = np.linspace(0, 1, 24)
    side = along + 1j * random.uniform(0.1, 0.35) * np.sin(np.pi * along)
    leaf = np.concatenate([side, side[::-1].conj()])
    curl = 0.5 - 0.5 * (1 - 0.85 * along) * np.exp(1j * random.uniform(6, 12) * along)
    flower = 0.7 + 0.4 * _shape(random.randint(5, 8), is_star=True)
    kinds = random.choice([["leaf"], ["curl"], ["leaf", "curl"], ["leaf", "curl", "flower"]])
    leaf_stroke, angle = random.choice([0, 0, stroke]), random.uniform(0.4, 1.5)
    for number, root in enumerate(stem[:: random.randint(3, 16)]):
        turn = np.exp(1j * (-1) ** number * random.gauss(angle, 0.2)) * random.uniform(12, 30)
        kind = random.choice(kinds)
        if kind == "curl":
            _paint(alpha, root + turn * curl, stroke, is_closed=False)
        else:
            _paint(alpha, root + turn * (leaf if kind == "leaf" else flower), leaf_stroke)


def _confetti(alpha: np.ndarray) -> None:
    shapes = [_any_shape() for _ in range(random.randint(1, 4))]
    largest, stroke = random.uniform(4, 30), random.choice([0, 0, 0, 2, 4])
    for _ in range(random.randint(2, 3 + round(alpha.shape[1] / largest))):
        centre = complex(random.uniform(0, alpha.shape[1]), random.uniform(8, HEIGHT - 8))
        radius = largest * random.uniform(0.4, 1)
        _paint(alpha, centre + radius * _any_turn() * random.choice(shapes), stroke)


def _sprinkles(alpha: np.ndarray) -> None:
    """Short strokes, straight or a little bent, that lie every way."""
    longest = random.uniform(8, 60)
    stroke = max(round(longest * random.uniform(0.05, 0.25)), 1)
    along = np.linspace(-0.5, 0.5, 8)
    for _ in range(round(alpha.size / longest**2 * random.uniform(0.4, 1.6)) + 1):
        centre = complex(random.uniform(0, alpha.shape[1]), random.uniform(0, HEIGHT))
        bent = along + 1j * random.choice([0, random.uniform(0, 0.6)]) * along**2
        points = centre + longest * random.uniform(0.3, 1) * _any_turn() * bent
        _paint(alpha, points, stroke, is_closed=False)


def _stripes(alpha: np.ndarray) -> None:
    """Bars, slanted stripes or chevrons."""
    step, lean = random.randint(6, 40), random.choice([0, random.uniform(-60, 60)])
    stroke = max(round(step * random.uniform(0.1, 0.6)), 1)
    foot = random.choice([lean, lean, 0])
    stripe = np.array([0, lean / 2 + 0.5j * HEIGHT, foot + 1j * HEIGHT])
    for x in range(0, alpha.shape[1], step):
        _paint(alpha, x + stripe, stroke, is_closed=False)


def _loops(alpha: np.ndarray) -> None:
    """Long curves that cross one another, as in a doodle."""
    along, stroke = np.linspace(0, 1, 60), random.randint(1, 8)
    for _ in range(random.randint(1, 4)):
        across, down = (np.sin(random.uniform(2, 16) * along + random.uniform(0, 6)) for _ in "xy")
        points = (0.5 + 0.5 * across) * alpha.shape[1] + 1j * (0.5 + 0.6 * down) * HEIGHT
        _paint(alpha, points, stroke, is_closed=False)


def _border(alpha: np.ndarray) -> None:
    """Shapes or open strokes that repeat, in one row or in several."""
    rows = random.choice([1, 1, 1, 2, 3, 5])
    radius = HEIGHT / 2 / rows * random.uniform(0.5, 1)
    turn = random.choice([1, 1j, _any_turn()])
    shapes = [_any_shape() * turn for _ in range(random.choice([1, 1, 2, 5]))]
    stroke = random.choice([0, 0, 2, 3, 6])
    is_closed = random.random() < 0.7
    step = max(np.ptp(shapes[0].real) * radius * random.uniform(0.8, 2), 6)
    for row in range(rows):
        for number, x in enumerate(np.arange(radius, alpha.shape[1], step)):
            centre = complex(x, (row + 0.5) * HEIGHT / rows)
            _paint(alpha, centre + radius * shapes[number % len(shapes)], stroke, is_closed)


def _scribbles(alpha: np.ndarray) -> None:
    """Long waves, zigzags, rules and frames."""
    width, stroke = alpha.shape[1], random.randint(1, 9)
    if random.random() < 0.3:
        cv2.rectangle(alpha, (4, 4), (width - 5, HEIGHT - 5), INK, random.choice([-1, stroke]))
        return
    across = np.arange(0, width, random.choice([2, 2, 12, 24]))
    for _ in range(random.randint(1, 4)):
        wave = random.uniform(0, 28) * np.sin(across / random.uniform(4, 90) + random.random())
        _paint(alpha, across + 1j * (random.uniform(16, 48) + wave), stroke, is_closed=False)


def _blobs(alpha: np.ndarray) -> None:
    """Like the outline of a cut-out, or of the light parts of a drawing."""
    shades = np.zeros(alpha.shape, np.float32)
    coarsest, roughness = random.randint(2, 8), random.uniform(0, 0.7)
    for level in range(4):
        cells = coarsest * 2**level
        noise = np.random.randn(cells, max(cells * alpha.shape[1] // HEIGHT, 2))
        smooth = cv2.resize(noise, alpha.shape[::-1], interpolation=cv2.INTER_CUBIC)
        shades += roughness**level * smooth
    if random.random() < 0.25:
        alpha[np.abs(shades) < random.uniform(0.1, 0.5)] = INK
    else:
        alpha[shades > random.uniform(-0.7, 0.9)] = INK
