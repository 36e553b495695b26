"""everysize completion"""

import argparse

from everysize.cli import COMMANDS, build_parser


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(args: argparse.Namespace) -> int:
    import shtab

    print(shtab.complete(build_parser(COMMANDS), args.shell))
    return 0
