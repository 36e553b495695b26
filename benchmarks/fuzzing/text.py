"""Damage to bytes and to typed text."""

import re

NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
ODD_NUMBERS = (0, 0, -1, 1, 2, 0.5, -0.5, 1e-3, 1e-9, 1e-300, 255, 9999, -9999, 1e6, 1e12, 1e300)
ODD_WORDS = (
    *(
        "",
        " ",
        "\n",
        "\t",
        "\0",
        "\u200b",
        "\u202e",
        "\u0301",
        "\xad",
        "\xa0",
        "\U0010ffff",
        "\x1b",
    ),
    *("nan", "inf", "1e999", "-0", "9" * 30, "9" * 5000, "²", "٣٫٥", "½", "1,5", "1.234,5", "50%"),
    *("{", "}", "{id}", "<b>", "&amp;", "&#0;", '"', "'", "\\", ",", ";", ".", "..", "/", "-", "="),
    *(
        "W" * 300,
        "a b " * 100,
        "ß İ ﬁ",
        "عرض خاص",
        "特価",
        "ลดราคา",
        "👩‍👩‍👧",
        "$",
        "€",
        "USD",
        "kr",
    ),
    *("none", "true", "red", "#fff", "de", "ar", "headline", "logo", "photo", "2027-02-30"),
)


def some(chance):
    """A range over how many changes to make."""
    return range(chance.choice((1, 1, 2, 3, 6)))


def damaged_bytes(data, chance):
    data = bytearray(data)
    for _ in some(chance):
        start = chance.randrange(min(len(data), chance.choice((40, 600, len(data)))) + 1)
        length = chance.choice((1, 1, 4, 100, len(data)))
        choices = b"", chance.randbytes(min(length, 100)), bytes(min(length, 100)), b"\xff"
        data[start : start + length] = chance.choice(choices)
    return bytes(data)


def odd_text(text, chance):
    """With one number or word changed, or something put in."""
    numbers = list(NUMBER.finditer(text))
    if numbers and chance.random() < 0.6:
        found = chance.choice(numbers)
        return text[: found.start()] + str(chance.choice(ODD_NUMBERS)) + text[found.end() :]
    parts = re.split(r"(\W)", text)
    place, word = chance.randrange(len(parts)), chance.choice((*ODD_WORDS, chance.choice(parts)))
    parts[place] = chance.choice((word, parts[place] + word))
    return "".join(parts)


def damaged_text(data, chance):
    text = data.decode()
    for _ in some(chance):
        text = odd_text(text, chance)
    return text.encode()
