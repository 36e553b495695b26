"""The command line. Each command is a module with `configure(parser)` and `run(args)`.

A command imports what it needs inside `run`, so that `--help` and the other commands stay quick.
"""

import argparse
import errno
import io
import os
import signal
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import NoReturn

from everysize import __version__
from everysize.errors import InputError
from everysize.logins import without_logins

COMMANDS = {
    "resize": "make every size from a finished ad: PSD, SVG, PDF, AI, JPEG or PNG",
    "render": "lay an ad out in every size",
    "looks": "show an ad in every look, on one page",
    "approve": "keep the layouts of the ads in a folder, whatever words change",
    "sizes": "list the packs and placements",
    "map": "show what matters in a photo",
    "carve": "resize a photo by seam carving",
    "evaluate": "measure maps or carving on a set of photos",
    "import": "turn a designer's file into an ad file",
    "feed": "render an ad for each row of a product feed",
    "serve": "run the editor and the HTTP service",
    "study": "run a blind preference study",
    "schema": "print the ad file's JSON Schema, for editors",
    "completion": "print a shell's completion script",
}
# These leave nothing open or running, so they can skip Python's unloading of modules: 25 ms.
_EXITING_AT_ONCE = ("render", "resize", "carve")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(without_logins(message))  # it repeats what was typed


def build_parser(configured: Iterable[str]) -> argparse.ArgumentParser:
    """Only the `configured` commands get their options, and so only they are imported."""
    parser = _Parser(prog="everysize", description="One ad in, every size out.")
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


def run_and_exit() -> NoReturn:
    """The `everysize` program."""
    status = main()
    if sys.argv[1] in _EXITING_AT_ONCE:
        os._exit(status)
    sys.exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and slow start-up
    args = build_parser(arguments[:1]).parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Not every terminal shows every script, and bash refuses a script with Windows's line ends.
        sys.stdout.reconfigure(errors="backslashreplace", newline="\n")
    try:
        status = args.run(args)
        print(end="", flush=True)  # here, where a reader that has gone away is handled
        return status
    except InputError as error:
        print(f"everysize: {without_logins(str(error))}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # whatever was reading, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        print(
            f"everysize: cannot write {error.filename or 'a file'}: {error.strerror}. "
            "Make room on the disks of the output and of temporary files (TMPDIR).",
            file=sys.stderr,
        )
        return 2
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second one ends it at once
        print("everysize: stopped.", file=sys.stderr)
        return 130
