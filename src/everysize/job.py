"""One ad's way through the steps. What its sizes share is done once."""

from collections.abc import Iterator
from os import PathLike, fspath

import numpy as np

from everysize import maps
from everysize.analyse import analyse
from everysize.analyse.artwork import describe
from everysize.draw import draw
from everysize.errors import SizeError, unknown
from everysize.layout.brief import Brief
from everysize.layout.solver import Solver
from everysize.memo import Memo
from everysize.methods import METHODS
from everysize.model.ad import Ad
from everysize.model.analysis import Analysis, Artwork
from everysize.model.design import Design, Scene
from everysize.model.geometry import Box
from everysize.model.layout import Layout
from everysize.model.output import Output
from everysize.model.placement import Placement
from everysize.read.design import Designs
from everysize.read.picture import Picture, flattened
from everysize.write.encode import encode


class Assets:
    """Decoded images and their analyses. Jobs may share one for as long as no file changes."""

    def __init__(self) -> None:
        self._memo = Memo()

    def picture(self, path: str, kind: str = "photo") -> Picture:
        return self._memo.get(("picture", path), lambda: Picture(path, kind))

    def artwork(self, path: str) -> Artwork:
        return self._memo.get(
            ("artwork", path), lambda: describe(self.picture(path, "image"), path)
        )

    def analysis(self, scene: Scene, map: str, model: str | None) -> Analysis:
        return self._memo.get(
            (scene, map, model), lambda: analyse(self.picture(scene.image), scene, map, model)
        )


class Job:
    """Safe to use from many threads."""

    def __init__(
        self,
        ad: Ad,
        method: str = "adaptive",
        map: str | None = None,
        model: str | PathLike[str] | None = None,
        assets: Assets | None = None,
    ) -> None:
        self._method = method.lower()
        if self._method not in METHODS:
            raise unknown("method", method, METHODS)
        self._map = maps.map_name(map or ("learned" if model else METHODS[self._method]), model)
        self._model = fspath(model) if model else None
        self.designs, self.assets = Designs(ad), assets or Assets()
        self._memo = Memo()

    def analysis(self, design: Design) -> Analysis:
        return self.assets.analysis(design.scene, self._map, self._model)

    def layout(self, placement: Placement, variant: str | None = None) -> Layout:
        return self._solver(self.designs.placed(variant, placement)).layout(placement)

    def alternatives(self, placement: Placement, variant: str | None = None) -> Iterator[Layout]:
        return self._solver(self.designs.placed(variant, placement)).alternatives(placement)

    def pixels(
        self, layout: Layout, placement: Placement, variant: str | None = None
    ) -> np.ndarray:
        design = self.designs.placed(variant, placement)
        photo = self.assets.picture(design.scene.image)
        return draw(layout, photo, self.analysis(design).backdrop, self.assets.picture)

    def output(
        self,
        layout: Layout,
        placement: Placement,
        variant: str | None = None,
        format: str | None = None,
    ) -> Output:
        format = format or placement.formats[0]
        if format not in placement.formats:
            raise SizeError(
                f"it takes {' or '.join(placement.formats)}, not {format}. Leave --format out."
            )
        lang = self.designs.placed(variant, placement).lang
        pixels = self.pixels(layout, placement, variant)
        if format == "html5":
            from everysize.html5.api import fixed_ad

            bundle = fixed_ad(self, layout, placement, variant)
            return Output(placement, variant, lang, layout, format, bundle, encode(pixels, "jpg"))
        data = encode(pixels, format, placement.max_bytes, placement.png_palette)
        return Output(placement, variant, lang, layout, format, data)

    def _solver(self, design: Design) -> Solver:
        def make_map(name: str, text_box: Box | None) -> np.ndarray:
            rgb = flattened(self.assets.picture(design.scene.image).preview())
            return maps.compute(name, rgb, maps.Hints(text_box, self._model))

        def solver() -> Solver:
            brief = Brief(design, self.assets.artwork)
            return Solver(brief, self.analysis(design), self._method, self._map, make_map)

        return self._memo.get(design, solver)
