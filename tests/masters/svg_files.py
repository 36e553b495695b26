"""Ads as Figma, Canva, Illustrator and Inkscape write them. Most are 600 by 300."""

import numpy as np
from PIL import Image, ImageFilter
from read.svg_corpus import HARD_ALPHA, IN_SRGB, SHADE, picture, svg

from everysize.masters.svg import open_masters
from everysize.model.geometry import Box
from everysize.read.picture import Picture

INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
GROUND = '<rect width="600" height="300" fill="#ffc400"/>'
CLEAR = '<feFlood flood-opacity="0" result="clear"/>'


def opened(folder, data):
    path = folder / "master.svg"
    path.write_bytes(data)
    [master] = open_masters(path)
    return master


def through_files(master, zoom):
    """Each piece saved alone, opened again and laid over white, as RGB in floats."""
    result = np.full((round(master.height * zoom), round(master.width * zoom), 3), 255.0)
    for piece in master.pieces:
        box = piece.box.scaled(zoom, zoom).touched_pixels().within(Box(0, 0, *result.shape[1::-1]))
        saved = Picture(master.file([piece], box.scaled(1 / zoom, 1 / zoom)).data)
        size = round(box.width), round(box.height)
        pixels = saved.window(Box(0, 0, saved.width, saved.height), size)
        clear = 1 - pixels[..., 3:] / 255 if pixels.shape[2] == 4 else 0
        result[box.slices] = pixels[..., :3] + result[box.slices] * clear
    return result


def ad(body, size='width="600" height="300"'):
    return svg(body, f"{size} {INKSCAPE}")


def photo(width=400, height=300):
    cells = np.random.default_rng(0).integers(0, 256, (6, 8, 3), np.uint8)
    return Image.fromarray(cells).resize((width, height), Image.Resampling.BICUBIC)


def figma_filter(id, region, steps):
    x, y, width, height = region
    return (
        f'<filter id="{id}" x="{x}" y="{y}" width="{width}" height="{height}" '
        f'filterUnits="userSpaceOnUse" {IN_SRGB}>{CLEAR}{steps}</filter>'
    )


def figma_shadow(id, region, drop=4, blur=4):
    return figma_filter(
        id,
        region,
        f'{HARD_ALPHA}<feOffset dy="{drop}"/><feGaussianBlur stdDeviation="{blur}"/>'
        f'<feComposite in2="hard" operator="out"/>{SHADE}'
        '<feBlend mode="normal" in2="clear" result="shadow"/>'
        '<feBlend mode="normal" in="SourceGraphic" in2="shadow" result="shape"/>',
    )


def figma_blur(id, region, blur):
    return figma_filter(
        id,
        region,
        '<feBlend mode="normal" in="SourceGraphic" in2="clear" result="shape"/>'
        f'<feGaussianBlur stdDeviation="{blur}" result="blur"/>',
    )


def figma_photo(id, image):
    return (
        f'<pattern id="{id}" patternContentUnits="objectBoundingBox" width="1" height="1">'
        f'<use xlink:href="#{id}-image" transform="scale({1 / image.width} {1 / image.height})"/>'
        f'</pattern><image id="{id}-image" width="{image.width}" height="{image.height}" '
        f'xlink:href="{picture("JPEG", image, quality=95)}"/>'
    )


def figma(size='width="600" height="300"'):
    """A frame with a shadow and a clip. In it: a glow, a photo, a card and a button."""
    return ad(
        '<g id="Frame 12" filter="url(#frame)"><g clip-path="url(#clip)">'
        '<rect width="600" height="300" fill="#203060"/>'
        '<g id="Glow" filter="url(#glow)"><circle cx="40" cy="280" r="120" fill="#d0006f"/></g>'
        '<rect id="Hero_2" x="440" y="20" width="200" height="150" fill="url(#photo)"/>'
        '<g id="Card" filter="url(#card)">'
        '<rect x="220" y="40" width="160" height="120" rx="12" fill="url(#photo)"/></g>'
        '<g id="Button" filter="url(#button)">'
        '<rect x="220" y="200" width="160" height="50" rx="25" fill="#ffc400"/>'
        '<path id="Vector_3" d="M260 215H340V235H260Z" fill="black"/></g>'
        "</g></g><defs>"
        + figma_shadow("frame", (-8, -4, 616, 316))
        + figma_blur("glow", (-260, -20, 600, 600), 60)
        + figma_shadow("card", (180, 10, 240, 200), drop=10, blur=15)
        + figma_shadow("button", (212, 196, 176, 66))
        + figma_photo("photo", photo())
        + '<clipPath id="clip"><rect width="600" height="300" fill="white"/></clipPath></defs>',
        f'{size} viewBox="0 0 600 300" fill="none"',
    )


def canva(size='width="600" height="300"'):
    """A cut-out photo, whose alpha is a second picture, and two letters."""
    matte = Image.new("L", (400, 300))
    matte.paste(255, (100, 60, 300, 300))
    matte = matte.filter(ImageFilter.GaussianBlur(1))

    def to_white(id, alpha):
        return (
            f'<filter x="0%" y="0%" width="100%" height="100%" id="{id}"><feColorMatrix '
            f'values="0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 {alpha}" {IN_SRGB}/></filter>'
        )

    def placed(image):
        return (
            '<g transform="matrix(0.75, 0, 0, 0.75, 150, 0)"><image x="0" y="0" width="400" '
            f'height="300" xlink:href="{picture("PNG", image)}"/></g>'
        )

    letters = "".join(
        f'<g fill="#ffffff" fill-opacity="1"><g transform="translate({x}, 120)"><g>'
        f'<path d="{path}"/></g></g></g>'
        for x, path in ((30, "M 0 0 L 15 -45 L 30 0 Z"), (60, ""), (75, "M 0 0 V -45 H 9 V 0 Z"))
    )
    return ad(
        f"<defs>{to_white('b61f0a77c2', '0 0 0 1 0')}{to_white('4e0d9c', '.2126 .7152 .0722 0 0')}"
        '<clipPath id="9a41c07be3"><path d="M 150 0 L 450 0 L 450 225 L 150 225 Z M 150 0 "/>'
        '</clipPath><mask id="77d2ab90f1"><g filter="url(#b61f0a77c2)"><g filter="url(#4e0d9c)">'
        f"{placed(matte)}</g></g></mask></defs>"
        '<rect x="-45" width="540" fill="#0050c8" y="-22.5" height="270" fill-opacity="1"/>'
        '<g id="03c5e8f1aa" clip-path="url(#9a41c07be3)"><g mask="url(#77d2ab90f1)">'
        f"{placed(photo())}</g></g>{letters}",
        f'{size} viewBox="0 0 450 224.999995" preserveAspectRatio="xMidYMid meet"',
    )
