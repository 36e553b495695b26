"""What passes between the run and its workers."""

from typing import NamedTuple

from everysize.feed.naming import Wanted
from everysize.feed.state import Record
from everysize.read.overrides import Document


class Settings(NamedTuple):
    """The same for every row."""

    version: str  # everysize's
    wanted: list[Wanted]
    method: str
    map: str
    model: str | None
    uses_template: bool
    prunes: bool
    allowed_hosts: list[str]
    out: str


class Luggage(NamedTuple):
    """This machine's files, for workers on others."""

    files: dict[str, bytes]  # by path
    installed_fonts: list[list[str]] | None = None  # those of the files that text may fall back on


class Task(NamedTuple):
    number: int
    ad: Document
    stand_in: Document
    files: list[str]  # the addresses that these two name
    names: list[str]  # one for each ad that is wanted
    old: Record  # with no key for an ad whose file is missing
    new: Record  # with no ads yet


class Outcome(NamedTuple):
    made: int = 0
    problem: str = ""
    unwritten: tuple[Record, dict[str, bytes]] | None = None
