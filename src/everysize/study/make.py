"""Making a study's posters."""

import random
from collections.abc import Iterator, Mapping
from pathlib import Path

from msgspec.structs import replace
from tqdm import tqdm

from everysize.assets import Assets
from everysize.errors import InputError
from everysize.job import Job
from everysize.model.ad import Ad
from everysize.model.output import Failure, Output
from everysize.model.placement import Placement
from everysize.pipeline import run
from everysize.read.ad_file import load_ad
from everysize.read.placements import Catalogue
from everysize.study import limits, plan
from everysize.study.store import Poster, create


def make(
    folder: Path, paths: list[Path], copy: Mapping[str, str], methods: str, sizes: str, seed: int
) -> tuple[int, list[str]]:
    """Gives the number of posters, and why any size was left out."""
    chosen, ads = plan.methods(methods), {path: _unfixed(load_ad(path, copy)) for path in paths}
    for path, ad in ads.items():
        if ad.masters and any(method.name != "adaptive" for method in chosen):
            raise InputError(
                f"{path} is a designer's master, which only the adaptive method lays out. "
                "Compare its maps, as with --methods adaptive,adaptive:itti-koch"
            )
    real = None if sizes.strip().lower() == plan.THESIS else Catalogue().select(sizes)
    count = len(ads) * len(real or plan.RANGES) * len(chosen)
    if count > limits.POSTERS:
        raise InputError(f"that is {count:,} posters; a study has at most {limits.POSTERS:,}.")
    chance = random.Random(seed)
    left_out: list[str] = []

    def posters() -> Iterator[Poster]:
        for path, ad in tqdm(ads.items(), unit="ad", leave=False, disable=None):
            assets = Assets()
            photo = assets.picture(str(ad.image))
            whole = next(iter(ad.masters.values())).size if ad.masters else None
            slots = (
                {placement.name: placement for placement in real}
                if real
                else plan.thesis_sizes(*whole or (photo.width, photo.height), chance)
            )
            for size, results in _by_size(ad, assets, chosen, slots):
                made = {label: r for label, r in results.items() if isinstance(r, Output)}
                failed = [(label, r) for label, r in results.items() if isinstance(r, Failure)]
                # The other methods' posters go too, or they would face different opponents.
                left_out.extend(f"{path} at {size} ({label}): {r.message}" for label, r in failed)
                for label, output in () if failed else made.items():
                    width, height = output.placement.width, output.placement.height
                    yield Poster(str(path), size, label, width, height, output.format, output.data)

    return create(folder, posters()), left_out


def _unfixed(ad: Ad) -> Ad:
    """A fix would hand its size to the adaptive method, under another method's name."""
    return replace(
        ad, sizes=None, main=None, variants=None, crop=None, arrangement=None, compositions=None
    )


def _by_size(
    ad: Ad, assets: Assets, methods: list[plan.Method], slots: dict[str, Placement]
) -> Iterator[tuple[str, dict[str, Output | Failure]]]:
    results = {
        method.label: run(
            Job(ad, method.name, method.map, assets=assets), [(p, None) for p in slots.values()]
        )
        for method in methods
    }
    for index, size in enumerate(slots):
        yield size, {label: made[index] for label, made in results.items()}
