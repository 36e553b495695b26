"""Layout under a map that is unsure. Each test draws the chances that stand in for the network."""

import numpy as np
import pytest
from helpers import codes, element
from PIL import Image

import everysize
from everysize.analyse import analyse
from everysize.maps import learned
from everysize.maps.faces import Face
from everysize.model.design import Photo
from everysize.model.geometry import Box
from everysize.read.picture import Picture

WIDTH, HEIGHT = 1600, 1200
COPY = {"headline": "Light the way home", "cta": "Shop now"}
BODY = Box(0.4, 0.35, 0.2, 0.25)


@pytest.fixture
def seen_as(monkeypatch):
    def stand_in(*regions, faces=()):
        """Each region is a box and its chance. Later ones lie on top."""
        chance = np.full((96, 96), 1e-4, np.float32)
        for box, value in regions:
            chance[box.scaled(96, 96).slices] = value
        sight = learned.Sight(chance, chance, list(faces))
        monkeypatch.setattr(learned, "look", lambda *_: sight)

    return stand_in


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    """Too rough to extend."""
    path = tmp_path_factory.mktemp("scene") / "scene.png"
    noise = np.random.default_rng(0).integers(0, 255, (90, 120, 3), np.uint8)
    Image.fromarray(noise).resize((WIDTH, HEIGHT)).save(path, compress_level=1)
    return str(path)


def on_a_wall(folder, *boxes):
    photo = Image.new("RGB", (WIDTH, HEIGHT), "#1d5c63")
    for box in boxes:
        photo.paste("#5a9095", tuple(round(edge) for edge in box.scaled(WIDTH, HEIGHT).edges))
    photo.save(folder / "wall.png", compress_level=1)
    return str(folder / "wall.png")


def shown_share(box, output):
    return box.within(output.layout.photo.source.scaled(1 / WIDTH, 1 / HEIGHT)).area / box.area


@pytest.mark.parametrize(
    ("size", "faint"),
    [("728x90", Box(0.48, 0.6, 0.04, 0.09)), ("160x600", Box(0.6, 0.45, 0.08, 0.05))],
)
def test_a_part_that_is_seen_only_faintly_stays_in_view(scene, seen_as, size, faint):
    seen_as((BODY, 0.999))
    (without,) = everysize.render(COPY | {"image": scene}, sizes=size)
    seen_as((faint, 0.1), (BODY, 0.999))
    (output,) = everysize.render(COPY | {"image": scene}, sizes=size)
    assert shown_share(faint, without) < 0.65
    assert shown_share(faint, output) > 0.8
    assert shown_share(BODY, output) == pytest.approx(1)


def test_only_the_sizes_that_must_gamble_are_called_unsure(scene, seen_as):
    seen_as((Box(0.42, 0.02, 0.16, 0.96), 0.12), (BODY, 0.999))
    strip, tower = everysize.render(COPY | {"image": scene}, sizes="728x90,160x600")
    assert (codes(strip), codes(tower)) == (["subject-unsure"], [])
    marked = COPY | {"image": scene, "focus": BODY.centre}
    assert not everysize.render(marked, sizes="728x90")[0].warnings


def test_a_large_subject_is_whole_beside_a_subhead(scene, seen_as):
    large = Box(0.04, 0.2, 0.92, 0.66)
    seen_as((large, 0.999))
    ad = COPY | {"image": scene, "subhead": "Lamps for every room, delivered free this week"}
    (output,) = everysize.render(ad, sizes="300x220")
    assert output.layout.dropped == ()
    assert shown_share(large, output) > 0.97


def test_a_cord_neither_crosses_the_copy_nor_ends_in_the_air(tmp_path, seen_as):
    cord = Box(0.499, 0, 0.002, BODY.y)
    seen_as((cord.grown(0.015), 0.05), (BODY, 0.999))
    ad = COPY | {"image": on_a_wall(tmp_path, BODY, cord)}
    for output in everysize.render(ad, sizes="160x600,300x600,300x250"):
        source, box = output.layout.photo.source, output.layout.photo.box
        zoom = box.width / source.width
        seen = cord.scaled(WIDTH, HEIGHT).moved(-source.x, -source.y).scaled(zoom, zoom)
        seen = seen.moved(box.x, box.y)
        assert seen.y <= 0
        assert not any(element(output, id).box.overlaps(seen) for id in COPY)


def test_a_subject_that_only_nears_the_photos_edge_gets_air(tmp_path, seen_as):
    tall = Box(0.35, 0.015, 0.3, 0.9)
    seen_as((tall.grown(0.015), 0.6), (tall, 0.999))
    ad = COPY | {"image": on_a_wall(tmp_path, tall)}
    for output in everysize.render(ad, sizes="300x250,970x250"):
        assert output.layout.subject.y > 0.02 * output.placement.height


@pytest.mark.parametrize(("score", "is_portrait"), [(0.8, False), (0.95, True)])
def test_a_whole_figure_is_cropped_only_for_a_sure_face(scene, seen_as, score, is_portrait):
    seen_as((BODY, 0.999), faces=[Face(Box(0.45, 0.38, 0.1, 0.1), score)])
    subject = analyse(Picture(scene), Photo(""), "learned").subject
    assert (len(subject.heads), subject.is_portrait) == (1, is_portrait)


def test_a_subject_that_nearly_fills_its_photo_is_not_cut(scene, seen_as):
    whole = Box(0.04, 0.04, 0.92, 0.92)
    seen_as((whole, 0.999))
    for output in everysize.render(COPY | {"image": scene}, sizes="336x280,580x400"):
        photo = output.layout.photo.box
        assert codes(output) == []
        assert shown_share(whole, output) > 0.98
        assert not any(element(output, id).box.overlaps(photo) for id in COPY)


def test_an_ad_that_asks_for_an_inset_gets_one_whatever_its_subject(scene, seen_as):
    seen_as((BODY, 0.999))
    ad = COPY | {"image": scene, "compositions": "inset"}
    for output in everysize.render(ad, sizes="300x250,300x600,970x250"):
        photo = output.layout.photo.box
        assert Box(0, 0, *output.placement.pixels).grown(-4).holds(photo)
        assert not any(element(output, id).box.overlaps(photo) for id in COPY)


def test_a_subject_that_a_panel_can_hold_is_not_inset(scene, seen_as):
    seen_as((BODY, 0.999))
    outputs = everysize.render(COPY | {"image": scene})
    assert "inset" not in {output.layout.composition for output in outputs}


def test_a_stem_that_runs_off_the_photo_may_be_cropped_without_a_warning(scene, seen_as):
    seen_as((Box(0.48, 0.5, 0.04, 0.5), 0.12), (BODY, 0.999))
    (output,) = everysize.render(COPY | {"image": scene}, sizes="728x90")
    assert not output.warnings


def test_copy_grows_to_fill_a_tower_that_a_wide_subject_cannot(scene, seen_as):
    wide = Box(0.05, 0.3, 0.9, 0.4)
    seen_as((wide, 0.999))
    offer = {"headline": "The big winter sofa sale", "price": {"now": "$699", "was": "$999"}}
    offer |= {"subhead": "Handmade in oak, delivered free", "legal": "Terms apply."}
    (output,) = everysize.render(COPY | offer | {"image": scene, "look": "sale"}, sizes="160x600")
    assert shown_share(wide, output) > 0.97
    boxes = [output.layout.photo.box, *(each.box for each in output.layout.elements)]
    assert sum(box.height for box in boxes) > 0.65 * 600
