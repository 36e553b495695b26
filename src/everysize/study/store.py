"""A study is one SQLite file: its posters, who was shown what, and their votes."""

import secrets
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from everysize.errors import InputError
from everysize.study import limits

FILE = "study.sqlite"
FORMAT_VERSION = 1  # SQLite's user_version
_APPLICATION_ID = int.from_bytes(b"evsz")


class Poster(NamedTuple):
    ad: str
    size: str
    method: str
    width: int
    height: int
    format: str
    data: bytes


class Trial(NamedTuple):
    key: str  # random: it says nothing of the methods
    width: int
    height: int


class Vote(NamedTuple):
    participant: int
    ad: str
    size: str
    winner: str
    loser: str
    side: str


def create(folder: Path, posters: Iterable[Poster]) -> int:
    """Writes the study whole or not at all, and gives the number of its posters."""
    if (folder / FILE).exists():
        raise InputError(
            f"{folder} holds a study, whose votes would be lost. Choose another --out."
        )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".") as scratch:
            with closing(sqlite3.connect(Path(scratch, FILE))) as database, database:
                count = _fill(database, posters)
            if count:
                Path(scratch, FILE).replace(folder / FILE)
    except (OSError, sqlite3.OperationalError) as error:
        reason = getattr(error, "strerror", error)
        raise InputError(
            f"cannot write a study in {folder}: {reason}. Try another place."
        ) from None
    return count


def _fill(database: sqlite3.Connection, posters: Iterable[Poster]) -> int:
    database.executescript(
        f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION};"
        + Path(__file__).with_name("schema.sql").read_text("utf-8")
    )
    database.execute("INSERT INTO study VALUES (?)", [_key()])
    count = 0
    for count, poster in enumerate(posters, 1):
        database.execute("INSERT INTO posters VALUES (?, ?, ?, ?, ?, ?, ?)", (count, *poster[:-1]))
        database.execute("INSERT INTO images VALUES (?, ?)", (count, poster.data))
    database.execute(
        "INSERT INTO pairs (one, other) SELECT a.id, b.id "
        "FROM posters AS a JOIN posters AS b USING (ad, size) WHERE a.id < b.id"
    )
    return count


def _key() -> str:
    return secrets.token_urlsafe(16)


class Study:
    """For one thread. Every change is on the disk before its method returns."""

    def __init__(self, folder: Path) -> None:
        path = folder if folder.is_file() else folder / FILE
        if not path.is_file():
            raise InputError(f"{folder} holds no study. Make one with: everysize study make")
        try:
            self._database = sqlite3.connect(path)
            if self._value("PRAGMA application_id") != _APPLICATION_ID:
                raise sqlite3.DatabaseError("another program wrote it")
            if (version := self._value("PRAGMA user_version")) != FORMAT_VERSION:
                raise InputError(
                    f"{path} is in study format {version}, and this everysize reads format "
                    f"{FORMAT_VERSION}. Use the version that made it."
                )
            self.invitation: str = self._database.execute("SELECT * FROM study").fetchone()[0]
            self.pairs = self._value("SELECT count(*) FROM pairs")
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path} is not a study: {error}. Check the path.") from None

    def close(self) -> None:
        self._database.close()

    def join(self) -> str | None:
        """A new participant's key; None if the study is full."""
        if self._value("SELECT count(*) FROM participants") >= limits.PARTICIPANTS:
            return None
        key = _key()
        with self._database:
            self._database.execute("INSERT INTO participants (key) VALUES (?)", [key])
        return key

    def participant(self, key: str) -> int:
        """The participant's number; 0 for a key that is no one's."""
        return self._value("SELECT id FROM participants WHERE key = ?", key)

    def voted(self, participant: int) -> int:
        return self._value("SELECT count(choice) FROM trials WHERE participant = ?", participant)

    def trial(self, participant: int) -> Trial | None:
        """The pair that awaits this participant's vote, so that reloading skips none."""
        if not self._waiting(participant):
            self._deal(participant)
        return self._waiting(participant)

    def image(self, trial: str, side: str) -> tuple[bytes, str] | None:
        """Its bytes and format."""
        return self._database.execute(
            "SELECT data, format FROM trials "
            "JOIN posters ON id = iif(? = 'left', on_left, on_right) JOIN images ON poster = id "
            "WHERE key = ?",
            (side, trial),
        ).fetchone()

    def vote(self, participant: int, trial: str, side: str) -> bool:
        """Whether this is the choice that is kept. A trial keeps only its first vote."""
        with self._database:
            self._database.execute(
                "UPDATE trials SET choice = ?, voted_at = datetime('now') "
                "WHERE key = ? AND participant = ? AND choice IS NULL",
                (side, trial, participant),
            )
        kept = "SELECT count(*) FROM trials WHERE choice = ? AND key = ? AND participant = ?"
        return bool(self._value(kept, side, trial, participant))

    def votes(self) -> list[Vote]:
        rows = self._database.execute(f"SELECT {', '.join(Vote._fields)} FROM votes")
        return [Vote(*row) for row in rows]

    def methods_and_sizes(self) -> tuple[list[str], list[str]]:
        rows = self._database.execute("SELECT method, size FROM posters ORDER BY id").fetchall()
        methods, sizes = (list(dict.fromkeys(column)) for column in zip(*rows, strict=True))
        return methods, sizes

    def _waiting(self, participant: int) -> Trial | None:
        row = self._database.execute(
            "SELECT key, width, height FROM trials JOIN posters ON id = on_left "
            "WHERE participant = ? AND choice IS NULL",
            [participant],
        ).fetchone()
        return row and Trial(*row)

    def _deal(self, participant: int) -> None:
        """One of the least shown pairs that are new to them, so that votes spread evenly."""
        row = self._database.execute(
            "SELECT id, one, other FROM pairs "
            "WHERE id NOT IN (SELECT pair FROM trials WHERE participant = ?) "
            "ORDER BY shown, random() LIMIT 1",
            [participant],
        ).fetchone()
        if row:
            pair, *posters = row
            secrets.SystemRandom().shuffle(posters)
            with self._database:
                self._database.execute("UPDATE pairs SET shown = shown + 1 WHERE id = ?", [pair])
                self._database.execute(
                    "INSERT INTO trials VALUES (?, ?, ?, ?, ?, NULL, NULL)",
                    (_key(), participant, pair, *posters),
                )

    def _value(self, query: str, *parameters: str | int) -> int:
        row = self._database.execute(query, parameters).fetchone()
        return row[0] if row else 0
