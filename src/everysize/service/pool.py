"""A worker process for each core, as layout holds the GIL; and a queue that cannot grow."""

import asyncio
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from everysize.service import limits
from everysize.service.problems import busy

T = TypeVar("T")
LENGTH_BYTES = 8


def framed(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(LENGTH_BYTES) + data


class Gate:
    """Lets in so many requests at once, and turns the rest away."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self.inside = capacity, 0

    @contextmanager
    def entered(self) -> Iterator[None]:
        if self.inside >= self._capacity:
            raise busy()
        self.inside += 1
        try:
            yield
        finally:
            self.inside -= 1


class Worker:
    """One process, started again whenever it has gone. Unlike a thread, it can be stopped."""

    def __init__(self) -> None:
        self.process: asyncio.subprocess.Process | None = None

    async def call(self, task: tuple[Any, ...], seconds: float) -> Any:
        is_spent = True
        try:
            async with asyncio.timeout(seconds):
                result, is_spent = await self._exchange(task)
        except TimeoutError:
            raise HTTPException(504, f"this took over {seconds} seconds. Ask for less.") from None
        finally:
            if is_spent:
                await self.stop()
        if isinstance(result, Exception):
            raise result
        return result

    async def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _exchange(self, task: tuple[Any, ...]) -> tuple[Any, bool]:
        if not self.process or self.process.returncode is not None:
            command = sys.executable, "-P", "-m", f"{__package__}.worker"
            pipe = asyncio.subprocess.PIPE
            self.process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, limit=2**20
            )
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(framed(task))
        length = int.from_bytes(await self.process.stdout.readexactly(LENGTH_BYTES))
        return pickle.loads(await self.process.stdout.readexactly(length))


class Pool:
    def __init__(self, size: int) -> None:
        self.workers = [Worker() for _ in range(size)]
        self.gate = Gate(size * limits.REQUESTS_PER_WORKER)
        self._idle, self._turns = list(self.workers), asyncio.Semaphore(size)

    async def run(
        self, function: Callable[..., T], *arguments: object, seconds: float = limits.TASK_SECONDS
    ) -> T:
        try:
            async with asyncio.timeout(limits.WAIT_SECONDS):
                await self._turns.acquire()
        except TimeoutError:
            raise busy() from None
        worker = self._idle.pop()  # the last to finish has the warmest caches
        try:
            return await worker.call((function, *arguments), seconds)
        finally:
            self._idle.append(worker)
            self._turns.release()

    async def stop(self) -> None:
        await asyncio.gather(*(worker.stop() for worker in self.workers))
