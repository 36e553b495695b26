"""Damaged and odd files, each of which must give ads or one clear message.

    python benchmarks/fuzz.py [KIND ...] [--cases 200] [--first 0] [--seeds FOLDER]

A case's number fixes its damage, so `--first N --cases 1` repeats it. Cases run in a child process
under caps on CPU time and memory. Any other error, a warning, a crash or a passed cap is a fault,
whose file is kept beside its traceback. It needs Linux.
"""

import argparse
import faulthandler
import math
import multiprocessing
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path
from random import Random

from fuzzing.kinds import KINDS
from fuzzing.seeds import own_seeds
from measure import heading, row

from everysize import InputError

MADE, REFUSED = "made", "refused"
MOST_CPU_SECONDS, MOST_WAITED_SECONDS = 20, 600
MOST_MEGABYTES, MOST_MAPPED_BYTES = 2000, 6 * 2**30


def outcome(kind, path):
    """`MADE`, `REFUSED` or the place of a fault; and what was said."""
    with warnings.catch_warnings(record=True) as caught:
        try:
            KINDS[kind].use(path)
            result = MADE, ""
        except InputError as error:
            result = REFUSED, str(error)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = next((f for f in frames[::-1] if "/everysize/" in f.filename), frames[-1])
            return (
                f"{type(error).__name__} at {last.filename}:{last.lineno}",
                traceback.format_exc(),
            )
    if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000 > MOST_MEGABYTES:
        return f"over {MOST_MEGABYTES} MB", result[1]
    for each in caught:
        return f"{each.category.__name__} at {each.filename}:{each.lineno}", str(each.message)
    return result


def serve(pipe, log):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MAPPED_BYTES, MOST_MAPPED_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with log.open("w") as file:
        faulthandler.enable(file)
        faulthandler.register(signal.SIGXCPU, file, chain=True)
        while True:
            case = pipe.recv()
            seconds = math.ceil(time.process_time()) + MOST_CPU_SECONDS
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, resource.RLIM_INFINITY))
            pipe.send(outcome(*case))


class Child:
    """It serves many cases, since starting costs more than most do."""

    def __init__(self, log):
        self.log, self.process = log, None

    def outcome(self, kind, path):
        if self.process is None:
            context = multiprocessing.get_context("spawn")
            self.pipe, theirs = context.Pipe()
            self.process = context.Process(target=serve, args=(theirs, self.log))
            self.process.start()
            theirs.close()
        self.pipe.send((kind, path))
        try:
            result = self.pipe.recv() if self.pipe.poll(MOST_WAITED_SECONDS) else ("a hang", "")
        except EOFError:
            self.process.join()
            result = f"ended with status {self.process.exitcode}", self.log.read_text()
        if not (result[0] in (MADE, REFUSED) or " at " in result[0]):
            self.stop()
        return result

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.join()
        self.process = None


def fuzz(kind, seeds, numbers, child, args):
    counts = Counter()
    for number in numbers:
        chance = Random(f"{kind} {number}")
        seed = chance.choice(seeds)
        whole = seed.read_bytes()
        damaged = KINDS[kind].damage(whole, seed.suffix, chance)
        seed.write_bytes(damaged)  # in place, among the files that it names or that name it
        result, said = child.outcome(kind, seed)
        seed.write_bytes(whole)
        counts[result] += 1
        if args.messages and result == REFUSED:
            print(f"{kind} {number}: {said}", file=sys.stderr)
        if result not in (MADE, REFUSED):
            args.keep.mkdir(parents=True, exist_ok=True)
            (args.keep / f"{kind}-{number}{seed.suffix}").write_bytes(damaged)
            (args.keep / f"{kind}-{number}.log").write_text(f"{seed}\n{result}\n{said}")
            print(f"FAULT {kind} {number}, from {seed.name}: {result}", file=sys.stderr)
    made, refused = counts.pop(MADE, 0), counts.pop(REFUSED, 0)
    row(kind, len(numbers), made, refused, counts.total())
    return counts.total()


def copied_seeds(kind, folder, scratch):
    paths = sorted(path for path in folder.rglob("*") if path.suffix in KINDS[kind].suffixes)
    copies = [scratch / f"{kind}-{number}-{path.name}" for number, path in enumerate(paths)]
    for path, copy in zip(paths, copies, strict=True):
        copy.write_bytes(path.read_bytes())
    return copies


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"of {', '.join(KINDS)}")
    parser.add_argument("--cases", type=int, default=200, help="of each kind")
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--seeds", type=Path, help="a folder of sound files, to start from instead")
    parser.add_argument("--keep", type=Path, default=Path("out/faults"), help="where faults go")
    parser.add_argument("--messages", action="store_true", help="show each refusal")
    args = parser.parse_args()
    numbers, faults = range(args.first, args.first + args.cases), 0
    heading("Damaged files", "Kind", "Cases", "Made", "Refused", "Faults")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        child, own = Child(scratch / "crash.log"), None if args.seeds else own_seeds(scratch)
        try:
            for kind in args.kinds or KINDS:
                if seeds := own[kind] if own else copied_seeds(kind, args.seeds, scratch):
                    faults += fuzz(kind, seeds, numbers, child, args)
        finally:
            child.stop()
    sys.exit(1 if faults else 0)


if __name__ == "__main__":
    main()
