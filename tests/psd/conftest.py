import tomllib
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from everysize.psd.api import import_psd


@pytest.fixture
def imported(tmp_path):
    """Saves a `Master`, imports it, and gives the ad file as a dict with its pictures to hand."""

    def run(master, **options):
        path, report = import_psd(master.save(tmp_path / "master.psd"), tmp_path / "out", **options)
        ad = tomllib.loads(path.read_text("utf-8"))

        def picture(table=ad):
            return np.asarray(Image.open(path.parent / table["image"]), int)

        return SimpleNamespace(ad=ad, report=report, path=path, picture=picture)

    return run
