"""What `everysize.render` returns."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import msgspec

from everysize.errors import unknown
from everysize.memo import Memo
from everysize.model.ad import Campaign
from everysize.model.advice import Notice
from everysize.model.formats import FORMATS
from everysize.model.output import Failure, Output, backup_name
from everysize.model.placement import Placement
from everysize.read.ad_file import AD_SUFFIXES
from everysize.read.design import Designs
from everysize.read.placements import Catalogue
from everysize.write.folder import MANIFEST, REVIEW, Changes
from everysize.write.manifest import digest, manifest
from everysize.write.names import (
    DEFAULT_PATTERN,
    PROOF,
    file_names,
    owner,
    responsive_name,
)
from everysize.write.pages.proof import proof_page
from everysize.write.pages.review import review_page
from everysize.write.recipe import RESPONSIVE, Recipe, has_same_rules, rules_of
from everysize.write.records import Written
from everysize.write.saving import File, Upgrade, save_render


class Request(NamedTuple):
    """What a render was asked for. Saving it judges the files of earlier ones by this."""

    recipe: Recipe
    catalogue: Catalogue
    format: str | None
    campaign: Campaign
    designs: Designs
    again: Callable[..., "Outputs"]  # `render` with this ad and method, for other sizes


class Outputs:
    """The ads, in the order asked for. Index it by position or by placement name."""

    def __init__(
        self,
        results: list[Output | Failure],
        request: Request,
        responsive: Mapping[str | None, bytes],
        ad_file: str | PathLike[str] | None,
    ) -> None:
        self._made = [result for result in results if isinstance(result, Output)]
        self.failed = [result for result in results if isinstance(result, Failure)]
        self.responsive = dict(responsive)  # each variant's zip
        self.responsive_warnings: list[Notice] = []
        self.ad_file = ad_file  # by which a folder knows this ad from others
        self.report = ""  # from `resize`: what its import took for what
        self.review_advice = ""  # for review.html to give in place of each warning's own
        self._request = request

    def __len__(self) -> int:
        return len(self._made)

    def __iter__(self) -> Iterator[Output]:
        return iter(self._made)

    def __getitem__(self, key: int | str) -> Output:
        if isinstance(key, int):
            return self._made[key]
        for output in self._made:
            if key in (output.placement.name, output.placement.size):
                return output
        raise unknown("output", key, [output.placement.name for output in self._made])

    def __repr__(self) -> str:
        return f"<Outputs: {len(self)} made, {len(self.failed)} failed>"

    def files(
        self, *, names: str = DEFAULT_PATTERN, zips: bool = False, proof: bool | None = None
    ) -> dict[str, bytes]:
        """What `save` would write, by file name."""
        files = self._files(file_names(self._made, names), zips, proof)
        return {name: file.data for name, file in files.items()}

    def save(
        self,
        folder: str | PathLike[str],
        *,
        names: str = DEFAULT_PATTERN,
        zips: bool = False,
        proof: bool | None = None,
    ) -> Changes:
        """Write the ads, manifest.json and review.html; on request, zips and proof.html.

        Files of earlier runs that this ad has outdated are removed. If a file of the user's
        would be replaced, nothing is written and `InputError` is raised.
        """
        ads = file_names(self._made, names)
        files = self._files(ads, zips, proof)
        if self.ad_file and Path(self.ad_file).suffix.lower() in AD_SUFFIXES:
            files = self._approvable(files, ads, Path(self.ad_file), Path(folder))

        def upgrade(earlier: list[Written]) -> Upgrade:
            if all(written.file in files for written in earlier):
                return Upgrade({}, set())
            from everysize.upgrade import upgraded

            return upgraded(earlier, files, ads, names, self._request)

        ad_file = os.path.realpath(self.ad_file) if self.ad_file else ""
        sources = self._request.recipe.contents
        return save_render(
            Path(folder), files, ads, owner(ad_file, names), sources, self._is_current, upgrade
        )

    def _files(self, ads: dict[str, Output], zips: bool, proof: bool | None) -> dict[str, File]:
        recipe = self._request.recipe
        files = ad_files(ads, recipe)
        if self._request.designs.output.proof if proof is None else proof:
            bases = [basis for file in files.values() for basis in file.bases]
            ad_name = Path(self.ad_file).stem if self.ad_file else ""
            page = proof_page(self._made, self._request.campaign, ad_name)
            files[PROOF] = File(page.encode(), bases)
        for variant, data in self.responsive.items():
            files[responsive_name(variant)] = File(data, [recipe.basis(RESPONSIVE, variant)])
        if zips:
            files |= zip_files(ads, recipe)
        files[REVIEW] = File(review_page(self._made, self.failed, self.review_advice).encode(), [])
        written = {name: [digest(file.data)] for name, file in files.items()}
        listing = manifest(ads, self.failed) | {"written": written}
        files[MANIFEST] = File(json.dumps(listing, ensure_ascii=False).encode(), [])
        return files

    def _approvable(
        self, files: dict[str, File], ads: dict[str, Output], ad_file: Path, folder: Path
    ) -> dict[str, File]:
        """The files, with what `approve` will need to know of them."""
        from everysize.approval.snapshot import file_digest, snapshot_of
        from everysize.export.saved import compact_json
        from everysize.export.saved.sources import ListedSources, relative_path

        address, memo = relative_path(ad_file, folder), Memo()
        files = {name: file._replace(ad_file=address) for name, file in files.items()}
        digest_of = cache(partial(file_digest, known=self._request.recipe.contents))
        for name, output in ads.items():
            sources = ListedSources(folder, memo)
            snapshot = snapshot_of(output, self._request.designs, digest_of, sources)
            files[name] = files[name]._replace(snapshot=msgspec.Raw(compact_json(snapshot)))
        return files

    def _is_current(self, written: Written) -> bool:
        """Whether this run's input would still make every ad that a file holds."""
        recipe, catalogue, format, *_ = self._request
        known: dict[str, Placement] = dict(catalogue.placements)
        known |= {result.placement.name: result.placement for result in (*self, *self.failed)}
        names = {basis.placement for basis in written.bases}
        rules = {name: rules_of(known[name]) for name in names if name in known}
        failed = {(failure.placement.name, failure.variant) for failure in self.failed}
        if format and not written.file.endswith(f".{FORMATS[format].suffix}"):
            failed = set()  # the format may be the cause, and this file has another
        return bool(written.bases) and all(
            recipe.still_gives(basis)
            and has_same_rules(basis, rules)
            and (basis.placement, basis.variant) not in failed
            for basis in written.bases
        )


def ad_files(ads: Mapping[str, Output], recipe: Recipe) -> dict[str, File]:
    files = {}
    for name, ad in ads.items():
        bases = [recipe.basis(ad.placement, ad.variant)]
        files[name] = File(ad.data, bases)
        if ad.backup:
            files[backup_name(name)] = File(ad.backup, bases)
    return files


def zip_files(ads: Mapping[str, Output], recipe: Recipe) -> dict[str, File]:
    """A zip for each network."""
    from everysize.write.bundle import bundle, by_zip

    return {
        name: File(bundle(held), [recipe.basis(ad.placement, ad.variant) for ad in held.values()])
        for name, held in by_zip(ads).items()
    }
