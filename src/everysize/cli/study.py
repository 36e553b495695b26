"""everysize study"""

import argparse
import json
from contextlib import closing
from pathlib import Path

from everysize.cli.options import add_listening_options
from everysize.errors import InputError, needs_extra


def configure(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(required=True, metavar="STEP")

    make = steps.add_parser("make", help="make each ad's posters by each method")
    make.set_defaults(step=_make)
    make.add_argument("ads", type=Path, nargs="+", metavar="AD", help="ad files, or photos")
    make.add_argument("--out", type=Path, required=True, metavar="DIR")
    make.add_argument(
        "--methods",
        default="adaptive,aar,center,saliency-sum,seam",
        metavar="LIST",
        help="each as METHOD or METHOD:MAP; thesis is its six (default: %(default)s)",
    )
    make.add_argument(
        "--sizes",
        default="thesis",
        metavar="LIST",
        help="sizes, placements and packs, or thesis for its six ranges (default)",
    )
    make.add_argument("--headline", metavar="TEXT", help="for every ad; gives photos their copy")
    make.add_argument("--seed", type=int, default=0, help="for the sizes drawn from the ranges")

    serve = steps.add_parser("serve", help="collect votes")
    serve.set_defaults(step=_serve)
    serve.add_argument("folder", type=Path, metavar="DIR")
    serve.add_argument("--pairs", type=int, default=50, help="to ask of each person (default: 50)")
    add_listening_options(serve)

    report = steps.add_parser("report", help="print the results so far")
    report.set_defaults(step=_report)
    report.add_argument("folder", type=Path, metavar="DIR")
    report.add_argument("--json", action="store_true", help="every count and interval, as JSON")


def run(args: argparse.Namespace) -> int:
    return args.step(args)


def _make(args: argparse.Namespace) -> int:
    from everysize.study.make import make

    copy = {"headline": args.headline} if args.headline else {}
    count, left_out = make(args.out, args.ads, copy, args.methods, args.sizes, args.seed)
    if not count:
        raise InputError(f"no size could be made by every method. {left_out[0]}")
    for reason in left_out:
        print(f"Left out, {reason}")
    print(f"Made {count} posters. Collect votes with: everysize study serve {args.out}")
    return int(bool(left_out))


def _serve(args: argparse.Namespace) -> int:
    with needs_extra("serve"):
        from everysize.service import listen
        from everysize.study.app import application
    from everysize.study.store import Study

    if args.pairs < 1:
        raise InputError("--pairs must be 1 or more.")
    with closing(Study(args.folder)) as study:
        bound = listen.listener(args.host, args.port)
        is_shared = listen.is_shared(bound, args.allow_host)
        link = listen.address(bound) + f"#{study.invitation}" * is_shared
        print(f"Collecting votes until Ctrl-C. Participants go to {link}", flush=True)
        listen.serve(
            application(study, args.pairs, (args.host, *args.allow_host), is_shared), bound
        )
    return 0


def _report(args: argparse.Namespace) -> int:
    from everysize.study.report import as_data, as_text, results
    from everysize.study.store import Study

    with closing(Study(args.folder)) as study:
        found = results(study)
    print(json.dumps({"version": 1, **as_data(found)}, indent=2) if args.json else as_text(found))
    return 0
