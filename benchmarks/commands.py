"""Times whole commands, and prints the median time and CPU time, and the peak memory of each.

    python benchmarks/commands.py [WORD ...]

With words, only the jobs whose names contain one are run. Linux and macOS only.
"""

import csv
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

SRMQUIZ = [sys.executable, "-m", "srmquiz"]
TWELVE_POINTS = "(2,-1) (-1,2) (-2,1) (1,2) (4,0) (4,-1) (0,-2) (0,-5) (-1,0) (3,8) (-2,0) (0,0)"


@dataclass(frozen=True)
class Job:
    name: str
    arguments: list[str]
    runs: int = 5
    prepare: Callable[[Path], None] = lambda folder: None


class Part(msgspec.Struct):
    id: str
    answer: str


class Question(msgspec.Struct):
    parts: list[Part]


class Version(msgspec.Struct):
    id: str
    questions: list[Question]


class Key(msgspec.Struct):
    quiz: str
    versions: list[Version]


def write_responses(folder: Path, students: int) -> None:
    """Six answers in ten are right; the rest are another version's, or a guess."""
    key = msgspec.json.decode((folder / "answer_keys/q/key.json").read_bytes(), type=Key)
    papers = [[part for q in version.questions for part in q.parts] for version in key.versions]
    rng = random.Random(0)
    with (folder / "class.csv").open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["student", "version", "quiz", *(part.id for part in papers[0])])
        for student in range(students):
            own = student % len(papers)
            answers = [
                part.answer if rng.random() < 0.6 else rng.choice(papers)[index].answer
                for index, part in enumerate(papers[own])
            ]
            sheet.writerow([student, key.versions[own].id, key.quiz, *answers])


def grading(name: str, students: int, versions: int, *more: str) -> Job:
    def prepare(folder: Path) -> None:
        quiz = f"generate -n 20 --style mixed --seed 1 --name q --format json --versions {versions}"
        subprocess.run([*SRMQUIZ, *quiz.split()], cwd=folder, check=True, capture_output=True)
        # In a process of its own: a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, __file__, "--responses", folder, str(students)], check=True)

    # A second run into a results folder would find its feedback made already.
    runs = 1 if versions > 4 or "--out" in more else 3
    return Job(name, ["grade", "answer_keys/q", "class.csv", *more], runs, prepare)


def scanning(name: str, pages: int, kind: str) -> Job:
    def prepare(folder: Path) -> None:
        quiz = "generate -n 20 --seed 1 --name q --format sheet"
        subprocess.run([*SRMQUIZ, *quiz.split()], cwd=folder, check=True, capture_output=True)
        scans = Path(__file__).with_name("scans.py")
        subprocess.run([sys.executable, scans, folder, str(pages), kind], check=True)

    return Job(name, ["grade", "answer_keys/q", "scans", "--json"], 1, prepare)


def generating(name: str, options: str, runs: int = 5) -> Job:
    return Job(name, ["generate", "--seed", "1", *options.split()], runs)


JOBS = [
    Job("help", ["--help"]),
    Job("solve, 4 points", ["solve", "--points", "0, 2, 3, 10", "--centers", "0, 3"]),
    Job("landscape, 12 points, k = 3", ["landscape", "--points", TWELVE_POINTS, "-k", "3"], 3),
    generating("pdf, 1 paper", "--format pdf"),
    generating("pdf, 10 papers", "--format pdf --versions 10", 3),
    generating("pdf, 30 papers", "--format pdf --versions 30", 1),
    generating("pdf, 300 papers", "--format pdf --versions 300", 1),
    generating("pdf, 300 papers, no solutions", "--format pdf --versions 300 --no-solutions", 1),
    generating("moodle, 500 variants", "--topic movement -n 1 --versions 500 --format moodle", 3),
    grading("grade, 100 students, 4 versions", 100, 4, "--json"),
    grading("grade, 1,000 students, 4 versions", 1000, 4, "--json"),
    grading("grade, 1,000 students, a version each", 1000, 1000, "--json"),
    grading("feedback, 100 students, 4 versions", 100, 4, "--out", "results"),
    grading("feedback, 100 students, a version each", 100, 100, "--out", "results"),
    scanning("scans, 50 pages of PDF at 300 dpi", 50, "pdf"),
    scanning("scans, 50 JPEGs of 12 megapixels", 50, "jpg"),
]


def measure(job: Job) -> tuple[float, float, float]:
    """(seconds, CPU seconds of all processes, megabytes of the largest process)."""
    times, cpu, peak = [], [], 0
    with tempfile.TemporaryDirectory() as folder:
        job.prepare(Path(folder))
        for _ in range(job.runs):
            start = time.perf_counter()
            quiet = subprocess.DEVNULL
            child = subprocess.Popen(
                [*SRMQUIZ, *job.arguments], cwd=folder, stdout=quiet, stderr=quiet
            )
            _, status, usage = os.wait4(child.pid, 0)
            if status:
                sys.exit(f"{job.name} failed.")
            times.append(time.perf_counter() - start)
            cpu.append(usage.ru_utime + usage.ru_stime)
            peak = max(peak, usage.ru_maxrss)
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return statistics.median(times), statistics.median(cpu), megabytes


def main(words: list[str]) -> None:
    if words[:1] == ["--responses"]:
        write_responses(Path(words[1]), int(words[2]))
        return
    # An installed package is compiled once, not at every start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for job in JOBS:
        if not words or any(word in job.name for word in words):
            seconds, cpu, megabytes = measure(job)
            print(f"{job.name:40}{seconds:8.2f} s{cpu:8.2f} CPU s{megabytes:7.0f} MB", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
