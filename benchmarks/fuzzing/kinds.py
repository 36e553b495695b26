"""Each kind of file: how it is damaged, and how everysize is asked to use it."""

import io
import json
import shutil
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from msgspec.inspect import type_info

import everysize
from everysize.export import raster, svg
from everysize.export.motion.frames import Frames
from everysize.export.saved import load_scene
from everysize.feed.fill.ad_with_blanks import AdWithBlanks
from everysize.feed.options import Options
from everysize.feed.read.load import read_rows
from everysize.model.ad import Ad, Fix, MasterLayer
from everysize.model.placement import Placement
from everysize.read.ad_file import load_ad
from everysize.read.design import Designs
from everysize.read.picture import Picture
from fuzzing import artwork
from fuzzing.seeds import EXAMPLES, SIZES
from fuzzing.text import damaged_bytes, damaged_text, some
from fuzzing.trees import add_allowed, damage_tree

_FORMATS = "jpg", "jpg", "png", "html5", "gif", "svg", "psd"
_COLORS = "red", "#000", "white"
_WORDS = {
    **dict.fromkeys(("color", "fill", "background"), _COLORS),
    **dict.fromkeys(("image", "mask", "on_dark", "on_light"), ("photo.jpg", "logo-dark.svg")),
    **dict.fromkeys(("lang", "locale"), ("ar", "de-CH", "ja", "und", "en-u-nu-thai")),
    "fonts": ("latin",),
    "formats": _FORMATS,
    "font": ("Inter", "Oswald"),
    "sizes": SIZES,
    "without": SIZES,
    "needs": ("legal", "cta", "headline", "logo"),
    "shape": ("burst", "ellipse", "flag", "rectangle"),
    "compositions": ("overlay", "extended", "fade", "panel", "inset", "none"),
    "preset": ("rise", "fade", "slide", "pop"),
    "role": ("headline", "cta", "logo", "photo", "background", "decoration"),
    "currency": ("EUR", "JPY", "XXX"),
    "click": ("https://shop.example/",),
    "format": _FORMATS,
}


class Kind(NamedTuple):
    damage: Callable  # from a file's bytes, its suffix and a `Random`, to other bytes
    use: Callable  # from the damaged file's path
    suffixes: tuple[str, ...] = ()  # of the files that it takes from a folder of seeds


def _mostly(damage):
    """Now and then the bytes themselves are damaged instead."""
    return lambda data, _, chance: (damaged_bytes if chance.random() < 0.1 else damage)(
        data, chance
    )


def _document(change=damage_tree):
    """`change` is for a JSON file's tree."""

    def damage(data, suffix, chance):
        if suffix == ".toml" or chance.random() < 0.05:
            return chance.choice((damaged_text, damaged_text, damaged_bytes))(data, chance)
        tree = json.loads(data)
        (change if chance.random() < 0.8 else damage_tree)(tree, chance)
        return json.dumps(tree).encode()

    return damage


def _within(*keys):
    return lambda tree, chance: damage_tree(reduce(dict.get, keys, tree), chance)


def _add_extremes(table, schema, chance):
    for _ in some(chance):
        add_allowed(table, type_info(schema), chance, _WORDS)


def _extreme_ad(tree, chance):
    if chance.random() < 0.3:
        _add_extremes(tree, Ad, chance)
    else:  # where every key is allowed
        _add_extremes(fix := {}, Fix, chance)
        tree["sizes"] = dict.fromkeys(SIZES, fix)


def _extreme_master(tree, chance):
    (master,) = tree["masters"].values()
    layer = chance.choice(list(master["layers"].values()))
    if chance.random() < 0.5:
        damage_tree(layer, chance)
    elif chance.random() < 0.6:
        add_allowed(layer, type_info(MasterLayer), chance, _WORDS)
    else:
        _extreme_ad(tree, chance)


def _extreme_rules(tree, chance):
    _add_extremes(tree["news"], Placement, chance)


def _damaged_feed(data, suffix, chance):
    if chance.random() < 0.1:
        return damaged_bytes(data, chance)
    if suffix != ".xlsx":
        return damaged_text(data, chance)
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        names = [name for name in old.namelist() if name.startswith("xl/") and "theme" not in name]
        chosen, damage = chance.choice(names), chance.choice((damaged_text, artwork.damaged_xml))
        for name in old.namelist():
            new.writestr(name, damage(old.read(name), chance) if name == chosen else old.read(name))
    return file.getvalue()


def _chosen(options, path):
    """One of them, which goes by the file, so that a case can be repeated."""
    return options[zlib.crc32(path.read_bytes()) % len(options)]


def _resize(path):
    everysize.resize(path, _chosen(SIZES, path), format=_chosen(_FORMATS, path)).files()


def _render_logo(path):
    ad = {"logo": str(path), "headline": "Hello", "background": "white"}
    everysize.render(ad, "300x250", format=_chosen(_FORMATS, path))


def _render(path):
    outputs = everysize.render(path, _chosen(SIZES, path), format=_chosen(_FORMATS, path))
    shutil.rmtree(path.with_name("out"), ignore_errors=True)
    outputs.save(path.with_name("out"), proof=True)


def _render_placements(path):
    ad = {"headline": "Hello there", "cta": "Go", "logo": str(path.with_name("logo-dark.svg"))}
    everysize.render(ad, "news", placements=path, animate=_chosen((True, None), path)).files(
        zips=True
    )


def _draw_scene(path):
    scene = load_scene(path)
    raster.draw(scene, Picture)
    svg.document(scene, Picture)
    Frames(scene, Picture).at(1)


def _render_approved(path):
    ad_file = next(each for each in path.parents if each.suffix == ".approved").with_suffix(".json")
    everysize.render(ad_file, SIZES[0], format=_chosen(_FORMATS, path)).files(proof=True)


def _use_record(path):
    out = path.parents[1]
    copy = out.with_name("copy")
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(out, copy)
    if _chosen((True, False), path):
        everysize.approve(copy)
    else:
        everysize.render(out.with_suffix(".json"), SIZES[1]).save(copy)


def _fill_rows(path):
    """No row's picture is fetched. A bad row fails alone, as in a run."""
    options = Options(str(path), str(EXAMPLES / "catalogue/ad.toml"))
    ad = AdWithBlanks(options.ad, options.feed, [])
    for row in read_rows(options, ad, [], []):
        with suppress(everysize.InputError):
            ad.filled(row)


def _read_price(path):
    Designs(load_ad(path)).master(None)


KINDS = {
    "psd": Kind(_mostly(artwork.damaged_psd), _resize, (".psd", ".psb")),
    "svg": Kind(_mostly(artwork.damaged_xml), _resize, (".svg",)),
    "pdf": Kind(_mostly(artwork.damaged_pdf), _resize, (".pdf", ".ai")),
    "flat": Kind(_mostly(artwork.odd_picture), _resize, (".jpg", ".png")),
    "logo": Kind(_mostly(artwork.damaged_xml), _render_logo, (".svg",)),
    "ad": Kind(_document(_extreme_ad), _render),
    "look": Kind(_document(_within("look")), _render),
    "imported": Kind(_document(_extreme_master), _render),
    "placements": Kind(_document(_extreme_rules), _render_placements),
    "scene": Kind(_document(), _draw_scene),
    "approval": Kind(_document(), _render_approved),
    "record": Kind(_document(), _use_record),
    "feed": Kind(_damaged_feed, _fill_rows, (".csv", ".tsv", ".xml", ".jsonl", ".xlsx")),
    "price": Kind(_document(_within("price")), _read_price),
}
