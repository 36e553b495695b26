"""Layouts of one design, for any placement."""

from collections.abc import Iterator
from functools import cached_property

from everysize.layout.adaptive import Search
from everysize.layout.brief import Brief
from everysize.layout.finish import finish
from everysize.layout.logo_only import logo_layout
from everysize.layout.poster import MapMaker, Poster
from everysize.layout.ruler import Ruler
from everysize.layout.terrain import Terrain
from everysize.layout.thesis import thesis_plan
from everysize.model.analysis import Analysis
from everysize.model.layout import Layout
from everysize.model.placement import Placement


class Solver:
    """A layout is a pure function of what this is given and the placement."""

    def __init__(
        self, brief: Brief, analysis: Analysis, method: str, map: str, make_map: MapMaker
    ) -> None:
        self._brief, self._terrain = brief, Terrain(brief, analysis)
        self._aspect = analysis.width / analysis.height
        self._map, self._make_map = map, make_map
        design = brief.design
        # The thesis's methods cannot lay the rest out around a fix, so such sizes go to ours.
        is_fixed = (
            design.crop
            or design.arrangement
            or any(e.fixed_at or e.fixed_size for e in design.elements)
        )
        self._method = "adaptive" if is_fixed or "overlay" not in design.compositions else method

    def layout(self, placement: Placement) -> Layout:
        brief, terrain = self._brief, self._terrain
        if placement.content == "logo":
            return logo_layout(brief, placement)
        ruler = self._ruler(placement)
        if self._method == "adaptive":
            plan = Search(brief, terrain, ruler).best()
        else:
            version = brief.versions(placement)[0]
            plan = thesis_plan(
                self._method, self._poster, version, brief.design.wrap, terrain, ruler
            )
        return finish(plan, brief, terrain, ruler)

    def alternatives(self, placement: Placement) -> Iterator[Layout]:
        """The adaptive method's best layout of each arrangement and composition, best first."""
        if placement.content != "logo":
            ruler = self._ruler(placement)
            for plan in Search(self._brief, self._terrain, ruler).ranked():
                yield finish(plan, self._brief, self._terrain, ruler)

    def _ruler(self, placement: Placement) -> Ruler:
        return Ruler(placement, self._brief.design, self._aspect, self._terrain.logo_needs_tab)

    @cached_property
    def _poster(self) -> Poster:
        return Poster(self._brief, self._aspect, self._map, self._make_map)
