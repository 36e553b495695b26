"""`everysize.carve`: one photo at one size."""

import numpy as np

from everysize.maps import information
from everysize.read.picture import Photo
from everysize.seams.carver import Carver


def carve(
    photo: Photo,
    size: tuple[int, int] | None = None,
    energy: str = "ip",
    *,
    window: int = information.WINDOW,
    sigma: float = information.SIGMA,
    protect: Photo | None = None,
    remove: Photo | None = None,
    pure: bool = False,
    fast: bool = False,
) -> np.ndarray:
    """A photo at a new width and height, by taking out or doubling its least noticeable seams.

    Gives uint8 RGB, or RGBA if the photo has transparency. `size` defaults to the photo's own.

    `energy` is "ip", "entropy", "gradient", "forward" or any map; `window` and `sigma` tune the
    first three. `protect` and `remove` are masks of the photo's size. Seams avoid the subject and
    faces unless `pure`. `fast` seeks them in a smaller copy. For many sizes, keep a `Carver`.

    Avidan and Shamir, "Seam carving for content-aware image resizing", with the energies of Santos,
    Dória Neto and Martins, "Content-aware retargeting based on Information Theoretic Learning".
    """
    return Carver(
        photo,
        energy,
        window=window,
        sigma=sigma,
        protect=protect,
        remove=remove,
        pure=pure,
        fast=fast,
    ).to(size)
