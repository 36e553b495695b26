"""everysize render"""

import argparse
from importlib import import_module
from pathlib import Path

from everysize.cli.options import ad_overrides, add_ad_options, add_render_options
from everysize.methods import METHODS
from everysize.start_up import importing_modules
from everysize.suffixes import FLAT_SUFFIXES, LAYERED_SUFFIXES


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ad", type=Path, help="an ad file (.toml or .json), a photo, or a master")
    add_options(parser)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("out"), metavar="DIR", help="default: out")
    add_render_options(parser)
    add_ad_options(parser)
    motion = parser.add_argument_group("animation")
    motion.add_argument("--animate", action="store_true", help="as html5, gif or mp4")
    motion.add_argument(
        "--motion", metavar="PRESET", help="animate it with rise, fade, slide or pop"
    )
    hand_over = parser.add_argument_group("hand-over")
    hand_over.add_argument(
        "--variant",
        action="append",
        metavar="NAME",
        help="only this variant, or `main` for the ad itself; may be repeated",
    )
    hand_over.add_argument(
        "--names",
        default="{variant}/{placement}",
        metavar="PATTERN",
        help="file names, from {variant} {lang} {placement} {pack} {name} {size} {width} {height}",
    )
    hand_over.add_argument(
        "--responsive", action="store_true", help="also one HTML5 ad for any slot"
    )
    hand_over.add_argument("--zip", action="store_true", help="also a zip for each network")
    hand_over.add_argument("--proof", action="store_true", help="also proof.html, for the client")
    hand_over.add_argument("--strict", action="store_true", help="exit with 1 on any warning")


def run(args: argparse.Namespace) -> int:
    if args.ad.suffix.lower() in LAYERED_SUFFIXES:
        return resize(args, [args.ad])
    with importing_modules():
        if (args.map or METHODS.get(args.method)) == "learned":
            from everysize.maps.learned import start_loading

            start_loading()
        import_module("everysize.pipeline")
    return _render(args, args.ad)


def resize(args: argparse.Namespace, masters: list[Path], artboard: str | None = None) -> int:
    with importing_modules():
        if any(path.suffix.lower() in FLAT_SUFFIXES for path in masters):
            for name in ("words", "learned"):
                import_module(f"everysize.maps.{name}").start_loading()
        from everysize.masters.api import importing

        import_module("everysize.pipeline")
    with importing(masters, args.out, artboard, args.sizes) as done:
        return _render(args, done.path, done.report)


def _render(args: argparse.Namespace, ad: Path, report: str = "") -> int:
    from everysize.cli.leftovers import some, staying_lines
    from everysize.cli.summary import summary
    from everysize.pipeline import render
    from everysize.read.ad_file import load_ad

    outputs = render(
        load_ad(ad, ad_overrides(args)),
        args.sizes,
        args.method,
        args.map,
        format=args.format,
        animate=args.motion or args.animate or None,
        responsive=args.responsive or None,
        variants=args.variant,
        placements=args.placements,
        model=args.model,
        ad_file=ad,
    )
    changes = outputs.save(args.out, names=args.names, zips=args.zip, proof=args.proof or None)
    if report:
        print(report)
    print(summary(outputs, changes, args.out))
    if changes.redrawn:
        print(f"Also brought up to date, from version 0.1.0: {some(changes.redrawn)}.")
    for line in staying_lines(changes.edited, changes.unchecked, changes.others):
        print(line)
    has_warnings = (
        changes.edited or outputs.responsive_warnings or any(output.warnings for output in outputs)
    )
    return 1 if outputs.failed or (args.strict and has_warnings) else 0
