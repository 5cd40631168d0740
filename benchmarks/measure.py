"""Time and memory. This module imports no tokenizer, so that a fresh process holds only one."""

import gc
import pickle
import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

Job = Callable[[], Any]


@dataclass(frozen=True)
class Timing:
    seconds: float
    result: Any


def timed(job: Job) -> Timing:
    """The CPU time of one run."""
    gc.collect()
    start = time.process_time()
    result = job()
    return Timing(time.process_time() - start, result)


def race(jobs: Mapping[str, Job], runs: int, reset: Job | None = None) -> dict[str, Timing]:
    """Each job's median time. They take turns, so that a busy moment slows them all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    results = {}
    for _ in range(runs):
        if reset:
            reset()
        for name, job in jobs.items():
            timing = timed(job)
            seconds[name].append(timing.seconds)
            results[name] = timing.result
    return {name: Timing(median(seconds[name]), results[name]) for name in jobs}


def peak_megabytes(job: Job) -> float:
    """The most memory that a fresh process holds to do a job: Python, imports and corpus too."""
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[1]
    return float(subprocess.check_output(command, input=pickle.dumps(job), cwd=root))


def _own_peak_megabytes() -> float:
    """Linux's high-water mark. That of `getrusage` would start at the parent's size."""
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024 / 10**6


if __name__ == "__main__":
    pickle.load(sys.stdin.buffer)()
    print(_own_peak_megabytes())
