"""The command line. Each command is a module with `configure(parser)` and `run(args)`.

A command imports what it needs inside `run`, so that `--help` and the other commands stay quick.
"""

import argparse
import io
import os
import signal
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module

from everysize import __version__
from everysize.errors import InputError

COMMANDS = {
    "render": "lay an ad out in every size",
    "sizes": "list the packs and placements",
    "map": "show what matters in a photo",
    "carve": "resize a photo by seam carving",
    "evaluate": "measure maps or carving on a set of photos",
    "import": "turn a Photoshop file into an ad file",
    "feed": "render an ad for each row of a product feed",
    "serve": "run the editor and the HTTP service",
    "study": "run a blind preference study",
    "schema": "print the ad file's JSON Schema, for editors",
    "completion": "print a shell's completion script",
}


def build_parser(configured: Iterable[str]) -> argparse.ArgumentParser:
    """Only the `configured` commands get their options, and so only they are imported."""
    parser = argparse.ArgumentParser(prog="everysize", description="One ad in, every size out.")
    parser.add_argument("--version", action="version", version=f"everysize {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        if name in configured:
            module = import_module(f"{__name__}.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and slow start-up
    args = build_parser(arguments[:1]).parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # not every terminal shows every script
    try:
        return args.run(args)
    except InputError as error:
        print(f"everysize: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # whatever was reading, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second one ends it at once
        print("everysize: stopped.", file=sys.stderr)
        return 130
