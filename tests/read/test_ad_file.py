import json

import pytest
from helpers import one

import everysize
from everysize import InputError
from everysize.read.ad_file import load_ad


def test_toml_json_dict_and_ad_are_one_schema(ad, tmp_path):
    (tmp_path / "ad.json").write_text(json.dumps(ad))
    (tmp_path / "ad.toml").write_text("".join(f"{k} = {json.dumps(v)}\n" for k, v in ad.items()))
    sources = (ad, tmp_path / "ad.json", str(tmp_path / "ad.toml"), load_ad(ad), everysize.Ad(**ad))
    assert len({one(source).data for source in sources}) == 1


def test_paths_are_relative_to_the_file_that_names_them(tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/brand.toml").write_text('logo = "logo.svg"\nfont = "a.woff2"')
    (tmp_path / "ad.toml").write_text("extends = 'kit\\brand.toml'\nimage = 'photo.jpg'")
    ad = load_ad(tmp_path / "ad.toml")
    assert ad.image == str(tmp_path / "photo.jpg")
    assert (ad.logo.image, ad.font) == (
        str(tmp_path / "kit/logo.svg"),
        str(tmp_path / "kit/a.woff2"),
    )


def test_a_file_as_people_type_it_reads_as_the_clean_one(tmp_path):
    clean = (
        'image = "a.jpg"\n[headline]\ntext = "2027"\ncolor = "red"\n'
        'align = "center"\n[sizes.320x50]\ncta = false'
    )
    typed = (
        '\ufeffImage = " a.jpg "\r\n[HEADLINE]\r\nText = 2027\r\nColour = "red"\r\n'
        'align = "Centre"\r\n[Sizes."320 × 50"]\r\nCTA = false'
    )
    (tmp_path / "clean.toml").write_text(clean)
    (tmp_path / "typed.TOML").write_bytes(typed.encode())
    assert load_ad(tmp_path / "typed.TOML") == load_ad(tmp_path / "clean.toml")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"headlin": "x"}, "'headlin'.*Did you mean 'headline'"),
        ({"Button": "x"}, "'Button'.*Did you mean 'cta'"),
        ({"cta": {"text": "x", "colr": "red"}}, r"\[cta\].*Did you mean 'color'"),
        ({"cta": {"text": "x", "subhead": "y"}}, "Move it above"),
        ({"cta": {"text": "x", "color": "#12"}}, "cta.color.*not a solid colour"),
        ({"cta": {"text": "x", "at": [2, 0]}}, r"cta.at\[0\]"),
        ({"headline": {"text": "x", "size": 24}}, "fraction of the photo's height"),
        ({"headline": "x" * 3000}, "2000"),
        ({"legal": "a\n" * 40}, "over 30 lines"),
        ({"sizes": {"wid": {}}}, "Did you mean 'wide'"),
        ({"image": "nowhere.jpg"}, "nowhere.jpg: No such file"),
        ({"image": "~$photo.jpg"}, r"~\$photo.jpg: No such file.*Office"),
        ({"image": "~nobody-at-all/a.jpg"}, "no folder or user"),
        ({"image": "a\0.jpg"}, "cannot be a file's name"),
        ({"image": "https://shop.example/a.jpg"}, "download the file"),
        ({"logo": "nowhere.svg"}, "nowhere.svg: No such file"),
        ({"lang": "German!"}, "language code"),
        ({"keep": [0.8, 0.1, 0.5, 0.5]}, "leaves the photo"),
        ({"click": "javascript:alert(1)"}, "https://"),
        ({"arrangement": "lft"}, "Did you mean 'left'"),
    ],
)
def test_a_mistake_is_named(ad, change, message):
    with pytest.raises(InputError, match=message):
        everysize.render(ad | change, sizes="300x250")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("ad.toml", "headline = Summer", "line 1"),
        ("ad.toml", "", "names no photo"),
        ("ad.toml", 'extends = "ad.toml"', "extends itself"),
        ("ad.json", "[]", "one object"),
        ("ad.json", "[" * 100_000, "nested too deeply"),
        ("ad.toml", r'image = "photos\new.jpg"', "backslash"),
        ("ad.toml", r'image = "C:\Users\me\a.jpg"', "backslash"),
        ("ad.toml", r'extends = "kit\brand.toml"', "backslash"),
        ("ad.json", r'{"image": "photos\sea.jpg"}', "backslash"),
        ("ad.toml", 'image = "a.jpg"\nheadline = “Sale”\n', "line 2.*curly quotes"),
        ("ad.toml", 'headline = "Sale”\nimage = "a.jpg"', "line 1.*curly quotes"),
        ("ad.json", '{"image": “a.jpg”}', "curly quotes"),
        ("ad.toml", "cta = Don’t wait", "needs quotes"),
        ("ad.toml", 'cta\u00a0= "Go"', "special space"),
        ("ad.toml", '```toml\ncta = "Go"\n```', "backticks"),
        ("ad.toml", 'cta = "Go"\rlang = "en"', "line endings"),
        ("ad.json", '{"cta": "Go",}', "comma"),
        ("ad.json", "// mine\n{}", "JSON has none"),
        ("ad.toml", 'cta: "Go"', "equals sign"),
        ("ad.toml", "cta = False", "lower case"),
        ("ad.toml", 'cta = "Go"\ncta.color = "#fff"', "stated further up too"),
        ("ad.toml", 'cta = "Go"\n[cta]\ncolor = "#fff"', "stated further up too"),
        ("ad.toml", 'image = "a.jpg"\n[sizes.300x250]\nimage = false', "elements.image = false"),
        ("ad.toml", "[sizes.amazon/300x250]", "slash needs quotes"),
        ("ad.toml", r"{\rtf1\ansi image", "plain text"),
        ("ad.toml.rtf", r"{\rtf1\ansi image", "plain TOML text"),
    ],
    ids=lambda value: value[:24],
)
def test_a_broken_file_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(InputError, match=message):
        load_ad(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "text"), [("ad.toml", 'image = "~a.jpg"'), ("ad.json", '{"image": "~a.jpg"}')]
)
def test_a_file_that_notepad_named_is_read_and_is_suggested(tmp_path, name, text):
    (tmp_path / f"{name}.txt").write_text(text)
    assert load_ad(tmp_path / f"{name}.txt").image == str(tmp_path / "~a.jpg")
    with pytest.raises(InputError, match=f"Did you mean '{name}.txt'"):
        load_ad(tmp_path / name)
