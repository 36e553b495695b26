"""The process's one pool of threads. The libraries inside it are held to one thread each."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
_is_worker_process = False


def cores() -> int:
    """The cores that this process may use, which in a container is fewer than the machine's."""
    count = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        count = len(os.sched_getaffinity(0))
    return min(count, _cpu_quota() or count)


def cores_for_one_task() -> int:
    """For a library's own threads. A worker process has one, as the other cores have their own."""
    return 1 if _is_worker_process else cores()


def mark_as_worker_process() -> None:
    global _is_worker_process
    _is_worker_process = True


def _cpu_quota() -> int | None:
    """In cores, rounded up, as set by `docker --cpus` or a Kubernetes limit.

    loky and Dask can tell too, but importing either would slow the start of every command.
    """
    version_2 = ["cpu.max"]
    version_1 = ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]
    for names in (version_2, version_1):
        try:
            quota, period = " ".join((_CGROUP / name).read_text() for name in names).split()
        except (OSError, ValueError):
            continue
        if quota.isdecimal():  # no limit is "max" or -1
            return math.ceil(int(quota) / int(period))
    return None


@cache
def pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(cores(), thread_name_prefix="everysize")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.cache_clear)  # threads do not survive a fork
