"""On an ad with a master, advice mends its fault, or else says that a master is needed."""

import json

import numpy as np
import pytest
from advice.test_following import LONG, followed, results
from masters.imported import WIDE, scenery
from PIL import Image

import everysize
from everysize.job import Job
from everysize.read.ad_file import load_ad
from everysize.read.placements import Catalogue

BOX, LIGHT = "300x250", "own/light"


def fixed(size, **keys):
    return {"sizes": {size: keys}}


def required(*ids):
    return {id: {"required": True} for id in ids}


FAULTS = {
    "overlap": (BOX, fixed(BOX, cta={"at": [0.3, 0.3]}, price={"at": [0.3, 0.3]})),
    "text-small": (BOX, fixed(BOX, subhead={"size": 6})),
    "text-small, by its length": ("320x50", {"headline": LONG * 4}),
    "left-out": ("234x60", {"headline": LONG}),
    "left-out, by a size": ("320x50", fixed("320x50", headline={"size": 30})),
    "left-out, for the rest": ("200x50", fixed("200x50", **required("subhead", "product"))),
    "low-contrast": (WIDE, fixed(WIDE, headline={"at": [0.87, 0.14], "size": 14})),
    "low-contrast, by a colour": (BOX, {"headline": {"text": "Summer is here", "color": "#236"}}),
    "low-contrast, by a fill": (BOX, {"cta": {"text": "Shop now", "fill": "#236"}}),
    "low-contrast, by a background": (BOX, {"background": "#eee"}),
    "logo-enlarged": (WIDE, {"logo": "small.png"}),
    "photo-enlarged": (WIDE, {"image": "small.png"}),
    "fix-moved": ("728x90", fixed("728x90", logo={"size": 400})),
    "over-cap": (LIGHT, {"image": "noise.png"}),
}


@pytest.fixture
def run(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (60, 32, 3), np.uint8)
    Image.fromarray(noise).resize((320, 600), Image.NEAREST).save(tmp_path / "noise.png")
    scenery((20, 10)).save(tmp_path / "small.png")
    scenery((480, 200)).save(tmp_path / "logo.png")
    packs = tmp_path / "packs.json"
    packs.write_text(json.dumps({"own": {"light": {"size": WIDE, "max_bytes": 19_000}}}))
    folders = (tmp_path / f"out{number}" for number in range(9))

    def results_of(ad, size):
        path, out = tmp_path / "ad.json", next(folders)
        path.write_text(json.dumps(ad))
        everysize.render(path, size, placements=packs).save(out)
        return results(out)[None, None, size]

    return results_of


@pytest.mark.parametrize("name", FAULTS)
def test_advice_mends_the_fault(master_ad, name, run, tmp_path):
    (size, keys), code = FAULTS[name], name.split(",")[0]
    ad = master_ad | keys
    _, before = run(ad, size)
    notice = next((notice for notice in before if notice["code"] == code), None)
    assert notice, before
    assert notice["advice"]["set"], notice
    digest, after = run(followed(ad, notice["advice"], tmp_path), size)
    assert digest, after
    assert notice["problem"] not in [each["problem"] for each in after]
    assert len(after) < len(before)


def test_a_fault_that_no_key_mends_asks_for_a_master(master_ad, run):
    _, notices = run(master_ad, "100x32")
    assert notices
    for notice in notices:
        assert (
            notice["advice"]["set"]
            or "master of its own: import one of about 100x32" in notice["message"]
        )
    assert any(not notice["advice"]["set"] for notice in notices)


def test_a_busy_ground_gets_softer_or_is_named_as_the_cause(master_ad, run, tmp_path):
    ground = master_ad["masters"][WIDE]["layers"]["ground"]
    ground |= {"image": str(tmp_path / "noise.png"), "stretches": False}
    scenery((160, 300)).resize((8, 15)).resize((160, 300)).save(tmp_path / "calm.png")
    ad = master_ad | {"image": str(tmp_path / "calm.png")}
    digest, [failure] = run(ad, LIGHT)
    assert digest is None
    assert "`background` to a plain colour" in failure["message"]
    assert run(ad | {"background": "#333"}, LIGHT)[0]


def test_advice_takes_only_a_few_layouts(master_ad):
    job, trials = Job(load_ad(master_ad | {"headline": LONG})), []
    job.template = lambda *where: trials.append(where) or job.solved(*where)
    warnings = job.layout(Catalogue().select("120x40")[0]).warnings
    assert warnings
    assert len(trials) <= 1 + 5 * len(warnings)
