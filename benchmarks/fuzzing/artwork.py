"""Damage to PSD, SVG, PDF and picture files that their libraries can still parse."""

import copy
import io
import math
import re
import struct
from xml.etree import ElementTree

import pikepdf
from PIL import Image, ImageOps

from fuzzing.text import NUMBER, ODD_NUMBERS, ODD_WORDS, odd_text, some

_DOUBLES = [struct.pack(">d", number) for number in (*ODD_NUMBERS, math.nan, math.inf)]
_LONGS = [struct.pack(">i", number) for number in (0, 1, -1, 3, 255, 5000, -5000, 2**24, 2**31 - 1)]
_SHORTS = [each[2:] for each in _LONGS]
# What comes before a value in a Photoshop file, and what may be written over that value.
_PSD_VALUES = (
    (rb"doub|UntF#...", _DOUBLES),
    (rb"doub|UntF#...", _DOUBLES),
    (rb"long", _LONGS),
    (rb"bool", [b"\0", b"\1"]),
    (rb"TySh.{6}(?:.{8}){0,5}?(?=[\x3f\x40])", _DOUBLES),  # a text's matrix
    (
        rb"/(?:FontSize|Font|Tracking|Leading|\w+Scale|Values \[|RunLengthArray \[) ",
        [b"0", b"-", b"9"],
    ),
    (rb"8BIM(?=norm|pass|mul )", [b"diss", b"diff", b"hue ", b"lum ", b"pass", b"idiv", b"hMix"]),
    (rb"8BIM(?:norm|pass|mul )", [b"\0", b"\1", b"\xff\1", b"\xff\0\x0a"]),  # opacity, clip, flags
    (rb"(?=.{16}\0[\3\4\5]\xff\xff\0)", _LONGS),  # a layer's top
    (rb"(?=.{12}\0[\3\4\5]\xff\xff\0)", _LONGS),  # its left
)
_PSD_BLOCK = re.compile(rb"8BIM[A-Za-z].{3}(\0.{3})", re.DOTALL)

_SVG_ATTRIBUTES = {
    "transform": ("scale(0)", "scale(1 0)", "scale(-1)", "skewX(90)", "rotate(45)", "scale(900)"),
    "style": ("mix-blend-mode:multiply", "filter:blur(9px)", "font:9px a", "writing-mode:tb"),
    **dict.fromkeys(("fill", "stroke", "clip-path", "mask", "filter", "marker-mid"), ("url(#ID)",)),
    "href": ("#ID", "data:,", "data:image/png;base64,AAAA"),
    **dict.fromkeys(("stroke-width", "stroke-dasharray", "opacity", "font-size"), ("1", "1%")),
    **dict.fromkeys(("x", "dy", "rotate", "width", "letter-spacing", "textLength"), ("1", "1em")),
    **dict.fromkeys(("font-weight", "font-family", "baseline-shift", "startOffset"), ("1",)),
    "viewBox": ("0 0 10 10",),
    "id": ("ID",),
}
_SVG_TAGS = ("g", "svg", "text", "tspan", "textPath", "use", "symbol", "mask", "pattern", "switch")
_LONGEST_EDITED = 20_000  # characters of an attribute; a longer one is a picture

_PDF_STEPS = (
    *("q", "Q", "BT", "ET", "EMC", "/OC /X BDC", "W n", "W* n", "h", "f", "B*", "S", "0 0 m", "re"),
    *("0 0 0 0 0 0 cm", "-1 0 0 1 300 0 cm", "0 1 -1 0 99 0 cm", "0 0 0 0 0 0 Tm", "[0] 0 d"),
    *("7 Tr", "3 Tr", "1 Tr", "0 Tz", "9 Tc", "9 Ts", "T*", "(a) '", '1 1 (a) "', "[] TJ", "9 w"),
    *("/Pattern cs", "/X scn", "/X Do", "/X gs", "/X sh", "/X 0 Tf", "null", "<<>>", "[1 (a)]"),
    "BI /W 1 /H 1 /BPC 8 /CS /G ID a EI",
)
_PDF_KEYS = ("/Rotate", "/UserUnit", "/CropBox", "/TrimBox", "/Matrix", "/SMask", "/OC", "/Group")


def damaged_psd(data, chance):
    """Values are written over in place, so that every length and offset stays true."""
    data = bytearray(data)
    for _ in some(chance):
        before, values = chance.choice(_PSD_VALUES)
        starts = [found.end() for found in re.finditer(before, data, re.DOTALL)]
        blocks = [(found.end(), int.from_bytes(found[1])) for found in _PSD_BLOCK.finditer(data)]
        if blocks and (not starts or chance.random() < 0.2):
            start, length = chance.choice(blocks)
            starts, values = range(start, start + min(length, 200) + 1, 2), _LONGS + _SHORTS
        start, value = chance.choice(starts or range(12, 26, 2)), chance.choice(values)
        data[start : start + len(value)] = value
    return bytes(data)


def damaged_xml(data, chance):
    root = ElementTree.fromstring(data)
    for _ in some(chance):
        elements = list(root.iter())
        element, other, way = chance.choice(elements), chance.choice(elements), chance.random()
        keys = [key for key, value in element.items() if len(value) < _LONGEST_EDITED]
        if way < 0.4 and keys:
            key = chance.choice(keys)
            element.set(key, odd_text(element.get(key), chance))
        elif way < 0.5 and keys:
            del element.attrib[chance.choice(keys)]
        elif way < 0.8:
            key = chance.choice(list(_SVG_ATTRIBUTES))
            value = chance.choice(_SVG_ATTRIBUTES[key])
            value = chance.choice((value, odd_text(value, chance)))
            ids = [each.get("id") for each in elements if each.get("id")]
            element.set(key, value.replace("ID", chance.choice(ids or ["none"])))
        elif way < 0.85:
            element.append(copy.deepcopy(other))
        elif way < 0.9:
            element.tag = re.sub(r"\w+$", chance.choice(_SVG_TAGS), element.tag)
        elif way < 0.93:
            del element[chance.randrange(len(element) + 1) :]
        else:
            worded = chance.choice([each for each in elements if each.text] or elements)
            worded.text = chance.choice((odd_text(worded.text or "", chance), *ODD_WORDS[:40:4]))
    return ElementTree.tostring(root).replace(b"\0", b"").replace(b"\x1b", b"")


def damaged_pdf(data, chance):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        objects = [each for each in pdf.objects if isinstance(each, pikepdf.Object)]
        places = [place for each in objects for place in _pdf_places(each)]
        forms = [e for e in objects if isinstance(e, pikepdf.Stream) and "/BBox" in e]
        pdf.pages[0].contents_coalesce()
        page = pdf.pages[0].obj
        drawings = [page.Contents, *chance.sample(forms, min(len(forms), 1))]
        for _ in some(chance):
            if chance.random() < 0.4:
                _damage_drawing(chance.choice(drawings), chance)
                continue
            holder, key = chance.choice(places)
            if chance.random() < 0.1:
                holder, key = chance.choice([page, *forms]), chance.choice(_PDF_KEYS)
            number = chance.choice(ODD_NUMBERS[:-1])
            lists = [], [number] * 4, [number] * 6
            odd = chance.choice(("text", pikepdf.Name.X, {}, *lists, chance.choice(objects)))
            if chance.random() < 0.15 and isinstance(key, str) and key in holder:
                del holder[key]
            else:
                holder[key] = chance.choice((number, odd))
        file = io.BytesIO()
        try:
            pdf.save(file, deterministic_id=True, fix_metadata_version=False)
        except (pikepdf.PdfError, RuntimeError):  # it is too damaged to write
            return data[: len(data) // 2]
    return file.getvalue()


def _pdf_places(holder):
    if isinstance(holder, pikepdf.Array):
        keys = range(min(len(holder), 6))
    elif isinstance(holder, pikepdf.Dictionary | pikepdf.Stream):
        keys = sorted(holder.keys() - {"/Length", "/Filter", "/DecodeParms"})
    else:
        return
    for key in keys:
        yield holder, key
        if (
            isinstance(
                value := holder.get(key) if isinstance(key, str) else holder[key], pikepdf.Object
            )
            and not value.is_indirect
        ):
            yield from _pdf_places(value)


def _damage_drawing(stream, chance):
    words = re.split(r"(\s+)", stream.read_bytes().decode("latin-1"))
    place = chance.randrange(0, len(words), 2)
    if NUMBER.fullmatch(words[place]) and chance.random() < 0.7:
        words[place] = f"{chance.choice(ODD_NUMBERS):.12f}"
    else:
        words[place] = chance.choice(("", f"{words[place]} {chance.choice(_PDF_STEPS)}"))
    stream.write("".join(words).encode("latin-1"))


def odd_picture(data, chance):
    """A sound file, of a picture that no designer meant."""
    image = Image.open(io.BytesIO(data)).convert("RGB")
    for _ in range(chance.choice((1, 2))):
        width, height = image.size
        left, top = chance.randrange(width), chance.randrange(height)
        image = chance.choice(
            (
                image.crop((left, 0, width, height)),
                image.crop((0, top, width, top + chance.choice((1, 12, 40, 90)))),
                image.crop((0, 0, width, top + 1)),
                image.resize((chance.choice((1, 30, 200, 900)), chance.choice((1, 30, 200)))),
                image.rotate(chance.choice((3, 45, 90, 180)), expand=True),
                ImageOps.expand(image, chance.choice((1, 3, 200)), "white"),
                ImageOps.posterize(image, 1),
                ImageOps.invert(image),
            )
        )
    mode = chance.choice(("RGB", "RGB", "1", "L", "P", "RGBA"))
    image, file = image.convert(mode), io.BytesIO()
    if mode == "RGBA":
        image.putalpha(image.getchannel("G").point(lambda level: 255 * (level > 128)))
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
