"""A worker process: takes pickled calls from the server, one at a time, until the server goes."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

import psutil

from everysize.errors import InputError, SizeError
from everysize.service import limits, tasks
from everysize.service.pool import LENGTH_BYTES, framed


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    calls, answers, me = sys.stdin.buffer, os.fdopen(os.dup(1), "wb"), psutil.Process()
    os.dup2(2, 1)  # what a library prints must not pass for an answer
    while length := int.from_bytes(calls.read(LENGTH_BYTES)):
        function, *arguments = pickle.loads(calls.read(length))
        try:
            result = function(*arguments)
        except (InputError, SizeError) as error:
            result = type(error)(str(error))  # without its traceback, which holds on to pixels
        except Exception:
            result = RuntimeError(traceback.format_exc())
        if me.memory_info().rss > limits.WORKER_CACHE_BYTES:
            tasks.forget_oldest()
        answers.write(framed((result, me.memory_info().rss > limits.WORKER_BYTES)))
        answers.flush()


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        main()
