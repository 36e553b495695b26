"""everysize import"""

import argparse
from pathlib import Path

from everysize.cli.options import add_master_options


def configure(parser: argparse.ArgumentParser) -> None:
    add_master_options(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for ad.toml and its artwork"
    )


def run(args: argparse.Namespace) -> int:
    from everysize.masters.api import import_masters

    print(import_masters(args.masters, args.out, args.artboard).report)
    return 0
