"""Remakes the example quiz, its class's responses and docs/pages.png.

Run `python answer_keys/examples/remake.py`, then bring the README's sample question into line.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

import srmquiz
from srmquiz.files.tables import as_csv
from srmquiz.quiz.model import Part, Quiz

HERE = Path(__file__).resolve().parent
# Long, so that nobody's own choice of seed makes the quiz whose solutions are public.
SEED = 58203917460182735590416728349
# A sign for each question: see `answer`.
STUDENTS = {
    "001": "++++++++++",
    "002": "+++++12+++",
    "003": "1+++?+++2+",
    "004": "c12cccccc ",
    "005": "++++++1+3+",
    "006": "+131+21+2+",
}
PAGES = """
#set page(width: auto, height: auto, margin: 4pt, fill: luma(200))
#let sheet(file, page) = box(fill: white, image(file, page: page))
#stack(dir: ltr, spacing: 4pt, sheet("quiz.pdf", 1), sheet("solutions.pdf", 2))
"""


def answer(part: Part, sign: str) -> str:
    wrong = [choice.letter for choice in part.choices if choice.mistake]
    return {
        "+": part.answer,
        "c": part.answer.lower(),
        "?": f"{part.answer} or {wrong[0]}",
        " ": "",
        "1": wrong[0],
        "2": wrong[1],
        "3": wrong[2],
    }[sign]


def responses(quiz: Quiz) -> bytes:
    parts = quiz.versions[0].parts
    rows = [["student", "version", "quiz", *(part.id for part in parts)]]
    for student, signs in STUDENTS.items():
        answers = [answer(part, sign) for part, sign in zip(parts, signs, strict=True)]
        rows.append([student, "A", quiz.quiz, *answers])
    return as_csv(rows)


def main() -> None:
    with TemporaryDirectory() as scratch:
        quiz = srmquiz.generate(seed=SEED, out=scratch)
        shutil.rmtree(HERE / "figures")
        for folder in Path(scratch).glob("*/*"):
            shutil.copytree(folder, HERE, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    (HERE / "responses.csv").write_bytes(responses(quiz))
    picture = HERE.parents[1] / "docs/pages.png"
    typst.compile(PAGES.encode(), picture, root=HERE, format="png", ppi=81)


if __name__ == "__main__":
    main()
