"""The same made-up ads as PSD, SVG and PDF files, for the benchmarks."""

import base64
import io
import random
import zlib
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name
from PIL import Image, ImageChops, ImageDraw, ImageFont
from psd_tools import PSDImage
from psd_tools.constants import BlendMode

BLENDS = {
    "multiply": ImageChops.multiply,
    "screen": ImageChops.screen,
    "overlay": ImageChops.overlay,
    "soft-light": ImageChops.soft_light,
    "hard-light": ImageChops.hard_light,
}
_WORDS = "offer", "ends", "soon", "terms", "apply", "to", "all", "flights", "and", "hotels"
FONT = next(file for file in files("fontpkg_inter").rglob("*.ttf") if "Italic" not in file.name)


class Layer(NamedTuple):
    """A picture, or else words, or else a plain rectangle."""

    name: str
    box: tuple[int, int, int, int]  # x, y, width and height
    picture: Image.Image | None = None  # RGBA, of any size
    words: str = ""
    color: tuple[int, int, int] = (255, 255, 255)
    mode: str = "normal"


def ad(side, photo_side, blend_layers=0):
    """A photo under any textures in blend modes, then a headline, a subhead and a button."""
    whole = 0, 0, side, side
    layers = [Layer("Photo", whole, _texture(photo_side, seed=0))]
    for seed, mode in enumerate(list(BLENDS)[:blend_layers], 1):
        texture = _texture(side, seed)
        texture.putalpha(Image.linear_gradient("L").rotate(90 * seed).resize(texture.size))
        layers.append(Layer(f"Texture {seed}", whole, texture, mode=mode))
    return layers + _copy(side)


def crowd(side, count):
    """A plain ground, that many small pictures strewn over it, and the same copy."""
    chance, layers = random.Random(0), [Layer("Ground", (0, 0, side, side), color=(20, 40, 90))]
    for number in range(count):
        speck = _texture(40, seed=number)
        speck.putalpha(Image.radial_gradient("L").resize(speck.size).point(lambda v: 500 - 3 * v))
        x, y = (chance.randrange(side - speck.width) for _ in "xy")
        layers.append(Layer(f"Layer {number}", (x, y, *speck.size), speck))
    return layers + _copy(side)


def wordy(side, count):
    """A plain ground, that many words of small print in lines of ten, and the same copy."""
    chance, layers = random.Random(0), crowd(side, 0)
    for line in range(count // 10):
        words = " ".join(chance.choices(_WORDS, k=10))
        box = round(0.07 * side), round((0.26 + 0.017 * line) * side), side // 2, side // 80
        layers.append(Layer(f"Line {line}", box, words=words))
    return layers


def _copy(side):
    def box(*shares):
        return tuple(round(share * side) for share in shares)

    return [
        Layer("Headline", box(0.07, 0.08, 0.86, 0.08), words="Summer starts here"),
        Layer("Subhead", box(0.07, 0.19, 0.7, 0.04), words="Fly to 40 islands from $129"),
        Layer("Button", box(0.07, 0.8, 0.3, 0.1), color=(220, 50, 40)),
        Layer("CTA", box(0.12, 0.828, 0.22, 0.04), words="Book now"),
    ]


def _texture(side, seed):
    """Broad patches of colour under a fine grain, which compresses about as badly as a photo."""
    rng = np.random.default_rng(seed)
    patches = Image.fromarray(rng.integers(30, 200, (8, 8, 3), np.uint8))
    grain = Image.fromarray(rng.integers(0, 40, (side // 4, side // 4, 3), np.uint8))
    both = (image.resize((side, side), Image.BICUBIC) for image in (patches, grain))
    return ImageChops.add(*both).convert("RGBA")


def _is_opaque(picture):
    return picture.getchannel("A").getextrema()[0] == 255


def _encoded(picture):
    file = io.BytesIO()
    if _is_opaque(picture):
        picture.convert("RGB").save(file, "JPEG", quality=90)
    else:
        picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _pixels(layer):
    width, height = layer.box[2:]
    if layer.picture:
        return layer.picture.resize((width, height))
    if not layer.words:
        return Image.new("RGBA", (width, height), layer.color)
    pixels = Image.new("RGBA", (width, round(1.3 * height)), (*layer.color, 0))
    font = ImageFont.truetype(FONT, height)
    ImageDraw.Draw(pixels).text((0, height), layer.words, layer.color, font, anchor="ls")
    return pixels


def save_psd(path, side, layers):
    psd, flat = PSDImage.new("RGBA", (side, side)), Image.new("RGB", (side, side), "white")
    for layer in layers:
        pixels, (x, y) = _pixels(layer), layer.box[:2]
        made = psd.create_pixel_layer(pixels, layer.name, y, x)
        made.blend_mode = BlendMode[layer.mode.upper().replace("-", "_")]
        colors = pixels.convert("RGB")
        if layer.mode in BLENDS:
            colors = BLENDS[layer.mode](flat, colors)
        flat.paste(colors, (x, y), pixels)
    # psd-tools' own `save` would take minutes to flatten thousands of layers.
    psd._update_record()
    stored = psd.low_level
    stored.image_data.set_data([p.tobytes() for p in flat.convert("RGBA").split()], stored.header)
    with path.open("wb") as file:
        stored.write(file)


def save_svg(path, side, layers):
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">']
    for layer in layers:
        x, y, width, height = layer.box
        place = f'x="{x}" y="{y}" width="{width}" height="{height}"'
        own = f'data-name="{layer.name}" fill="rgb{layer.color}"'
        if layer.mode in BLENDS:
            own += f' style="mix-blend-mode:{layer.mode}"'
        if layer.picture:
            kind = "jpeg" if _is_opaque(layer.picture) else "png"
            data = base64.b64encode(_encoded(layer.picture)).decode()
            parts.append(f'<image {own} {place} href="data:image/{kind};base64,{data}"/>')
        elif layer.words:
            font = f'font-family="Inter" font-size="{height}"'
            parts.append(f'<text {own} x="{x}" y="{y + height}" {font}>{layer.words}</text>')
        else:
            parts.append(f"<rect {own} {place}/>")
    path.write_text("".join(parts) + "</svg>")


def save_pdf(path, side, layers):
    pdf, code, pictures = pikepdf.new(), [], {}
    for number, layer in enumerate(layers):
        x, y, width, height = layer.box
        bottom = side - y - height
        code.append("q {:.3f} {:.3f} {:.3f} rg".format(*(level / 255 for level in layer.color)))
        if layer.mode in BLENDS:
            code.append(f"/{layer.mode} gs")
        if layer.picture:
            pictures[f"/P{number}"] = _pdf_image(pdf, layer.picture)
            code.append(f"{width} 0 0 {height} {x} {bottom} cm /P{number} Do Q")
        elif layer.words:
            code.append(f"BT /F {height} Tf {x} {bottom} Td ({layer.words}) Tj ET Q")
        else:
            code.append(f"{x} {bottom} {width} {height} re f Q")
    page = pdf.add_blank_page(page_size=(side, side))
    page.Contents = pdf.make_stream("\n".join(code).encode())
    page.Resources = Dictionary(
        XObject=pictures,
        Font={"/F": Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)},
        ExtGState={f"/{m}": {"/BM": Name("/" + m.title().replace("-", ""))} for m in BLENDS},
    )
    pdf.save(path)


def _pdf_image(pdf, picture):
    def image(data, coding, space):
        size = {"Width": picture.width, "Height": picture.height, "BitsPerComponent": 8}
        return pdf.make_stream(data, Subtype=Name.Image, Filter=coding, ColorSpace=space, **size)

    if _is_opaque(picture):
        return image(_encoded(picture), Name.DCTDecode, Name.DeviceRGB)
    colors, alpha = (
        zlib.compress(part.tobytes(), 1)
        for part in (picture.convert("RGB"), picture.getchannel("A"))
    )
    whole = image(colors, Name.FlateDecode, Name.DeviceRGB)
    whole.SMask = image(alpha, Name.FlateDecode, Name.DeviceGray)
    return whole


SAVERS = {"psd": save_psd, "svg": save_svg, "pdf": save_pdf}
