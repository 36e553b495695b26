"""Results from the cache, or else from a worker."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from cachetools import LRUCache

from everysize.service import limits
from everysize.service.pool import Pool
from everysize.service.store import Version
from everysize.service.tasks.jobs import File, Method, Slot
from everysize.service.tasks.previews import preview
from everysize.service.tasks.rendering import Pack, pack

Call = tuple[Hashable, ...]

_LARGEST_KEPT = limits.RESULT_CACHE_BYTES // 8


class Renderer:
    """A call's arguments hold the ad's `Version`, so an edit leaves nothing stale to be found."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._making: dict[Call, asyncio.Future[File]] = {}
        self.cache: LRUCache[Call, tuple[File, int]] = LRUCache(
            limits.RESULT_CACHE_BYTES, lambda entry: entry[1]
        )
        self.lookups = Counter(hit=0, miss=0)
        self._last_pack: dict[str, Pack] = {}

    async def file(self, task: Callable[..., File], slot: Slot, *options: Hashable) -> File:
        """Requests for the same result wait for one computation of it."""
        call = task, slot, *options
        self.lookups["hit" if call in self.cache or call in self._making else "miss"] += 1
        if call in self.cache:
            return self.cache[call][0]
        with self._pool.gate.entered():
            if call not in self._making:
                self._making[call] = asyncio.create_task(self._make(task, slot, *options))
            return await asyncio.shield(self._making[call])

    async def previews(self, slots: list[Slot]) -> Iterable[File]:
        """On every worker, but never more at once, so that other requests get their turns."""
        waiting, made = sorted(slots, key=lambda slot: slot.placement.safe_zone().area), {}

        async def lane() -> None:
            try:
                while waiting:
                    slot = waiting.pop()
                    made[slot] = await self.file(preview, slot)
            finally:
                waiting.clear()  # after an error, the other lanes stop too

        await asyncio.gather(*(lane() for _ in self._pool.workers))
        return [made[slot] for slot in slots]

    async def pack(
        self, version: Version, method: Method, options: dict[str, Any], is_for_editor: bool
    ) -> Pack:
        """The last is kept, since the editor asks what it lacks and then downloads it."""
        key = repr((version.key, options, is_for_editor))
        if made := self._last_pack.get(key):
            return made
        with self._pool.gate.entered():
            made = await self._pool.run(
                pack, version, method, options, is_for_editor, seconds=limits.PACK_SECONDS
            )
        self._last_pack = {key: made} if len(made.file.data) <= limits.PACK_CACHE_BYTES else {}
        return made

    async def _make(self, task: Callable[..., File], slot: Slot, *options: Hashable) -> File:
        call = task, slot, *options
        try:
            file = await self._pool.run(task, slot, *options)
        finally:
            del self._making[call]
        weight = len(file.data) + len(slot.version.ad) + 1000  # the key is kept too
        if weight <= _LARGEST_KEPT:
            self.cache[call] = file, weight
        return file
