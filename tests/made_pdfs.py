"""PDFs written by hand for tests, and ways to compare a master with one."""

import io
import zlib

import cv2
import numpy as np
import pikepdf
import pypdfium2
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Dictionary, Name

from everysize.masters.pdf import open_masters
from everysize.model.geometry import Box
from everysize.read.picture import Picture

WIDTH, HEIGHT = 300, 200
ADVANCE = 0.6  # of every glyph, in ems


class Pdf:
    """One page, with resources that tests add by name."""

    def __init__(self, path):
        self.path, self.pdf = path, pikepdf.new()
        self.resources = self.pdf.make_indirect(Dictionary())

    def add(self, category, name, value):
        if f"/{category}" not in self.resources:
            self.resources[f"/{category}"] = Dictionary()
        value = self.pdf.make_indirect(value)
        self.resources[f"/{category}"][f"/{name}"] = value
        return value

    def state(self, name, **entries):
        return self.add("ExtGState", name, Dictionary(**entries))

    def form(self, name, content, isolated=False, **entries):
        group = Dictionary(S=Name.Transparency, I=isolated, CS=Name.DeviceRGB)
        entries = {"BBox": [0, 0, WIDTH, HEIGHT], "Resources": self.resources, **entries}
        form = self.pdf.make_stream(content.encode(), Subtype=Name.Form, Group=group, **entries)
        return self.add("XObject", name, form)

    def image(self, name, pixels, **entries):
        spaces = {1: Name.DeviceGray, 3: Name.DeviceRGB, 4: Name.DeviceCMYK}
        rows, columns, channels = np.atleast_3d(pixels).shape
        image = self.pdf.make_stream(
            zlib.compress(pixels.tobytes()),
            Subtype=Name.Image,
            Width=columns,
            Height=rows,
            BitsPerComponent=8,
            ColorSpace=spaces[channels],
            Filter=Name.FlateDecode,
            **entries,
        )
        return self.add("XObject", name, image)

    def shading(self, name, start=0, end=WIDTH):
        """From red to blue, rightward."""
        blend = Dictionary(FunctionType=2, Domain=[0, 1], C0=[1, 0, 0], C1=[0, 0, 1], N=1)
        shading = Dictionary(
            ShadingType=2,
            ColorSpace=Name.DeviceRGB,
            Coords=[start, 0, end, 0],
            Function=blend,
            Extend=[True, True],
        )
        return self.add("Shading", name, shading)

    def tiles(self, name, content, width, height):
        """A pattern."""
        tile = self.pdf.make_stream(
            content.encode(),
            PatternType=1,
            PaintType=1,
            TilingType=1,
            BBox=[0, 0, width, height],
            XStep=width,
            YStep=height,
            Resources=self.resources,
        )
        return self.add("Pattern", name, tile)

    def font(self, name="F", family="Blocks-Bold", meanings=None):
        """Its glyphs are blocks. Each stands for its ASCII character, or else as in `meanings`."""
        meanings = {chr(code): chr(code) for code in range(32, 127)} | (meanings or {})
        pairs = [
            f"<{ord(code):04X}> <{text.encode('utf-16-be').hex()}>"
            for code, text in meanings.items()
            if text
        ]
        cmap = "1 begincodespacerange <0000> <FFFF> endcodespacerange\n"
        cmap += "".join(f"1 beginbfchar {pair} endbfchar\n" for pair in pairs)
        full_name = Name(f"/ABCDEF+{family}")
        descriptor = Dictionary(
            FontName=full_name,
            Flags=4,
            Ascent=800,
            Descent=-200,
            FontFile2=self.pdf.make_stream(block_font()),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=full_name,
            DW=round(1000 * ADVANCE),
            CIDToGIDMap=Name.Identity,
            FontDescriptor=descriptor,
        )
        font = Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=full_name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[glyphs],
            ToUnicode=self.pdf.make_stream(cmap.encode()),
        )
        return self.add("Font", name, font)

    def page(self, content, **entries):
        entries = {"MediaBox": [0, 0, WIDTH, HEIGHT], **entries}
        stream = self.pdf.make_stream(content.encode("latin-1"))
        page = Dictionary(Type=Name.Page, Resources=self.resources, Contents=stream, **entries)
        self.pdf.pages.append(pikepdf.Page(self.pdf.make_indirect(page)))

    def save(self, **options):
        self.pdf.save(self.path, **options)
        return self.path

    def master(self, content, **entries):
        self.page(content, **entries)
        return open_masters(self.save())[0]


def block_font():
    names = [f"g{code}" for code in range(127)]
    glyphs = {}
    for code, name in enumerate(names):
        pen = TTGlyphPen(None)
        if code > ord(" "):
            pen.moveTo((50, 0))
            for point in (50, 700), (550, 700), (550, 0):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(names, (600, 50)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()


def codes(text):
    return f"<{text.encode('utf-16-be').hex()}>"


def shown(text, x, y, size=20, setup=""):
    return f" q BT /F {size} Tf {setup} {x} {y} Td {codes(text)} Tj ET Q "


def photo(columns=WIDTH, rows=HEIGHT, seed=0):
    coarse = np.random.default_rng(seed).integers(0, 256, (6, 8, 3), np.uint8)
    return cv2.resize(coarse, (columns, rows), interpolation=cv2.INTER_CUBIC)


def as_a_viewer_shows(path):
    with pypdfium2.PdfDocument(path) as pdf:
        doubled = pdf[0].render(scale=2, rev_byteorder=True).to_numpy()[..., :3].copy()
    return cv2.resize(doubled, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def from_file(master, pieces, box):
    picture = Picture(master.file(pieces, box).data)
    size = round(box.width), round(box.height)
    return picture.window(Box(0, 0, picture.width, picture.height), size)


def laid_over_white(master, runs, draw):
    """Each run is drawn in its own box alone, by `draw(master, run, box)`."""
    page = np.full((master.height, master.width, 3), 255.0)
    for run in runs:
        box = Box.around(piece.box for piece in run).touched_pixels()
        pixels = draw(master, run, box)
        clear = 1 - pixels[..., 3:] / 255 if pixels.shape[2] == 4 else 0
        page[box.slices] = pixels[..., :3] + page[box.slices] * clear
    return page


def share_changed(one, other):
    difference = cv2.blur(one.astype(float) - other, (3, 3))
    return (np.abs(difference).max(2) > 24).mean()
