"""What the pieces of a Photoshop file say of themselves, and how fine their pictures are."""

import io
import math
import tracemalloc

import numpy as np
import pytest
from masters.psd_files import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    WHITE,
    Psd,
    add_effects,
    gradient,
    is_near,
    items,
    over_white,
    photo,
    png,
    rgb,
    shadow,
)
from PIL import Image, ImageOps
from psd_tools import PSDImage
from psd_tools.constants import Resource, Tag
from psd_tools.psd.image_resources import ImageResource, ResoulutionInfo

from everysize.masters.psd import open_masters
from everysize.model.geometry import Box
from everysize.read.picture import Picture
from everysize.read.svg.artwork import MARK

TRIANGLE = [(20, 10), (100, 30), (40, 70)]


def soft_share(pixels):
    alpha = pixels[..., 3]
    return ((alpha > 20) & (alpha < 235)).sum() / (alpha > 20).sum()


def test_only_what_shows_is_a_piece(tmp_path):
    psd = Psd()
    psd.ground(RED, name="Buried")
    psd.block((-30, -10, 200, 100), GREEN, name="Photo")
    psd.block((200, 0, 10, 10), BLUE, name="Off the canvas")
    psd.block((0, 0, 10, 10), BLUE, name="Hidden").visible = False
    psd.block((0, 0, 10, 10), BLUE, name="Clipped to the hidden one", clip=True)
    psd.group("Hidden group", psd.block((0, 0, 10, 10), BLUE)).visible = False
    psd.group("Footer", psd.group("Group 3", psd.block((5, 60, 10, 10), BLUE, name="Logo")))
    master = psd.master(tmp_path)
    picture, logo = master.pieces
    assert (picture.name, picture.box, picture.reach) == (
        "Photo",
        master.canvas,
        (-30, -10, 200, 100),
    )
    assert (logo.reach, [group.name for group in logo.groups]) == (None, ["Footer", ""])
    assert (master.draw([picture], picture.reach) == (*GREEN, 255)).all()


def test_each_visible_artboard_is_a_master(tmp_path):
    psd = Psd((300, 100))
    psd.artboard("Wide", (0, 0, 150, 50), RED, psd.block((10, 10, 20, 20), WHITE))
    psd.artboard("Tall", (200, 10, 40, 90), BLUE, psd.block((230, 20, 20, 20), WHITE))
    psd.artboard("Old", (160, 0, 20, 20), BLUE, psd.block((160, 0, 5, 5), WHITE)).visible = False
    wide, tall = psd.masters(tmp_path)
    assert [(m.name, m.width, m.height) for m in (wide, tall)] == [
        ("Wide", 150, 50),
        ("Tall", 40, 90),
    ]
    ground, block = tall.pieces
    assert (ground.color, block.box, block.reach) == (BLUE, (30, 10, 10, 20), (30, 10, 20, 20))
    assert is_near(over_white(tall)[15, [5, 35]], [BLUE, WHITE])


def test_a_file_without_layers_is_one_piece(tmp_path):
    PSDImage.frompil(photo((60, 40))).save(tmp_path / "flat.psd")
    (master,) = open_masters(tmp_path / "flat.psd")
    assert len(master.pieces) == 1 and is_near(over_white(master), photo((60, 40)), 0)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("Layer 3", ""),
        ("Rectangle 2 copy 4", ""),
        ("Abgerundetes Rechteck 1 Kopie", ""),
        ("Слой 1 копия 2", ""),
        ("圓角矩形 1 拷貝", ""),
        ("レイヤー 2 のコピー", ""),
        ("Logo copy 2", "Logo"),
        ("Copy", "Copy"),
        ("Photocopy", "Photocopy"),
        ("Product line", "Product line"),
    ],
)
def test_names(tmp_path, name, wanted):
    psd = Psd()
    psd.ground(RED, name=name)
    assert psd.master(tmp_path).pieces[0].name == wanted


def test_a_name_that_photoshop_marks_as_its_own_is_empty_in_any_language(tmp_path):
    psd = Psd()
    psd.ground(RED, name="Στρώση 7").tagged_blocks.set_data(Tag.LAYER_NAME_SOURCE_SETTING, b"layr")
    assert psd.master(tmp_path).pieces[0].name == ""


def test_text_is_as_it_is_shown(tmp_path):
    psd = Psd()
    turn = math.radians(-10)
    transform = [2 * v for v in (math.cos(turn), math.sin(turn), -math.sin(turn), math.cos(turn))]
    small = {"font": "Inter-Bold", "color": RED, "FontSize": 5.0, "Strikethrough": True}
    runs = ["big ", "sale\r", ("was 9", small)]
    psd.text(runs, (5, 5), transform=transform, FontCaps=2, Tracking=50)
    psd.adjustment(Tag.INVERT)
    (piece,) = psd.master(tmp_path).pieces
    text = piece.text
    assert (piece.kind, piece.name, text.size, text.rotation) == ("text", "", 20, -10)
    assert [(s.text, s.font, s.color, s.scale, s.strike) for s in text.spans] == [
        ("BIG SALE\n", "Inter-Regular", BLACK, 1, False),
        ("WAS 9", "Inter-Bold", (55, 225, 215), 0.5, True),
    ]
    assert text.tracking == 0.05


def test_text_has_its_effects(tmp_path):
    psd = Psd()
    stroke = {"Clr": rgb(GREEN), "Sz": 2}
    layer = psd.text(["Sale"], (20, 20), name="Headline")
    add_effects(layer, DrSh=shadow(3, Opct=40), FrFX=stroke, GrFl=gradient(RED, BLUE))
    add_effects(psd.text(["Now"], (20, 50)), SoFi={"Clr": rgb(GREEN)})
    first, second = psd.master(tmp_path).pieces
    text = first.text
    assert (first.name, text.outline.paint, text.outline.width) == ("Headline", GREEN, 4)
    assert (text.shadow.offset, text.shadow.opacity) == ((0, 3), 0.4)
    assert (text.gradient.start, text.gradient.end) == ((20, 25), (42, 25))
    assert (text.gradient.stops[0].color, text.gradient.stops[-1].color) == (RED, BLUE)
    assert second.text.spans[0].color == GREEN


def test_text_left_at_12_points_follows_the_documents_resolution(tmp_path):
    psd = Psd()
    stated = ResoulutionInfo(300 << 16, 1, 1, 300 << 16, 1, 1)
    key = Resource.RESOLUTION_INFO
    psd.psd.image_resources[key] = ImageResource(key=key, data=stated)
    psd.text(["Sale"], (5, 5), FontSize=None)
    psd.text(["Sale"], (5, 30), FontSize=12.0)
    assert [piece.text.size for piece in psd.master(tmp_path).pieces] == [50, 12]


def test_clipped_text_is_a_piece_of_its_own(tmp_path):
    psd = Psd()
    psd.block((10, 10, 20, 30), RED)
    psd.text(["Sale"], (20, 20), clip=True)
    plate, label = psd.master(tmp_path).pieces
    assert (plate.color, label.text.words, label.box) == (RED, "Sale", (20, 20, 10, 10))


@pytest.mark.parametrize("has_pixels", [True, False])
def test_a_shape_is_sharp_at_any_size(tmp_path, has_pixels):
    psd = Psd()
    psd.shape(TRIANGLE, RED, has_pixels)
    master = psd.master(tmp_path)
    (piece,) = master.pieces
    assert (piece.kind, piece.density, piece.color) == ("shape", math.inf, RED)
    large = master.draw([piece], piece.box, 8)
    assert soft_share(large) < 0.02
    file = master.file([piece], piece.box)
    picture = Picture(file.data)
    again = picture.window(Box(0, 0, picture.width, picture.height), large.shape[1::-1])
    assert file.suffix == ".svg" and abs(again.astype(int) - large).mean() < 1
    assert MARK.encode() in file.data


@pytest.mark.parametrize(("side", "wanted"), [("Inside", 30), ("Center", 28), ("Outside", 26)])
def test_a_shapes_own_stroke(tmp_path, side, wanted):
    psd = Psd()
    layer = psd.shape([(30, 20), (70, 20), (70, 50), (30, 50)], RED, has_pixels=False)
    stroke = items(
        strokeEnabled=True,
        strokeStyleLineWidth=4,
        strokeStyleLineAlignment=f"strokeStyleAlign{side}".encode(),
        strokeStyleContent={"Clr": rgb(BLUE)},
    )
    layer.tagged_blocks.set_data(Tag.VECTOR_STROKE_DATA, items=stroke)
    master = psd.master(tmp_path)
    columns, colors = [wanted - 1, wanted, wanted + 3, wanted + 4], [WHITE, BLUE, BLUE, RED]
    assert is_near(over_white(master)[35, columns], colors)
    picture = Picture(master.file(master.pieces, master.canvas).data)
    again = picture.window(Box(0, 0, picture.width, picture.height), (120, 80))
    assert is_near(again[35, [wanted + 1, wanted + 6], :3], [BLUE, RED], 8)


def test_a_shapes_effects_grow_with_it(tmp_path):
    psd = Psd()
    add_effects(psd.shape(TRIANGLE, RED), FrFX={"Clr": rgb(BLUE), "Sz": 3}, DrSh=shadow(5))
    master = psd.master(tmp_path)
    large = over_white(master, density=4).reshape(80, 4, 120, 4, 3).mean((1, 3))
    assert abs(large - over_white(master)).mean() < 2
    assert soft_share(master.draw(master.pieces, master.canvas, 8)) < 0.02
    assert Picture(master.file(master.pieces, master.canvas).data).width > 1080


def nested(image):
    file = io.BytesIO()
    PSDImage.frompil(image).save(file)
    return file.getvalue()


@pytest.mark.parametrize("saved", [png, nested])
def test_a_smart_object_gives_its_own_pixels(tmp_path, saved):
    psd, original = Psd(), photo((240, 160))
    psd.smart_object(
        saved(original), original.resize((60, 40), Image.LANCZOS), (10, 10), "shoe.png"
    )
    master = psd.master(tmp_path)
    (piece,) = master.pieces
    assert (piece.name, piece.kind, piece.density) == ("shoe", "pixels", 4)
    assert is_near(Picture(master.file([piece], piece.box).data).full_size(), original)


def test_a_turned_smart_object(tmp_path):
    psd, original = Psd(), photo((240, 160))
    turned = original.transpose(Image.ROTATE_270)
    corners = (50, 10, 50, 70, 10, 70, 10, 10)
    psd.smart_object(
        png(original), turned.resize((40, 60), Image.LANCZOS), (10, 10), corners=corners
    )
    master = psd.master(tmp_path)
    assert is_near(master.draw(master.pieces, Box(10, 10, 40, 60), 4)[..., :3], turned)


def test_a_placed_drawing_is_a_vector_though_placed_by_its_artwork(tmp_path):
    psd = Psd()
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 90">'
    drawing += b'<rect x="10" y="30" width="60" height="20"/></svg>'
    psd.smart_object(drawing, Image.new("RGB", (60, 20)), (10, 10))
    (piece,) = psd.master(tmp_path).pieces
    assert (piece.kind, piece.density) == ("shape", math.inf)


def test_an_original_that_is_unlike_the_layer_or_unreadable_or_linked_is_not_used(tmp_path):
    psd, original = Psd(), photo((120, 80))
    shown = original.resize((30, 20), Image.LANCZOS)
    (tmp_path / "linked.png").write_bytes(png(original))
    psd.smart_object(png(original), ImageOps.invert(shown), (0, 0))
    psd.smart_object(b"%!PS-Adobe-3.0", shown, (30, 0))
    psd.smart_object(png(original)[:2000], shown, (60, 0))
    psd.smart_object(None, shown, (90, 0), str(tmp_path / "linked.png"))
    assert [piece.density for piece in psd.master(tmp_path).pieces] == [1, 1, 1, 1]


def test_a_large_photo_is_a_jpeg_and_a_flat_ground_is_not(tmp_path):
    psd = Psd((1300, 900))
    psd.ground(RED)
    psd.pixels(photo((1200, 900)))
    master = psd.master(tmp_path)
    assert [master.file([p], p.box).suffix for p in master.pieces] == [".png", ".jpg"]


def test_memory_grows_with_the_layers_own_pixels(tmp_path):
    psd = Psd((1000, 1000))
    for number in range(150):
        add_effects(psd.block((6 * number, 6 * number, 20, 20), RED), DrSh=shadow(blur=4))
    (tmp_path / "many.psd").write_bytes(psd.data())
    tracemalloc.start()
    (master,) = open_masters(tmp_path / "many.psd")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(master.pieces) == 150 and peak < 4 * np.prod((1000, 1000, 4))
