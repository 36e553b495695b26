"""What a tag such as "de-CH" or "zh_Hant" says."""

import re
from typing import NamedTuple

from everysize.read.unicode_tables import tables

_TAG = re.compile(r"(?i)([^-_.@]*)(?:[-_]([a-z]{4})(?![a-z]))?(?:[-_]([a-z]{2}|\d{3})(?![a-z]))?")


class Subtags(NamedTuple):
    language: str
    script: str
    region: str


def subtags(tag: str) -> Subtags:
    """Each is empty if the tag lacks it."""
    found = _TAG.match(tag)
    assert found
    language, script, region = found.groups("")
    return Subtags(language.lower(), script.title(), region.upper())


def is_leftward(tag: str) -> bool:
    """Whether it is written from right to left."""
    language, script, region = subtags(tag)
    if script:
        return script in tables().leftward_scripts
    known = tables().reads_leftward
    return known.get(f"{language}_{region}", known.get(language, False))


def english_name(tag: str) -> str:
    """As "German (Switzerland)"."""
    language, *more = (tables().english_names.get(code, code) for code in subtags(tag))
    details = ", ".join(filter(None, more))
    return f"{language} ({details})" if details else language
