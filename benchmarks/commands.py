"""Times every command and notebook function: the median time and CPU time, and the peak memory.

Linux and macOS only.
"""

import argparse
from pathlib import Path

from jobs import JOBS
from timing import Figures, Job, measure

HERE = Path(__file__).resolve().parents[1]


def parsed() -> tuple[argparse.Namespace, list[Job]]:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("words", nargs="*", metavar="WORD", help="run only the jobs whose names contain one")
    add("--without", action="append", default=[], metavar="WORD", help="leave out such jobs")
    add("--runs", type=int, default=5, choices=range(1, 6), help="the most runs of a job")
    add(
        "--against",
        type=Path,
        metavar="CHECKOUT",
        help="time this checkout too, and print speed-ups; without words, on the jobs with targets",
    )
    options = parser.parse_args()
    if options.against and not (options.against / "generator/srmquiz").is_dir():
        parser.error(f"{options.against} is not a checkout: it has no generator/srmquiz.")
    if options.words:
        jobs = [job for job in JOBS if any(word in job.name for word in options.words)]
    else:
        jobs = [job for job in JOBS if job.target or not options.against]
    jobs = [job for job in jobs if not any(word in job.name for word in options.without)]
    if not jobs:
        parser.error("no job is chosen. They are:\n" + "\n".join(job.name for job in JOBS))
    return options, jobs


def line(name: str, took: Figures) -> str:
    return f"{name:58}{took.seconds:8.2f} s{took.cpu_seconds:8.2f} CPU s{took.megabytes:7.0f} MB"


def compared(job: Job, ours: Figures, theirs: Figures) -> str:
    target = f" (target {job.target})" if job.target else ""
    return (
        f"{line('  against', theirs)}\n  speed-up {theirs.seconds / ours.seconds:.2f}{target}, "
        f"{theirs.cpu_seconds / ours.cpu_seconds:.2f} in CPU time, "
        f"in {ours.megabytes / theirs.megabytes:.0%} of the memory"
    )


def main() -> None:
    options, jobs = parsed()
    checkouts = [HERE, options.against.resolve()] if options.against else [HERE]
    for job in jobs:
        ours, *others = measure(job, checkouts, options.runs)
        print(line(job.name, ours), flush=True)
        for theirs in others:
            print(compared(job, ours, theirs), flush=True)


if __name__ == "__main__":
    main()
