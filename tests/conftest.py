import pytest
from helpers import draw_logo, studio
from PIL import Image
from skimage import data


@pytest.fixture(scope="session")
def assets(tmp_path_factory):
    """Photos that scikit-image ships, enlarged so that resolution decides nothing."""
    folder = tmp_path_factory.mktemp("assets")
    for name in ("astronaut", "coffee", "chelsea", "rocket", "grass"):
        photo = Image.fromarray(getattr(data, name)()).convert("RGB")
        photo.resize((photo.width * 4, photo.height * 4)).save(folder / f"{name}.jpg", quality=90)
    product, mask = studio()
    product.save(folder / "studio.png")
    mask.save(folder / "studio-mask.png")
    draw_logo(folder / "logo.png", "#d9381e")
    draw_logo(folder / "black.png", "black")
    draw_logo(folder / "white.png", "white")
    return folder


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
