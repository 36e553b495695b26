"""everysize resize"""

import argparse

from everysize.cli import render
from everysize.cli.options import add_master_options


def configure(parser: argparse.ArgumentParser) -> None:
    add_master_options(parser)
    render.add_options(parser)


def run(args: argparse.Namespace) -> int:
    return render.resize(args, args.masters, args.artboard)
