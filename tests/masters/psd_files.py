"""Builds Photoshop files. psd-tools writes pixel layers; tagged blocks make them other kinds."""

import io

import numpy as np
from PIL import Image, ImageDraw
from psd_tools import PSDImage
from psd_tools.constants import BlendMode, LinkedLayerType, Resource, Tag
from psd_tools.psd import descriptor, vector
from psd_tools.psd.linked_layer import LinkedLayer, LinkedLayers
from psd_tools.psd.tagged_blocks import TaggedBlock, TaggedBlocks

from everysize.masters.psd import open_masters

WHITE, BLACK, GREY = (255, 255, 255), (0, 0, 0), (128, 128, 128)
RED, GREEN, BLUE = (200, 30, 40), (20, 160, 60), (20, 60, 200)


class Psd:
    def __init__(self, size=(120, 80), mode="RGBA", depth=8, big=False):
        self.psd = PSDImage.new(mode, size, depth=depth)
        self.psd.low_level.header.version = 2 if big else 1

    def data(self, picture=None):
        """`picture` is the RGB array that Photoshop would have saved with the layers."""
        file, stored = io.BytesIO(), self.psd.low_level
        self.psd._update_record()
        self.psd.image_resources.get_data(Resource.VERSION_INFO).has_composite = picture is not None
        if picture is not None:
            planes = Image.fromarray(picture.astype(np.uint8)).convert(self.psd.pil_mode).split()
            stored.image_data.set_data([plane.tobytes() for plane in planes], stored.header)
        stored.write(file)
        return file.getvalue()

    def masters(self, folder, picture=None):
        path = folder / "ad.psd"
        path.write_bytes(self.data(picture))
        return open_masters(path)

    def master(self, folder, picture=None):
        (master,) = self.masters(folder, picture)
        return master

    def pixels(
        self, image, at=(0, 0), name="Layer 1", mode="normal", opacity=1, fill=1, clip=False
    ):
        layer = self.psd.create_pixel_layer(image, "Layer", at[1], at[0])
        layer.name, layer.blend_mode = name, BlendMode[mode.upper()]
        layer.opacity, layer.fill_opacity = round(255 * opacity), round(255 * fill)
        layer.clipping = clip
        return layer

    def block(self, box, color, **options):
        return self.pixels(Image.new("RGBA", box[2:], color), box[:2], **options)

    def ground(self, color, **options):
        return self.block((0, 0, *self.psd.size), color, **options)

    def group(self, name, *layers, opacity=1):
        group = self.psd.create_group(layers, name)
        group.opacity, group.blend_mode = round(255 * opacity), BlendMode.PASS_THROUGH
        return group

    def adjustment(self, tag, data=b"", **options):
        """`data` is the block as it is stored."""
        layer = self.block((0, 0, 1, 1), (0, 0, 0, 0), **options)
        layer.tagged_blocks[tag] = TaggedBlock(key=tag, data=data)
        return layer

    def shape(self, points, color, has_pixels=True, **options):
        """A polygon. Before CS6, Photoshop saved no pixels with a shape."""
        fine = Image.new("L", (4 * self.psd.width, 4 * self.psd.height))
        ImageDraw.Draw(fine).polygon([(4 * x - 0.5, 4 * y - 0.5) for x, y in points], 255)
        image = Image.new("RGB", self.psd.size, color)
        image.putalpha(fine.reduce(4))
        box = image.getbbox()
        layer = self.pixels(image.crop(box), box[:2], **options)
        if not has_pixels:
            layer.low_level.right, layer.low_level.bottom = box[:2]
        layer.tagged_blocks.set_data(Tag.SOLID_COLOR_SHEET_SETTING, items=items(Clr=rgb(color)))
        self.add_path(layer, points)
        return layer

    def add_path(self, layer, *polygons, operation=1):
        """`operation` combines each polygon after the first with those before."""
        subpaths = []
        for number, points in enumerate(polygons):
            shares = [(y / self.psd.height, x / self.psd.width) for x, y in points]
            knots = [vector.ClosedKnotLinked(share, share, share) for share in shares]
            subpaths.append(vector.ClosedPath(items=knots, operation=operation if number else 1))
        layer.tagged_blocks.set_data(Tag.VECTOR_MASK_SETTING1, path=vector.Path(subpaths))

    def text(self, runs, at, name=None, transform=(1, 0, 0, 1), clip=False, **style):
        """A run is a string, or a string and a dict that overrides `style`. Letters are blocks."""
        runs = [(run, {}) if isinstance(run, str) else run for run in runs]
        defaults = {"font": "Inter-Regular", "color": WHITE, "FontSize": 10.0}
        runs = [(words, defaults | style | own) for words, own in runs]
        colors = [style["color"] for words, style in runs for _ in words]
        image = Image.new("RGBA", (6 * len(colors) - 2, 10))
        for number, color in enumerate(colors):
            image.paste(color, (6 * number, 0, 6 * number + 4, 10))
        words = "".join(words for words, _ in runs)
        layer = self.pixels(image, at, name or words.replace("\r", " ")[:30], clip=clip)
        data = descriptor.DescriptorBlock(classID=b"TxLr")
        data[b"Txt "] = descriptor.String(words)
        data[b"EngineData"] = descriptor.RawData(_engine_data(runs))
        layer.tagged_blocks.set_data(
            Tag.TYPE_TOOL_OBJECT_SETTING,
            transform=(*transform, *at),
            text_version=50,
            text_data=data,
        )
        return layer

    def smart_object(self, original, shown, at, file="art.png", corners=None):
        """`original` is a file's bytes, or None for one that is linked."""
        layer, (x, y), (width, height) = self.pixels(shown, at), at, shown.size
        corners = corners or (x, y, x + width, y, x + width, y + height, x, y + height)
        key = f"id-{x}-{y}"
        data = descriptor.DescriptorBlock(items=items(Idnt=key, Trnf=list(corners)))
        layer.tagged_blocks.set_data(Tag.SMART_OBJECT_LAYER_DATA1, data=data)
        if original is None:
            link = descriptor.DescriptorBlock(items=items(fullPath=file, relPath=file))
            stored = LinkedLayer(LinkedLayerType.EXTERNAL, linked_file=link, filesize=1)
        else:
            stored = LinkedLayer(LinkedLayerType.DATA, data=original)
        stored.uuid, stored.filename = key, file
        section = self.psd.low_level.layer_and_mask_information
        section.tagged_blocks = section.tagged_blocks or TaggedBlocks()
        block = TaggedBlock(key=Tag.LINKED_LAYER2, data=LinkedLayers())
        section.tagged_blocks.setdefault(Tag.LINKED_LAYER2, block).data.append(stored)
        return layer

    def artboard(self, name, box, color, *layers):
        x, y, width, height = box
        sides = {"Left": x, "Top": y, "Rght": x + width, "Btom": y + height}
        stated = items(artboardRect=sides, artboardBackgroundType=4, Clr=rgb(color))
        board = self.group(name, *layers)
        board.tagged_blocks.set_data(Tag.ARTBOARD_DATA1, items=stated)
        return board


def add_effects(layer, **effects):
    """By Photoshop's keys, such as DrSh for a drop shadow. An enumeration's value is bytes."""
    stated = {key: {"enab": True, "Opct": 100} | own for key, own in effects.items()}
    layer.tagged_blocks.set_data(Tag.OBJECT_BASED_EFFECTS_LAYER_INFO, items=items(**stated))


def shadow(distance=6, blur=0, color=BLACK, **more):
    """Straight down."""
    return {"Md": b"Mltp", "Clr": rgb(color), "lagl": 90, "Dstn": distance, "blur": blur} | more


def gradient(first, last, angle=0):
    stops = [{"Clr": rgb(first), "Lctn": 0}, {"Clr": rgb(last), "Lctn": 4096}]
    return {"Grad": {"Clrs": stops, "Intr": 0}, "Angl": angle, "Type": b"Lnr "}


def rgb(color):
    return dict(zip(("Rd", "Grn", "Bl"), color, strict=True))


def items(**settings):
    return {key.ljust(4).encode(): _described(value) for key, value in settings.items()}


def photo(size, seed=0):
    """Smooth, but with detail at every size down to about 4 pixels."""
    noise = np.random.default_rng(seed).integers(30, 226, (size[1] // 4, size[0] // 4, 3), np.uint8)
    return Image.fromarray(noise).resize(size, Image.BICUBIC)


def png(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def over_white(master, *runs, density=1):
    """RGB as int, of each run drawn by itself. With no runs, of the pieces one by one."""
    result = 255.0
    for run in runs or [[piece] for piece in master.pieces]:
        pixels = master.draw(run, master.canvas, density)
        result = pixels[..., :3] + result * (1 - pixels[..., 3:] / 255)
    return np.round(result).astype(int)


def is_near(pixels, wanted, levels=2):
    return np.abs(np.subtract(pixels, wanted, dtype=float)).max() <= levels


def _described(value):
    if isinstance(value, dict):
        return descriptor.Descriptor(items=items(**value))
    if isinstance(value, list):
        return descriptor.List([_described(item) for item in value])
    if isinstance(value, bytes):
        return descriptor.Enumerated(b"enum", value)
    kinds = {bool: descriptor.Bool, str: descriptor.String}
    return kinds.get(type(value), descriptor.Double)(value)


def _engine_data(runs):
    fonts = list(dict.fromkeys(style["font"] for _, style in runs))

    def sheet(style):
        data = {key: value for key, value in style.items() if key[0].isupper() and value}
        data["Font"] = fonts.index(style["font"])
        data["FillColor"] = {"Type": 1, "Values": [1.0, *(c / 255 for c in style["color"])]}
        return {"StyleSheet": {"StyleSheetData": data}}

    engine = {
        "Editor": {"Text": "".join(words for words, _ in runs) + "\r"},
        "StyleRun": {
            "RunArray": [sheet(style) for _, style in runs],
            "RunLengthArray": [len(words) for words, _ in runs],
        },
    }
    resources = {"FontSet": [{"Name": font} for font in fonts]}
    return _written({"EngineDict": engine, "ResourceDict": resources})


def _written(value):
    if isinstance(value, dict):
        pairs = (b"/%s %s" % (key.encode(), _written(item)) for key, item in value.items())
        return b"<< %s >>" % b" ".join(pairs)
    if isinstance(value, list):
        return b"[ %s ]" % b" ".join(map(_written, value))
    if isinstance(value, str):
        text = b"\xfe\xff" + value.encode("utf-16-be")
        return b"(%s)" % text.replace(b"\\", b"\\\\").replace(b"(", b"\\(").replace(b")", b"\\)")
    return (f"{value:.5f}" if isinstance(value, float) else str(value).lower()).encode()
