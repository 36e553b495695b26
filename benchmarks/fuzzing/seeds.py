"""Sound files to start from, made from the examples."""

import csv
import json
import shutil
import tomllib
from importlib.resources import files
from pathlib import Path

import made_masters
import openpyxl
from PIL import Image

import everysize
from everysize.export.saved import save_scene

EXAMPLES = Path(__file__).parents[2] / "examples"
SIZES = "300x250", "728x90", "160x600", "320x50"
_SIDE = 300  # px, of pictures and masters: small ones make for more cases
_AD = {
    "image": "photo.jpg",
    "logo": "logo-dark.svg",
    "headline": {"text": ["Go ", {"text": "wild", "color": "#fc3"}], "shorter": ["Wild"]},
    "subhead": "Seed that bees love",
    "cta": "Shop",
    "badge": "-30%",
    "legal": "Terms apply.",
    "price": {"now": "9.50", "was": "1400", "currency": "EUR"},
    "animate": {"messages": ["Tired of mowing?"]},
}
_PRICES = (
    {"now": "1.299,00 €", "was": "1.499,00 €"},
    {"text": "from", "now": "9.5", "was": "14", "currency": "USD", "locale": "en-US"},
    {"now": "¥1,200", "was": "JPY 1500", "currency": "JPY", "locale": "ja"},
)
_PLACEMENTS = """[news]
max_bytes = 80_000
sizes = ["300x250"]
wide = { size = "320x100@2x", keep_clear = [0, 0.1, 0, 0.1], button = "text", formats = ["gif"] }
"""
_SALE_DATES = "2001-01-01T00:00+01:00/2999-01-31T23:59+01:00"


def own_seeds(folder):
    """Their paths, by kind."""

    def saved(name, content):
        path = folder / name
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    ignored = shutil.ignore_patterns("ad.toml")  # an import will take that name
    shutil.copytree(EXAMPLES / "garden", folder, ignore=ignored, dirs_exist_ok=True)
    for name, copy in (("dandelion", "photo"), ("dandelion",) * 2, ("finished",) * 2):
        with Image.open(folder / f"{name}.jpg") as picture:
            picture.thumbnail((2 * _SIDE, 2 * _SIDE))
            picture.save(folder / f"{copy}.jpg")
    ad = saved("whole.json", _AD)
    masters = {suffix: [folder / f"made.{suffix}"] for suffix in made_masters.SAVERS}
    for suffix, save in made_masters.SAVERS.items():
        save(masters[suffix][0], _SIDE, made_masters.ad(_SIDE, _SIDE, blend_layers=1))
    for suffix in ("psd", "svg"):
        layered = everysize.render(ad, SIZES[0], format=suffix)[0].data
        masters[suffix].append(saved(f"layered.{suffix}", layered))
    masters["svg"].append(folder / "master.svg")
    imported = everysize.import_masters(masters["svg"][1], folder).path
    design = tomllib.loads(imported.read_text("utf-8"))
    imported_ads = [saved("imported.json", design), saved("new.json", design | {"cta": "Buy it"})]
    looks = sorted(Path(str(files("everysize.read.looks"))).glob("*.toml"))
    return masters | {
        "flat": [folder / "finished.jpg"],
        "logo": [
            saved("logo.svg", (EXAMPLES / "catalogue/logo.svg").read_bytes()),
            *masters["svg"],
        ],
        "ad": [ad, ad, saved("bare.json", {"headline": "Hello"}), folder / "campaign.toml"],
        "look": [saved(f"{p.stem}.json", _AD | tomllib.loads(p.read_text("utf-8"))) for p in looks],
        "imported": imported_ads,
        "placements": [
            saved("news.toml", _PLACEMENTS),
            saved("news.json", tomllib.loads(_PLACEMENTS)),
        ],
        "scene": [_scene(each) for each in (ad, imported_ads[0])],
        "approval": [
            _approval(saved(f"approved-{n}.json", d)) for n, d in enumerate((_AD, design))
        ],
        "record": [_rendered(saved("recorded.json", _AD)) / ".everysize/render.json"],
        "feed": [saved(name, text) for name, text in _feeds().items()] + [_workbook(folder)],
        "price": [
            saved(f"price-{n}.json", {"headline": "Hi", "price": p}) for n, p in enumerate(_PRICES)
        ],
    }


def _scene(ad_file):
    path = ad_file.with_suffix(".scene")
    save_scene(everysize.render(ad_file, SIZES[0], format="html5", animate=True)[0].scene, path)
    return path


def _rendered(ad_file):
    everysize.render(ad_file, SIZES[0]).save(ad_file.with_suffix(""))
    return ad_file.with_suffix("")


def _approval(ad_file):
    """The ad then gets new words, so that the approved size is refitted."""
    everysize.approve(_rendered(ad_file))
    ad_file.write_text(json.dumps(json.loads(ad_file.read_text()) | {"cta": "Order now"}))
    return ad_file.with_suffix(".approved") / f"sizes/{SIZES[0]}.json"


def _rows():
    lines = (EXAMPLES / "catalogue/feed.csv").read_text().splitlines()
    return [row | {"sale_price_effective_date": _SALE_DATES} for row in csv.DictReader(lines)][:2]


def _feeds():
    rows = _rows()
    items = ("".join(f"<g:{key}>{cell}</g:{key}>" for key, cell in row.items()) for row in rows)
    channel = "".join(f"<item>{item}</item>" for item in items)
    return {
        "feed.csv": "\n".join(map(",".join, [rows[0], *(row.values() for row in rows)])),
        "feed.jsonl": "\n".join(json.dumps(row | {"price": 900.5}) for row in rows),
        "feed.xml": '<?xml version="1.0" encoding="utf-8"?>'
        f'<rss xmlns:g="http://base.google.com/ns/1.0"><channel>{channel}</channel></rss>',
        "shopify.csv": "Handle,Title,Published,Option1 Value,Variant SKU,Variant Inventory Tracker,"
        "Variant Inventory Qty,Variant Price,Variant Compare At Price,Image Src\n"
        "rug,<b>Rug</b>,true,Small,'0041,shopify,3,80.00,100.00,rug.jpg\nrug,,,Red,,,0,90.00,,",
        "woo.csv": "ID,Type,SKU,Name,Published,Date sale price ends,In stock?,Sale price,"
        'Regular price,Images,Parent\n1,variable,tee,Tee,1,,1,,,"tee.jpg, back.jpg",\n'
        '2,variation,,Red,1,2999-01-01 0:00:00,1,"15,50",20,,tee',
    }


def _workbook(folder):
    book, rows = openpyxl.Workbook(), _rows()
    book.active.append(list(rows[0]))
    for row in rows:
        book.active.append(list((row | {"price": 900.5}).values()))
    book.active["D2"].number_format = '[$€-407] #,##0.00;-0.0" off"'
    book.save(folder / "feed.xlsx")
    return folder / "feed.xlsx"
