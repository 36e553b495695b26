"""Results remembered by key."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class _Entry:
    lock: Lock = field(default_factory=Lock)
    value: Any = None


class Memo:
    """Unlike `functools.cache`, threads that want the same result wait for one computation."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        entry = self._entries.setdefault(key, _Entry())
        with entry.lock:
            if entry.value is None:
                entry.value = compute()
        return entry.value
