"""Random lines of words, as masks, in the fonts of a folder and with the words of ICU's data."""

import random
import unicodedata
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import cv2
import icu
import numpy as np
import uharfbuzz as hb

from everysize.masters.lettering.network import Sign

UNLABELLED = -1
# Families whose names start so are never trained on.
HELD_OUT = (
    *("Almarai", "Amiri", "Cairo", "Noto Kufi", "Tajawal", "Lalezar", "Lateef", "KacstPen"),
    *("Assistant", "Heebo", "Rubik", "Suez", "Hadasim", "Nachlieli"),
    *("Caveat", "Dancing", "Great Vibes", "Lobster", "Pacifico", "Oswald", "Playfair", "Poppins"),
    *("UnifrakturCook", "Black Ops", "Bebas", "Permanent Marker", "Lora", "Kanit", "Mukta"),
    *("Jua", "Sawarabi Mincho", "ZCOOL QingKe", "NanumMyeongjo", "GLYPHICONS"),
)


class Writing(NamedTuple):
    sign: Sign
    locales: str
    share: float  # of all lines
    is_spaced: bool = True


LATIN = Writing(Sign.ALPHABET, "en en en de fr es pt it nl pl tr fi id vi", 30)
WRITINGS = [
    LATIN,
    Writing(Sign.ALPHABET, "ru uk bg", 4),
    Writing(Sign.ALPHABET, "el", 1.5),
    Writing(Sign.ALPHABET, "th", 3),
    Writing(Sign.ALPHABET, "hi mr", 2),
    *(Writing(Sign.ALPHABET, each, 0.5) for each in ("bn", "ta", "te", "ka", "hy", "am", "km")),
    Writing(Sign.SQUARE, "zh", 3, is_spaced=False),
    Writing(Sign.SQUARE, "ja", 3, is_spaced=False),
    Writing(Sign.SQUARE, "ko", 4),
    Writing(Sign.ARABIC, "ar ar ar fa ur", 22),
    Writing(Sign.HEBREW, "he", 15),
]
LEFTWARD = (Sign.ARABIC, Sign.HEBREW)
PRICES = (
    *("{}", "{}", "{}", "{}%", "{}%", "-{}%", "${}", "€{}", "£{}", "{}€", "{}p"),
    *("{}.99", "${}.50", "{},90", "{}:00", "{}/7", "20{}", "{}+"),
)
ARABIC_FIGURES = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
KASHIDA, JOINED_ON_BOTH_SIDES = "\u0640", "بتثجحخسشصضطعغفقكمنهي"


class Font(NamedTuple):
    shaper: hb.Font
    family: str
    folder: Path
    letters: frozenset[str]

    def has(self, text: str) -> bool:
        return self.letters.issuperset(text)


def fonts_in(folder: Path, is_held_out: bool) -> list[Font]:
    """A variable font is there at several weights."""
    fonts = []
    for path in sorted(folder.rglob("*.[ot]t[fc]")):
        face = hb.Face(hb.Blob.from_file_path(path))
        family = face.get_name(16) or face.get_name(1) or path.stem
        if family.startswith(HELD_OUT) != is_held_out:
            continue
        letters = frozenset(map(chr, face.unicodes))
        for weight in (250, 400, 700, 900) if face.has_var_data else (400,):
            shaper = hb.Font(face)
            shaper.set_variations({"wght": weight})
            fonts.append(Font(shaper, family, path.parent, letters))
    return fonts


def words_of(language: str) -> list[str]:
    """From the names of languages, regions, months, days and units."""
    locale = icu.Locale(language)
    names = [icu.Locale(each).getDisplayLanguage(locale) for each in icu.Locale.getISOLanguages()]
    names += [
        icu.Locale("", each).getDisplayCountry(locale) for each in icu.Locale.getISOCountries()
    ]
    dates = icu.DateFormatSymbols(locale)
    names += [*dates.getMonths(), *dates.getWeekdays()]
    units = icu.MeasureFormat(locale, icu.UMeasureFormatWidth.WIDE)
    for kind in icu.MeasureUnit.getAvailableTypes():
        if kind != "currency":
            for unit in icu.MeasureUnit.getAvailable(kind):
                try:
                    names.append(units.formatMeasure(icu.Measure(3.0, unit)))
                except icu.ICUError:  # a few units have no name
                    continue
    words = {word for name in names for word in name.split()}
    words = {word for word in words if all(unicodedata.category(c)[0] in "LM" for c in word)}
    # A name that is not translated is left as its code.
    if language not in LATIN.locales.split():
        words = {word for word in words if not any(map(str.isascii, word))}
    return sorted(words)


class Word(NamedTuple):
    font: Font
    text: str
    sign: Sign


class Style(NamedTuple):
    size: float  # pixels in an em
    stretch: float = 1
    slant: float = 0  # across for each step up
    slope: float = 0  # down for each step across
    tracking: float = 0  # ems
    space: float = 0.3  # ems


def random_style() -> Style:
    return Style(
        size=random.uniform(9, 20) if random.random() < 0.15 else random.uniform(20, 52),
        stretch=random.lognormvariate(0, 0.15),
        slant=random.uniform(-0.2, 0.3) if random.random() < 0.2 else 0,
        slope=random.gauss(0, 0.015) if random.random() < 0.2 else 0,
        tracking=random.choice([0, 0, 0, random.uniform(-0.06, 0.06), random.uniform(0, 0.35)]),
        space=random.uniform(0.15, 0.45),
    )


def drawn(words: list[Word], style: Style) -> tuple[np.ndarray, np.ndarray]:
    """From left to right: uint8 alpha of shape (rows, columns), and each column's `Sign`."""
    size = style.size
    glyphs, spans, pen = [], [], size
    for word in words:
        buffer = hb.Buffer()
        buffer.add_str(word.text)
        buffer.guess_segment_properties()
        hb.shape(word.font.shaper, buffer)
        scale = size / word.font.shaper.face.upem
        tracking = 0 if word.sign == Sign.ARABIC else style.tracking * size
        start = pen
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            x = pen + place.x_offset * scale * style.stretch
            y = 2 * size - place.y_offset * scale + style.slope * x
            matrix = (scale * style.stretch, 0, scale * style.slant, -scale, x, y)
            glyphs.append((word.font.shaper, glyph.codepoint, matrix))
            if place.x_advance:
                pen += place.x_advance * scale * style.stretch + tracking
        spans.append((round(start), round(pen), word.sign))
        pen += style.space * size + tracking

    rows, columns = round(3.2 * size), round(max(pen, 0) + size)
    painter = hb.RasterDraw()
    painter.extents = hb.RasterExtents(0, 0, columns, rows, stride=0)
    for shaper, glyph, matrix in glyphs:
        painter.transform = matrix
        painter.draw_glyph(shaper, glyph)
    image = painter.render()
    signs = np.full(columns, UNLABELLED, np.int8)
    for start, end, sign in spans:
        signs[start:end] = sign
    return np.frombuffer(image.buffer, np.uint8).reshape(rows, -1)[:, :columns].copy(), signs


def with_effects(alpha: np.ndarray, size: float) -> np.ndarray:
    """As a boolean mask: perhaps bolder, hollow, with a hard shadow, blurred or struck out."""
    reach = max(round(size * random.uniform(0.015, 0.05)), 1)
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * reach + 1, 2 * reach + 1))
    effect = random.random() if size > 24 else 1
    if effect < 0.1:
        alpha = cv2.dilate(alpha, pen)
    elif effect < 0.18:
        alpha = cv2.subtract(cv2.dilate(alpha, pen), alpha)
    elif effect < 0.23:
        alpha = np.maximum(alpha, np.roll(alpha, (reach, reach), (0, 1)))
    elif effect < 0.33:
        alpha = cv2.GaussianBlur(alpha, (0, 0), 0.6 * reach)
    elif effect < 0.37:
        x, y, width, height = cv2.boundingRect(alpha)
        start, end = (round(y + height * random.gauss(0.52, 0.07)) for _ in range(2))
        end = random.choice([start, end])
        cv2.line(alpha, (x - reach, start), (x + width + reach, end), 255, reach + 1)
    return alpha > random.uniform(0.25, 0.55) * alpha.max()


def _is_joined(font: Font) -> bool:
    """Whether its Latin letters touch, as those of a script face do."""
    text = "minimumhandle"
    alpha, _ = drawn([Word(font, text, Sign.ALPHABET)], Style(40))
    count, _ = cv2.connectedComponents((alpha > 60).view(np.uint8))
    return count < 0.75 * len(text)


class Lines:
    def __init__(self, fonts: list[Font]) -> None:
        languages = {each for writing in WRITINGS for each in writing.locales.split()}
        self.words = {language: words_of(language) for language in languages}
        self.fonts = {writing: self._fonts_for(writing, fonts) for writing in WRITINGS}
        self.writings = [writing for writing in WRITINGS if self.fonts[writing]]

    def _fonts_for(self, writing: Writing, fonts: list[Font]) -> list[Font]:
        """Each is there as often as it should be chosen."""
        words = self.words[writing.locales.split()[0]][::10]
        able = [font for font in fonts if sum(map(font.has, words)) > 0.7 * len(words)]
        if writing.sign == Sign.ALPHABET:
            # Many Arabic and Hebrew fonts borrow the same few alphabets.
            able = [font for font in able if not font.has("ب") and not font.has("ב")]
        # A package of fifty families counts as about seven.
        files = Counter(font.folder for font in able)
        families = Counter(folder for folder, _ in {(font.folder, font.family) for font in able})
        chosen = []
        for font in able:
            times = 24 * families[font.folder] ** 0.5 / files[font.folder]
            if writing == LATIN and _is_joined(font):
                times *= 3  # these are the most like Arabic
            chosen += [font] * max(round(times), 1)
        return chosen

    def any_writing(self) -> Writing:
        return random.choices(self.writings, [each.share for each in self.writings])[0]

    def some_words(self, writing: Writing, font: Font, count: int) -> list[Word]:
        """With a price now and then. There are fewer if the font lacks letters."""
        vocabulary = self.words[random.choice(writing.locales.split())]
        case = random.choice([str, str.lower, str.title, str.upper, str.upper])
        words = []
        for _ in range(count):
            if random.random() < 0.1:
                words.append(self.price(font, writing))
                continue
            text = random.choice(vocabulary)
            if random.random() < 0.5:  # names are longer than the words of ads
                text = text[: random.randint(2, 5)]
            if writing.sign == Sign.ARABIC and random.random() < 0.06:
                letter = random.choice(JOINED_ON_BOTH_SIDES)
                text = letter + KASHIDA * random.randint(1, 5) + text
            if random.random() < 0.12:
                text += random.choice(".,!?:")
            words.append(Word(font, case(text), writing.sign))
        return [word for word in words if font.has(word.text)]

    def price(self, font: Font, writing: Writing) -> Word:
        text = random.choice(PRICES).format(random.randrange(10 ** random.choice([1, 2, 2, 3])))
        if writing.sign == Sign.ARABIC and random.random() < 0.4:
            text = text.translate(ARABIC_FIGURES)
        return Word(font, text, Sign.FIGURE)

    def with_latin_name(self, words: list[Word], font: Font) -> list[Word]:
        if not font.has("Aa"):
            font = random.choice(self.fonts[LATIN])
        at = random.randint(0, len(words))
        return words[:at] + self.some_words(LATIN, font, random.randint(1, 2)) + words[at:]

    def style_for(self, writing: Writing) -> Style:
        style = random_style()
        return style if writing.is_spaced else style._replace(space=0)

    def any_line(self) -> tuple[np.ndarray, np.ndarray]:
        """A boolean mask, which may be empty, and each column's `Sign`."""
        writing = self.any_writing()
        font = random.choice(self.fonts[writing])
        words = self.some_words(writing, font, random.choice([1, 2, 3, 3, 4]))
        if writing == LATIN and random.random() < 0.15:
            words = [word for word in [self.price(font, writing)] if font.has(word.text)]
        elif writing != LATIN and random.random() < 0.12:
            words = self.with_latin_name(words, font)
        if not words:
            return self.any_line()
        style = self.style_for(writing)
        alpha, signs = drawn(words, style)
        return with_effects(alpha, style.size), signs
