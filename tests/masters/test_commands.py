"""The other commands, on an ad with a master."""

import json
import tomllib

import jsonschema
import pytest

from everysize.cli import main
from everysize.cli.schema import ad_schema


def test_the_schema_takes_an_imported_ad_but_no_unknown_role(master_ad_file):
    text = master_ad_file.read_text(encoding="utf-8")
    jsonschema.validate(tomllib.loads(text), ad_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tomllib.loads(text.replace('"plate"', '"plat"')), ad_schema())


def test_a_render_is_zipped_and_proofed(master_ad_file, tmp_path):
    options = ["--sizes", "300x250@2x", "--zip", "--proof", "--out", str(tmp_path)]
    assert main(["render", str(master_ad_file), *options]) == 0
    [output] = json.loads((tmp_path / "manifest.json").read_bytes())["outputs"]
    assert (output["width"], output["composition"]) == (600, "master")
    assert list(tmp_path.glob("*.zip"))
    assert "300" in (tmp_path / "proof.html").read_text(encoding="utf-8")


def test_a_study_compares_a_masters_maps_but_no_other_method(master_ad_file, tmp_path, capsys):
    line = ["study", "make", str(master_ad_file), "--out", str(tmp_path / "study"), "--methods"]
    assert main([*line, "adaptive,center"]) == 2
    assert "only the adaptive method" in capsys.readouterr().err
    assert main([*line, "adaptive,adaptive:gradient", "--sizes", "728x90"]) == 0
