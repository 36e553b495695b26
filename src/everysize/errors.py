"""The errors that users see, each one sentence or two: what, where and what to try."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from everysize.model.advice import Notice


class InputError(ValueError):
    """The input is wrong, and nothing can be made from it."""


class SizeError(Exception):
    """One size cannot be made. The others can."""

    def __init__(self, notice: "Notice") -> None:
        super().__init__(notice)
        self.notice = notice

    def __str__(self) -> str:
        return self.notice.message


def unknown(
    kind: str, name: str, known: Iterable[str], where: str = "", nearest: str = ""
) -> InputError:
    """The error for a name that is not among `known`, suggesting the nearest that is."""
    from difflib import get_close_matches

    names = list(known)
    nearest = nearest or next(iter(get_close_matches(name.lower(), names, n=1)), "")
    hint = f"Did you mean {nearest!r}?" if nearest else f"Choose from: {', '.join(names)}."
    return InputError(f"unknown {kind} {name!r}{where and ' in ' + where}. {hint}")


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap imports that the base install leaves out."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f"this needs {error.name}, which is not installed. "
            f'In everysize\'s folder, run: pip install ".[{extra}]"'
        ) from None
