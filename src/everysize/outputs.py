"""What `everysize.render` returns."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path

from everysize.errors import unknown
from everysize.model.output import Failure, Output
from everysize.write.folder import Changes, write_run
from everysize.write.manifest import manifest
from everysize.write.names import DEFAULT_PATTERN, file_name, file_names, safe
from everysize.write.pages import proof_page, review_page

REVIEW, PROOF = "review.html", "proof.html"


class Outputs:
    """The ads, in the order asked for. Index it by position or by placement name."""

    def __init__(
        self,
        results: list[Output | Failure],
        sources: Iterable[str] = (),
        responsive: Mapping[str | None, bytes] | None = None,
    ) -> None:
        self._made = [result for result in results if isinstance(result, Output)]
        self.failed = [result for result in results if isinstance(result, Failure)]
        self.responsive = dict(responsive or {})  # each variant's zip
        self._sources = list(sources)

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

    def save(
        self,
        folder: str | PathLike[str],
        *,
        names: str = DEFAULT_PATTERN,
        zips: bool = False,
        proof: bool = False,
    ) -> Changes:
        """Write the ads, manifest.json and review.html; on request, zips and proof.html."""
        files = file_names(self._made, names)
        extras = {REVIEW: review_page(self._made, self.failed).encode()}
        for variant, bundle in self.responsive.items():
            extras[file_name("{variant}/responsive", {"variant": safe(variant or "")}, "zip")] = (
                bundle
            )
        if proof:
            extras[PROOF] = proof_page(self._made).encode()
        if zips:
            from everysize.write.bundle import bundles

            extras |= bundles(files)
        ads = {name: output.data for name, output in files.items()}
        return write_run(Path(folder), ads, extras, manifest(files, self.failed), self._sources)
