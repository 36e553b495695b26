"""What a run leaves in the output folder for the next one: a record for each row."""

import re

import msgspec

from everysize.write.manifest import digest

FORMAT = 1  # of everything below FOLDER
FOLDER = ".everysize"
FORMAT_FILE = f"{FOLDER}/format"
RECORDS = f"{FOLDER}/rows"
_LEAVES_FOLDER = re.compile(r"(^|/)[./]|[\\:]")


class Made(msgspec.Struct, kw_only=True):
    """One ad, or why there is none."""

    placement: str
    variant: str | None
    file: str
    key: str  # of all that it is made from; empty while its file may be about to change
    failure: str = ""
    sha256: str = ""
    bytes: int = 0
    size: tuple[int, int] = (0, 0)  # the placement's
    warnings: list[str] = []
    cost: float = 0
    entry: msgspec.Raw = msgspec.Raw(b"null")  # for the manifest

    @property
    def slot(self) -> tuple[str, str | None]:
        return self.placement, self.variant


class Record(msgspec.Struct, kw_only=True):
    id: str
    content: str = ""  # a digest of the row's ad
    key: str = ""  # that, the run's options, and when each of its local files last changed
    ads: list[Made] = []


def key_of(*parts: object) -> str:
    return digest(msgspec.json.encode(parts, order="deterministic"))[:32]


def record_name(id: str) -> str:
    return f"{RECORDS}/{key_of(id)}.json"


def decoded(data: bytes | None) -> Record | None:
    """A damaged record is as good as none: its row is made again."""
    try:
        record = msgspec.json.decode(data or b"", type=Record)
    except (msgspec.DecodeError, UnicodeError):
        return None
    return None if any(_LEAVES_FOLDER.search(ad.file) for ad in record.ads) else record
