"""What a worker process does around each of the server's calls."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import psutil

from everysize.errors import InputError, SizeError
from everysize.service import limits
from everysize.service.tasks.jobs import forget_oldest

_process = cache(psutil.Process)


class Answer(NamedTuple):
    result: Any
    error: InputError | SizeError | None
    resident_bytes: int  # the worker's, afterwards


def answer(function: Callable[..., Any], *arguments: object) -> Answer:
    result, error = None, None
    try:
        result = function(*arguments)
    except (InputError, SizeError) as raised:
        error = type(raised)(*raised.args)  # without its traceback, which holds on to pixels
    resident_bytes = _process().memory_info().rss
    if resident_bytes > limits.WORKER_CACHE_BYTES:
        forget_oldest()
        resident_bytes = _process().memory_info().rss
    return Answer(result, error, resident_bytes)
