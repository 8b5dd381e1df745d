"""Answers the quiz `q` for a class, for commands.py.

    python benchmarks/responses.py STUDENTS VERSIONS

A key with fewer versions is first filled up with copies of those that it has.
"""

import csv
import json
import random
import sys
from pathlib import Path

from srmquiz.quiz.model import version_id

KEY = Path("answer_keys/q/key.json")


def write_responses(students: int, count: int) -> None:
    """Six answers in ten are right; the rest are another version's, or a guess."""
    key = json.loads(KEY.read_bytes())
    versions = key["versions"]
    if (drawn := len(versions)) < count:
        versions += [versions[n % drawn] | {"id": version_id(n)} for n in range(drawn, count)]
        KEY.write_text(json.dumps(key, separators=(",", ":")))
    papers = [[part for q in version["questions"] for part in q["parts"]] for version in versions]
    rng = random.Random(0)
    with Path("class.csv").open("w", newline="") as file:
        sheet = csv.writer(file)
        sheet.writerow(["student", "version", "quiz", *(part["id"] for part in papers[0])])
        for student in range(students):
            own = student % len(papers)
            answers = [
                (part if rng.random() < 0.6 else rng.choice(papers)[index])["answer"]
                for index, part in enumerate(papers[own])
            ]
            sheet.writerow([student, versions[own]["id"], key["quiz"], *answers])


if __name__ == "__main__":
    write_responses(*map(int, sys.argv[1:]))
