"""The process's one pool of threads. The libraries inside it are held to one thread each."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def cores() -> int:
    """The cores that this process may use, which in a container is fewer than the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@cache
def pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(cores(), thread_name_prefix="everysize")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.cache_clear)  # threads do not survive a fork


def both(first: Callable[[], T], second: Callable[[], T]) -> tuple[T, T]:
    """Side by side if a worker is free. Safe on a worker too: it never waits for the queue."""
    other = pool().submit(second)
    return first(), second() if other.cancel() else other.result()
