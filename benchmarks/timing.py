"""Runs a job in a process of its own, with the code of one checkout or of several in turn."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figures:
    seconds: float
    cpu_seconds: float
    """Of all processes."""
    megabytes: float
    """Of the largest process."""


@dataclass(frozen=True)
class Bench:
    """A scratch folder in which Python imports srmquiz from this checkout."""

    checkout: Path
    folder: Path

    def python(self, *arguments: object, typed: str = "", passing: Sequence[int] = (0,)) -> Figures:
        paths = filter(None, [str(self.checkout / "generator"), os.environ.get("PYTHONPATH")])
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        # An installed package is compiled once, not at every start.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, *map(str, arguments)]
        with tempfile.TemporaryFile("w+") as keys, tempfile.TemporaryFile("w+") as errors:
            keys.write(typed)
            keys.seek(0)
            streams = {"stdin": keys, "stdout": subprocess.DEVNULL, "stderr": errors}
            start = time.perf_counter()
            child = subprocess.Popen(command, cwd=self.folder, env=environment, **streams)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            if os.waitstatus_to_exitcode(status) not in passing:
                errors.seek(0)
                sys.exit(f"In {self.checkout}, {' '.join(command[1:])} failed:\n{errors.read()}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Figures(seconds, usage.ru_utime + usage.ru_stime, megabytes)


Step = Callable[[Bench], object]


@dataclass(frozen=True)
class Job:
    name: str
    timed: Callable[[Bench], Figures]
    runs: int = 5
    prepare: Sequence[Step] = ()
    target: float | None = None
    """The speed-up wanted over 1.0.0."""


def measure(job: Job, checkouts: Sequence[Path], most_runs: int) -> list[Figures]:
    """Median times and peak memory. The checkouts take turns, so that other load falls on both."""
    with ExitStack() as stack:
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in checkouts]
        benches = list(map(Bench, checkouts, map(Path, folders)))
        for bench in benches:
            for step in job.prepare:
                step(bench)
        rounds = [list(map(job.timed, benches)) for _ in range(min(job.runs, most_runs))]
    return [
        Figures(
            statistics.median(run.seconds for run in runs),
            statistics.median(run.cpu_seconds for run in runs),
            max(run.megabytes for run in runs),
        )
        for runs in zip(*rounds, strict=True)
    ]
