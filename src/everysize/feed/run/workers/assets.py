"""What a worker keeps from one row to the next: only the latest few, so that memory stays level."""

from functools import cache, lru_cache

from everysize import limits
from everysize.analyse import analyse
from everysize.analyse.artwork import describe
from everysize.analyse.cutout.product import describe_product
from everysize.analyse.subject import subject_of_layer
from everysize.analyse.surface import surveyed
from everysize.assets import Assets, Styled
from everysize.look.settle import LookSources
from everysize.model.ad import Ad
from everysize.model.analysis import Analysis, Artwork, Subject
from everysize.model.design import Photo
from everysize.model.master import Surface
from everysize.model.matte import CutOut
from everysize.read.picture import Picture

_picture = lru_cache(4)(Picture)
# A master's own artwork is in every row, and rows' photos must not push it out.
_master_picture = lru_cache(limits.MASTER_LAYERS)(Picture)


@lru_cache(limits.MASTER_LAYERS)
def _master_survey(path: str) -> Surface:
    return surveyed(_master_picture(path, "image"))


@lru_cache(64)
def _artwork(path: str) -> Artwork:
    return describe(_picture(path, "image"), path)


@lru_cache(4)
def _product(path: str, cutout: CutOut, model: str | None) -> Artwork:
    return describe_product(_picture(path, "image"), path, cutout, model)


@lru_cache(16)
def _analysis(photo: Photo, map: str, model: str | None) -> Analysis:
    return analyse(_picture(photo.image, "photo"), photo, map, model)


@lru_cache(16)
def _subject_of_layer(photo: Photo, map: str, model: str | None) -> Subject:
    return subject_of_layer(_picture(photo.image, "photo"), photo, map, model)


@lru_cache(32)
def _styled(sources: LookSources, map: str, model: str | None) -> Styled:
    return SharedAssets().restyled(sources, map, model)


class SharedAssets(Assets):
    """One for each row. On a cluster, whose workers outlive a run, paths are named by content."""

    def __init__(self, ad: Ad | None = None) -> None:
        self._picture = cache(_picture)  # a row keeps all of its own, however many
        self._survey = cache(lambda path: surveyed(self.picture(path)))
        masters = ad.masters.values() if ad and ad.masters else ()
        self._of_masters = {layer.image for master in masters for layer in master.layers.values()}
        # A row's photo is drawn as an "image" on a master, and analysed as a "photo".
        self._photo = ad.image if ad else None

    def picture(self, path: str, kind: str = "photo") -> Picture:
        if path in self._of_masters:
            return _master_picture(path, "image")
        return self._picture(path, "photo" if path == self._photo else kind)

    def survey(self, path: str) -> Surface:
        return _master_survey(path) if path in self._of_masters else self._survey(path)

    def artwork(self, path: str) -> Artwork:
        return _artwork(path)

    def product(self, path: str, cutout: CutOut, model: str | None) -> Artwork:
        return _product(path, cutout, model)

    def analysis(self, photo: Photo, map: str, model: str | None) -> Analysis:
        return _analysis(photo, map, model)

    def subject_of_layer(self, photo: Photo, map: str, model: str | None) -> Subject:
        return _subject_of_layer(photo, map, model)

    def styled(self, sources: LookSources, map: str, model: str | None) -> Styled:
        return _styled(sources, map, model)
