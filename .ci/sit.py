"""Sits the quiz `check` twice: typed with every answer right, and on paper with the first wrong."""

import json
from pathlib import Path

import pypdfium2
from PIL import ImageDraw

DPI = 200
SCALE = DPI / 72
STUDENT = "1234567"

(version,) = json.loads(Path("answer_keys/check/key.json").read_bytes())["versions"]
answers = {part["id"]: part["answer"] for each in version["questions"] for part in each["parts"]}
lines = ["student: ann", *(f"{part}. {answer}" for part, answer in answers.items())]
Path("typed.txt").write_text("\n".join(lines))

first = next(iter(answers))
answers[first] = "B" if answers[first] == "A" else "A"
digits = dict(enumerate(STUDENT, 1))
(page,) = json.loads(Path("answer_keys/check/sheet.json").read_bytes())["pages"]
scan = pypdfium2.PdfDocument("quizzes/check/sheet.pdf")[0].render(scale=SCALE).to_pil().convert("L")
for bubble in page["bubbles"]:
    wanted = answers[bubble["part"]] if "part" in bubble else digits.get(bubble["digit"])
    if str(bubble["value"]) == wanted:
        middle = (bubble["x"] * SCALE, bubble["y"] * SCALE)
        ImageDraw.Draw(scan).circle(middle, bubble["r"] * SCALE, fill=60)
scan.rotate(182, expand=True, fillcolor=255).save("scan.pdf", resolution=DPI)
