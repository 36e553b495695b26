"""However `[masters]` is edited by hand, the result is an ad or an error of our own."""

import random
from contextlib import suppress

import pytest
from masters.imported import WIDE

import everysize
from everysize.errors import InputError
from everysize.model.master import MASTER_ROLES

SIZES = (
    WIDE,
    "560x310",
    "300x250",
    "728x90",
    "160x600",
    "320x50",
    "64x64",
    "google-pmax/logo-wide",
)
LENGTHS = (0.1, 1, 7, 150, 300, 600, 5000, 100_000)


def edit(master, chance):
    """One edit. Returns a few words on it."""
    layers = master["layers"]
    id = chance.choice(list(layers))
    layer = layers[id]
    kind = chance.choice(["role", "role", "on", "on", "remove", "move", "box", "body", "other"])
    if kind == "role":
        layer["role"] = chance.choice(MASTER_ROLES)
    elif kind == "on":
        layer["on"] = chance.choice(list(layers))
    elif kind == "remove":
        del layers[id]
    elif kind == "move":
        layers[id] = layers.pop(id)
    elif kind in ("box", "body"):
        corner = [chance.choice([-300, 0, 0, 100, 290]) for _ in range(2)]
        layer[kind] = [*corner, chance.choice(LENGTHS), chance.choice(LENGTHS)]
    else:
        changes = [{"lettering": None}, {"stretches": True}, {"image": None, "color": "#f00"}]
        layer |= chance.choice([*changes, {"cut": ["left", "right"]}])
        if chance.random() < 0.3:
            master["size"] = [chance.choice([1, 40, 600, 100_000]) for _ in range(2)]
    return id, kind, {key: layer.get(key) for key in ("role", "on", "box", "body")}, master["size"]


@pytest.mark.parametrize("seed", range(30))
def test_edited_layers_give_an_ad_or_one_error(master_ad, seed):
    chance = random.Random(seed)
    for _ in range(chance.randint(1, 4)):
        print(edit(master_ad["masters"][WIDE], chance))
    sizes = chance.sample(SIZES, 3)
    with suppress(InputError):
        outputs = everysize.render(master_ad, sizes)
        assert len(outputs) + len(outputs.failed) == len(sizes)
        assert all(failure.notice.remedy for failure in outputs.failed)
        assert outputs.files()["manifest.json"]
