"""Where the work is done: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import Protocol

from everysize.errors import InputError
from everysize.feed.tasks import Luggage, Outcome, Settings, Task

_STOPS_WORKERS = Outcome(
    problem="a worker died on it. Its photo may need more memory than there is."
)
_MOST_DEATHS_RUNNING = 8


class Runner(Protocol):
    lost: type[Exception]  # what a batch's future raises when its worker has died

    def width(self) -> int:
        """How many batches it works on at once."""

    def submit(self, batch: list[Task]) -> Future[list[Outcome]]: ...

    def close(self) -> None: ...


def outcomes(runner: Runner, batches: Iterable[list[Task]]) -> Iterator[tuple[Task, Outcome]]:
    """Only a few batches exist at a time. Rows whose worker died are tried again, each alone."""
    suspects: list[Task] = []
    for batch, future in _finished(runner, iter(batches)):
        try:
            yield from zip(batch, future.result(), strict=True)
        except runner.lost:
            suspects += batch
    deaths = 0
    for task in suspects:
        try:
            (outcome,), deaths = runner.submit([task]).result(), 0
        except runner.lost:
            outcome, deaths = _STOPS_WORKERS, deaths + 1
        if deaths == _MOST_DEATHS_RUNNING:
            raise InputError("the workers keep dying. Try fewer --workers, or more memory.")
        yield task, outcome


def _finished(
    runner: Runner, batches: Iterator[list[Task]]
) -> Iterator[tuple[list[Task], Future[list[Outcome]]]]:
    running: dict[Future[list[Outcome]], list[Task]] = {}
    while True:
        while len(running) < 2 * runner.width() and (batch := next(batches, None)):
            running[runner.submit(batch)] = batch
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            yield running.pop(future), future


def do(settings: Settings, tasks: list[Task], *luggage: Luggage) -> list[Outcome]:
    from everysize.feed.work import work  # only workers load the libraries that draw

    return work(settings, tasks, *luggage)


class Processes:
    """Layout holds the interpreter's lock, so each core has a process. None starts until needed."""

    lost: type[Exception] = BrokenProcessPool

    def __init__(self, settings: Settings, count: int) -> None:
        self._settings, self._count = settings, count
        self._pool: ProcessPoolExecutor | None = None

    def width(self) -> int:
        return self._count

    def submit(self, batch: list[Task]) -> Future[list[Outcome]]:
        self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _follow_parent
        )
        try:
            return self._pool.submit(do, self._settings, batch)
        except BrokenProcessPool:
            self.close()
            return self.submit(batch)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool = None


def _follow_parent() -> None:
    """A worker ends with the run, even one that was killed, and leaves Ctrl-C to it."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
