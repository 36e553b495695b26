"""What is remembered of one finished size. A render keeps one for each, for `approve` to take."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from everysize import limits
from everysize.export.saved import SavedScene, saved_scene
from everysize.export.saved.sources import ListedSources
from everysize.model.design import Design, TextElement
from everysize.model.output import Output
from everysize.model.placement import Placement
from everysize.read.ad_file import AdReader
from everysize.read.design import Designs
from everysize.read.files import read_bytes
from everysize.read.looks import look_file
from everysize.read.overrides import Document, element_tables
from everysize.write.recipe import content_digest
from everysize.write.records import key_of

Digest = Callable[[str], str]  # from a file's path to the SHA-256 of its content

_NO_PART_OF_LAYOUT = ("animate", "click", "lang")
_OF_THE_LOOK = ("text", "type_scale", "spacing")  # that new words are set by


class Words(Struct, omit_defaults=True, forbid_unknown_fields=True):
    text: str
    wording: Annotated[int, Meta(ge=0)] = 0  # 0 is the full one, and 1 the first shorter one


class Snapshot(Struct, kw_only=True, forbid_unknown_fields=True):
    placement: str
    variant: str | None
    ad: Document  # as `fingerprint` gives it
    look: Document | None  # as an ad file's [look], so that a later release sets words alike
    ids: tuple[str, ...]  # as `ids_of` gives them, whether this size shows them or not
    words: dict[str, Words]  # of the copy that shows, by id
    dropped: tuple[str, ...]
    warnings: tuple[tuple[str, str], ...]  # each one's code and element
    saved: SavedScene

    def __post_init__(self) -> None:
        """What is relied on in its plain tables. On decoding, msgspec reports the error."""
        if self.look and not isinstance(self.look.get("name"), str):
            raise ValueError("its look has no name")
        if not isinstance(self.ad.get("elements", {}), dict) or not all(
            isinstance(table, dict) for _, table in element_tables(self.ad)
        ):
            raise ValueError("one of its ad's elements is not a table")


def snapshot_of(
    output: Output, designs: Designs, digest: Digest, sources: ListedSources
) -> Snapshot:
    placement, variant, layout = output.placement, output.variant, output.layout
    design = designs.placed(variant, placement)
    shown = {element.id: element.text for element in layout.elements}
    words = {
        id: _shown_words(own, shown[id]) for id, own in wordings_of(design).items() if id in shown
    }
    look = None
    if layout.look:
        look = _look_table(layout.look, design.look.changes)
    warnings = [(notice.code, notice.element) for notice in layout.warnings]
    if layout.approved:
        look, warnings = layout.approved.look, [*layout.approved.warnings, *warnings]
    return Snapshot(
        placement=placement.name,
        variant=variant,
        ad=fingerprint(designs, variant, placement, digest),
        look=look,
        ids=tuple(sorted(ids_of(design))),
        words=words,
        dropped=layout.dropped,
        warnings=tuple(warnings),
        saved=saved_scene(msgspec.structs.replace(layout.scene, timeline=None), sources),
    )


def file_digest(path: str, known: Mapping[str, str] | None = None) -> str:
    """Its SHA-256, which may be `known`. An SVG's is the same whichever line ends git gave it."""
    if not path.lower().endswith(".svg"):
        return (known or {}).get(path) or content_digest(path)
    return sha256(read_bytes(path, "image", limits.IMAGE_BYTES).replace(b"\r\n", b"\n")).hexdigest()


def fingerprint(
    designs: Designs, variant: str | None, placement: Placement, digest: Digest
) -> Document:
    """The ad file's keys for one size, with each file as its digest, in JSON's plain values."""
    document = designs.document(variant, placement)
    document = {key: value for key, value in document.items() if key not in _NO_PART_OF_LAYOUT}
    if master := designs.master_table(placement):
        document["masters"] = {"nearest": master}
    document = AdReader(lambda _, path: digest(path)).document(document, Path(), "the ad")
    if master:
        document["masters"] = key_of(document["masters"], list(master["layers"]))
    return msgspec.json.decode(msgspec.json.encode(document))


def ids_of(design: Design) -> set[str]:
    """Of all its elements, or its master's layers, that are not hidden."""
    if design.master:
        return {part.id for part in design.master.parts if not part.is_hidden}
    return {element.id for element in design.elements}


def wordings_of(design: Design) -> dict[str, list[str]]:
    """Of all the copy that it may show, by id: the full wording first."""
    if design.master is None:
        return {text.id: _wordings(text) for text in design.texts}
    return {
        part.id: _wordings(part.element)
        if isinstance(part.element, TextElement)
        else [part.lettering.reads]
        for part in design.master.parts
        if part.lettering and not part.is_hidden
    }


@lru_cache
def _look_table(name: str, changes: bytes) -> Document:
    file = msgspec.to_builtins(look_file(name, changes))
    return {"name": name} | {key: _without_none(file[key]) for key in _OF_THE_LOOK}


def _without_none(value: Any) -> Any:
    if not isinstance(value, dict):
        return list(value) if isinstance(value, tuple) else value
    return {key: _without_none(each) for key, each in value.items() if each is not None}


def _wordings(text: TextElement) -> list[str]:
    return ["".join(span.text for span in wording) for wording in text.wordings]


def _shown_words(wordings: list[str], shown: str) -> Words:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    matches = (number for number, each in enumerate(wordings) if letters(each) == letters(shown))
    number = next(matches, 0)
    return Words(wordings[number], number)
