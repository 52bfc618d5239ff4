"""What the benchmarks share: a sealed repository, a stopwatch and one way to print a figure."""

import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.sandbox import Sandbox, sealed_environment

# A child's peak memory starts at its parent's, so a small process stands between us.
_STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


@contextmanager
def scratch_repository():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve()
        yield Sandbox.create(root / "repo", sealed_environment(root / "home"))


def cost(sandbox, *command, rounds=1):
    """Median wall time and peak resident memory of a command."""
    stopwatch = [sys.executable, "-I", "-S", "-c", _STOPWATCH, *command]
    samples = [sandbox.run(*stopwatch).stdout.split() for _ in range(rounds)]
    unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(
        statistics.median(float(seconds) for seconds, _ in samples),
        max(int(peak) for _, peak in samples) / unit,
    )


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def report(label, figure):
    print(f"{label}: {figure}", flush=True)
