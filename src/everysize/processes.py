"""Worker processes, for feeds and the service. Layout holds the GIL, so threads will not do."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import TypeVar

import loky

from everysize.workers import mark_as_worker_process

T = TypeVar("T")

_MOST_ON_WINDOWS = 61
_FEEDER_SECONDS = 1


class ProcessPool:
    """Starts when it is first given work, and again after `stop` or a worker's death.

    When a worker dies, every unfinished future raises `BrokenProcessPool`.
    """

    def __init__(self, size: int) -> None:
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._executor: loky.ProcessPoolExecutor | None = None

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        if self._executor:
            try:
                return self._executor.submit(function, *arguments)
            except BrokenProcessPool:
                self.stop()
        self._executor = _new_executor(self.size)
        return self._executor.submit(function, *arguments)

    def stop(self, wait: bool = True) -> None:
        """Kills the workers, whatever they are doing."""
        executor, self._executor = self._executor, None
        if executor is None:
            return
        # loky does not wait for the thread that feeds its queue. If the program ends while that
        # frees its semaphores, Python warns the user of a leak.
        feeder = getattr(executor._call_queue, "_thread", None)
        executor.shutdown(wait=wait, kill_workers=True)
        if feeder and wait:
            feeder.join(_FEEDER_SECONDS)


def _new_executor(size: int) -> loky.ProcessPoolExecutor:
    # Workers inherit these two.
    # loky would take the photos that a worker keeps for a leak, and restart it at 300 MB.
    os.environ["LOKY_MAX_MEMORY_LEAK_SIZE"] = str(sys.maxsize)
    # A Python file in the current folder must not pass for a module while a worker starts.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    return loky.ProcessPoolExecutor(size, context=context, initializer=_follow_parent)


def _follow_parent() -> None:
    """A worker ends with its parent, even one that was killed, and leaves Ctrl-C to it."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    mark_as_worker_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
