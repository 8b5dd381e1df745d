"""Spreads a long job over the cores. Results come in order, whatever the number of cores."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent import futures
from pathlib import Path
from typing import Protocol, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")
_MOST_PROCESSES_ON_WINDOWS = 61


class Tracker(Protocol):
    """Shows the progress of a loop."""

    def __call__(self, steps: Iterable[Job], count: int, doing: str) -> Iterable[Job]: ...


def unseen(steps: Iterable[Job], count: int, doing: str) -> Iterable[Job]:
    return steps


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_processes(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int
) -> Iterator[Result]:
    """For work in Python, which holds the interpreter's lock."""
    workers = _useful(workers, len(jobs))
    if workers <= 1:
        yield from map(work, jobs)
        return
    pool = futures.ProcessPoolExecutor(workers, initializer=_follow_parent)
    try:
        yield from pool.map(work, jobs, chunksize=max(1, min(len(jobs) // (workers * 8), 32)))
    finally:
        pool.shutdown(cancel_futures=True)


def in_isolation(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int, memory: int
) -> Iterator[Result | None]:
    """For work that may crash, or want more than `memory` bytes. Such a job alone gives None.

    With one worker, no process is started and so nothing is guarded.
    """
    if workers <= 1:
        yield from map(work, jobs)
        return
    done = 0
    while done < len(jobs):
        for result in _until_crash(work, jobs[done:], workers, memory):
            done += 1
            yield result
        if done < len(jobs):
            # Any running job may have been the cause, so the next is tried alone.
            alone = list(_until_crash(work, [jobs[done]], 1, memory))
            done += 1
            yield alone[0] if alone else None


def _until_crash(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int, memory: int
) -> Iterator[Result]:
    pool = futures.ProcessPoolExecutor(
        _useful(workers, len(jobs)), initializer=_confine, initargs=(memory,)
    )
    try:
        yield from pool.map(work, jobs)
    except (futures.BrokenExecutor, MemoryError):
        return
    finally:
        pool.shutdown(cancel_futures=True)


def in_threads(work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    """For Typst, which releases that lock. Only a few jobs are held in memory at a time."""
    workers = min(cores(), 8)
    running: deque[futures.Future[Result]] = deque()
    with futures.ThreadPoolExecutor(workers) as pool:
        for job in jobs:
            running.append(pool.submit(work, job))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _useful(workers: int, jobs: int) -> int:
    return min(workers, jobs, _MOST_PROCESSES_ON_WINDOWS if sys.platform == "win32" else jobs)


def _confine(memory: int) -> None:
    _follow_parent()
    # The workers fill the cores already, and each of numpy's threads would reserve memory.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform == "linux":
        import resource

        inherited = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY or soft > inherited + memory:
            resource.setrlimit(resource.RLIMIT_DATA, (inherited + memory, hard))


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends if the parent is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
