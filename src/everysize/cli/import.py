"""everysize import"""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a layered Photoshop file (.psd or .psb)")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="for ad.toml and its pictures"
    )
    parser.add_argument("--artboard", metavar="NAME", help="default: the largest that has text")


def run(args: argparse.Namespace) -> int:
    from everysize.psd.api import import_psd

    print(import_psd(args.file, args.out, args.artboard).report)
    return 0
