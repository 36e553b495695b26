"""What a layer was before a correction, kept in a small file beside its artwork, to go back to."""

from pathlib import Path, PurePosixPath
from typing import TypeVar

import msgspec

from everysize import limits
from everysize.errors import InputError
from everysize.masters.corrections.draft import Draft, Layers
from everysize.masters.pieces import File
from everysize.model.ad import MasterLayer
from everysize.model.master_lettering import Lettering
from everysize.read.ad_file import beside
from everysize.read.files import read_bytes
from everysize.write.manifest import digest

T = TypeVar("T")

_PREFIX, _SUFFIX = "group-", ".json"
_DIGEST_LENGTH = 10


class Record(msgspec.Struct):
    """What a group was made of."""

    box: tuple[float, float, float, float]  # the group's
    members: Layers
    lead: str  # the member whose id and settings the group took
    riders: dict[str, str]  # each other layer that lay on a member, and that member


def store_group(draft: Draft, master: str, record: Record, file: File) -> str:
    """The path of its artwork."""
    data = msgspec.json.encode(record)
    stem = _PREFIX + digest(data + file.data)[:_DIGEST_LENGTH]
    draft.store(master, stem + _SUFFIX, data)
    return draft.store(master, stem + file.suffix, file.data)


def record_of(draft: Draft, layer: MasterLayer) -> Record | None:
    """None if it is no group, has been moved, or any of its members' files is gone."""
    if not PurePosixPath(layer.image or "").name.startswith(_PREFIX):
        return None
    record = _decoded(beside(draft.folder, layer.image or "").with_suffix(_SUFFIX), Record)
    if record is None:
        return None
    files = [member.image for member in record.members.values() if member.image]
    is_intact = record.box == layer.box and all(beside(draft.folder, f).is_file() for f in files)
    return record if is_intact else None


def store_lettering(draft: Draft, layer: MasterLayer) -> None:
    """For copy that is to be a picture. Its pixels could not tell its font again."""
    if layer.lettering:
        draft.new_files.add(_lettering_file(layer), msgspec.json.encode(layer.lettering))


def former_lettering(draft: Draft, layer: MasterLayer) -> Lettering | None:
    return _decoded(beside(draft.folder, _lettering_file(layer)), Lettering)


def _lettering_file(layer: MasterLayer) -> str:
    """Lettering holds for one file in one box."""
    image = PurePosixPath((layer.image or "").replace("\\", "/"))
    key = digest(msgspec.json.encode([image.name, *map(float, layer.box)]))[:_DIGEST_LENGTH]
    return str(image.parent / f"lettering-{key}{_SUFFIX}")


def _decoded(path: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(read_bytes(path, "file", limits.DOCUMENT_BYTES), type=kind)
    except (InputError, msgspec.DecodeError):
        return None
