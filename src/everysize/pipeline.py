"""`everysize.render`: read, analyse, lay out, draw, encode."""

import math
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial
from os import PathLike, fspath
from pathlib import Path

import msgspec

from everysize import limits
from everysize.errors import InputError, SizeError
from everysize.job import NO_CLICK, Job
from everysize.model.ad import Ad, Campaign, Deliverable
from everysize.model.design import Design
from everysize.model.formats import FORMATS
from everysize.model.layout import Layout
from everysize.model.output import Failure, Output
from everysize.model.placement import Placement
from everysize.outputs import Outputs, Request
from everysize.read.ad_file import AD_SUFFIXES, AdSource, load_ad, named_files
from everysize.read.master_keys import scopes
from everysize.read.overrides import MAIN, Document
from everysize.read.placements import Catalogue, Sizes
from everysize.suffixes import approvals_folder
from everysize.workers import pool
from everysize.write.encode import format_name
from everysize.write.recipe import RESPONSIVE, Recipe, readable_contents


def render(
    ad: AdSource,
    sizes: Sizes | None = None,
    method: str = "adaptive",
    map: str | None = None,
    *,
    format: str | None = None,
    animate: bool | str | None = None,
    responsive: bool | None = None,
    variants: Iterable[str | None] | None = None,
    placements: str | PathLike[str] | None = None,
    model: str | PathLike[str] | None = None,
    ad_file: str | PathLike[str] | None = None,
) -> Outputs:
    """Lay an ad out in every size, for the ad itself and each of its variants.

    `ad` is the path of an ad file or a photo, a dict in the ad file's schema, or an `Ad`. `sizes`
    lists sizes, placements and packs; `placements` is a file of your own. `map` defaults to the
    method's. `animate` is True or a preset's name, and outranks the ad's own. In `variants`, None
    is the ad itself. `responsive` adds one HTML5 ad a variant that fits any slot. `ad_file` is
    where a dict or an `Ad` came from, so that its approved sizes hold.

    `sizes`, `format` and `responsive` default to the ad's [output], and `sizes` then to "google",
    or to the approved sizes if those are others.

    Bad input raises `InputError`; a size that cannot be made is listed in the result's `failed`.
    """
    format = format and format_name(format)
    if animate and format and not FORMATS[format].moves:
        moving = ", ".join(name for name, each in FORMATS.items() if each.moves)
        raise InputError(f"{format} cannot be animated. Choose a format from: {moving}.")
    loaded = load_ad(ad, None if animate is None else {"animate": animate})
    output = loaded.output or Deliverable()
    format = format or own_format(output, must_move=bool(animate))
    catalogue, ad_path = Catalogue(placements), ad_file_of(ad_file or ad)
    if ad_path and any(ad_path.parent.glob(f"*{approvals_folder(ad_path).suffix}")):
        from everysize.approval.strays import check_none_stray

        check_none_stray(loaded, ad_path)
    job = Job(loaded, method, map, model, ad_file=ad_path)
    job.run = catalogue.of_deliverable(output) if sizes is None else catalogue.select(sizes)
    if sizes is None and output.sizes is None and ad_path and approvals_folder(ad_path).is_dir():
        job.run = _with_approved_sizes(job.run, ad_path, catalogue)
    if variants is None:
        variants = job.designs.variants
    elif isinstance(variants, str):
        variants = [variants]
    is_main_free = MAIN not in job.designs.variants
    variant_names = list(dict.fromkeys(None if v == MAIN and is_main_free else v for v in variants))
    wanted = wanted_ads(job, catalogue, job.run, variant_names, limit_is_for="a render")
    model = fspath(model) if model else None
    # Read before the ads are made, so that a file which changes meanwhile outdates them.
    contents = readable_contents([*named_files(loaded), *filter(None, [model])])
    results = run(job, wanted, format)
    bundles = {}
    if output.responsive if responsive is None else responsive:
        from everysize.responsive import responsive_ad

        for variant in variant_names:
            try:
                bundles[variant], unmade = responsive_ad(job, variant)
                results += unmade
            except SizeError as error:
                results.append(Failure(RESPONSIVE, variant, error.notice))
    how = (job.solvers.method, job.solvers.map)
    recipe = Recipe([_what_it_says(loaded)], how, model, contents)
    plain = msgspec.structs.replace(loaded, output=None)
    again = partial(
        render, plain, method=method, map=map, placements=placements, model=model, ad_file=ad_path
    )
    request = Request(recipe, catalogue, format, loaded.campaign or Campaign(), job.designs, again)
    outputs = Outputs(results, request, bundles, ad_path)
    if any(not job.designs.master(variant).click for variant in bundles):
        outputs.responsive_warnings.append(NO_CLICK)
    return outputs


def _with_approved_sizes(
    usual: Collection[Placement], ad_file: Path, catalogue: Catalogue
) -> Collection[Placement]:
    """For an ad that names no sizes. The usual ones are left out if none of them is approved."""
    from everysize.approval.store import Approvals

    approvals, approved = Approvals(ad_file), []
    for variant in (None, *approvals.variant_names()):
        for name in approvals.placement_names(variant):
            with suppress(InputError):  # it is from a file of placements that this run lacks
                approved += catalogue.select([name])
    if approved and set(usual).isdisjoint(approved):
        usual = ()
    return list(dict.fromkeys((*usual, *approved)))


def own_format(output: Deliverable | None, must_move: bool = False) -> str | None:
    """The one that an ad file's [output] names, if it will do."""
    format = output and output.format and format_name(output.format)
    return format if format and (FORMATS[format].moves or not must_move) else None


def _what_it_says(ad: Ad) -> Document:
    """Without how it moves, so that stills and animations of one ad can share a folder."""
    document = msgspec.to_builtins(ad)
    for scope in list(scopes(document)):
        if messages := (scope.pop("animate", None) or {}).get("messages"):
            scope["animate"] = {"messages": messages}
    return document


def wanted_ads(
    job: Job,
    catalogue: Catalogue,
    placements: Collection[Placement],
    variants: Iterable[str | None],
    limit_is_for: str,
) -> list[tuple[Placement, str | None]]:
    """Each variant in each placement.

    Raises `InputError` if the ad has a fix for an unknown size, or if that is too many ads for
    `limit_is_for`, which is "a render" or "a row".
    """
    for key in job.designs.fix_keys:
        catalogue.check_fix_key(key)
    wanted = [(placement, variant) for variant in variants for placement in placements]
    if len(wanted) > limits.OUTPUTS:
        raise InputError(
            f"that is {len(wanted):,} ads; the limit is {limits.OUTPUTS:,} {limit_is_for}. "
            "Split it up."
        )
    return wanted


def ad_file_of(ad: AdSource) -> Path | None:
    """None for an ad that is a photo, a dict or an `Ad`."""
    if isinstance(ad, str | PathLike) and Path(ad).suffix.lower() in AD_SUFFIXES:
        return Path(ad).absolute()
    return None


def run(
    job: Job, wanted: list[tuple[Placement, str | None]], format: str | None = None
) -> list[Output | Failure]:
    """Layout is Python, so it stays on this thread; then the pool draws and encodes.

    Doing both at once is slower: the threads spend the gain handing the GIL back and forth. Only
    decoding, which is one long call, goes on beside layout.
    """

    def laid_out(placement: Placement, variant: str | None) -> Layout | Failure:
        try:
            layout = job.layout(placement, variant)
        except SizeError as error:
            return Failure(placement, variant, error.notice, job.as_approved(placement, variant))
        if (photo := layout.photo) and not photo.matte:
            job.assets.picture(photo.file).start_decoding(photo.source.width / photo.box.width)
        return layout

    def made(layout: Layout | Failure, where: tuple[Placement, str | None]) -> Output | Failure:
        if isinstance(layout, Failure):
            return layout
        try:
            return job.output(layout, *where, format or job.default_format(*where))
        except SizeError as error:
            return Failure(*where, error.notice)

    designs = [job.designs.placed(variant, placement) for placement, variant in wanted]
    for design in designs[:1]:
        with suppress(InputError):  # it comes up again below, in its turn
            _prepare(job, design)
    # The largest go first: they may need a finer decode, and no thread is left with one at the end.
    by_size = sorted(wanted, key=lambda where: -math.prod(where[0].pixels))
    layouts = {where: laid_out(*where) for where in by_size}
    outputs = {where: pool().submit(made, layouts[where], where) for where in by_size}
    return [outputs[where].result() for where in wanted]


def _prepare(job: Job, design: Design) -> None:
    """Shape the copy and draw the logo while the photo decodes, which needs no GIL.

    The photo has the longer way to go, so it keeps this thread, and is opened before the other
    thread can take the GIL from it.
    """
    if design.master or not design.photo.image:
        return
    job.assets.picture(design.photo.image)
    pool().submit(job.solvers.of, design)
    job.solvers.analysis(design)
