import pytest
from helpers import draw_assets


@pytest.fixture(scope="session")
def assets(tmp_path_factory):
    return draw_assets(tmp_path_factory.mktemp("assets"))


@pytest.fixture
def ad(assets):
    return {
        "image": str(assets / "astronaut.jpg"),
        "logo": str(assets / "logo.png"),
        "headline": "Reach for the stars",
        "subhead": "Open days all summer",
        "cta": "Book now",
    }


@pytest.fixture
def studio_ad(ad, assets):
    return ad | {"image": str(assets / "studio.png"), "mask": str(assets / "studio-mask.png")}


@pytest.fixture(scope="session")
def master_ad_file(tmp_path_factory):
    """A designer's wide ad, imported. Copy its folder before changing anything in it."""
    from masters.imported import imported, wide

    return imported(tmp_path_factory.mktemp("imported"), wide())


@pytest.fixture
def master_ad(master_ad_file):
    from masters.imported import as_dict

    return as_dict(master_ad_file)
