"""How rightly degraded sheets are read: python benchmarks/marks.py MARKS_FOLDER [PAGES] [SEED]

The folder holds real marks, as marks.png and marks.json.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops

from srmquiz.scanning.page import read_page

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from scanning.paper import Printed, degraded


def real_marks(folder):
    """Marked and empty bubbles. Ours hold no print, so empty ones with a letter are left out."""
    atlas = Image.open(folder / "marks.png").convert("L")
    marks = {"marked": [], "empty": []}
    for one in json.loads((folder / "marks.json").read_text(encoding="utf-8"))["patches"]:
        if one["label"] == "marked" or not one["printed_character"]:
            x, y = one["x"], one["y"]
            marks[one["label"]].append(atlas.crop((x, y, x + 48, y + 48)))
    return marks


def filled(paper, marks, random):
    truth = {}
    for row, bubbles in paper.rows.items():
        is_blank = row > 7 if isinstance(row, int) else random.random() < 0.1
        truth[row] = "" if is_blank else random.choice(list(bubbles))
        for value, (x, y, r) in bubbles.items():
            if value == truth[row] or random.random() < 0.1:
                side = round(3 * r)
                mark = random.choice(marks["marked" if value == truth[row] else "empty"])
                left, top = round(x - side / 2), round(y - side / 2)
                box = left, top, left + side, top + side
                under = paper.picture.crop(box)
                paper.picture.paste(ImageChops.darker(under, mark.resize((side, side))), box)
    truth["number"] = "".join(truth.pop(place) for place in range(1, 11))
    return truth


def main(folder, pages=200, seed=0):
    marks, tally, seconds = real_marks(Path(folder)), Counter(), 0
    with TemporaryDirectory() as scratch:
        quiz = Printed(Path(scratch), "--topic", "movement", "-n", 40)
        for n in range(int(pages)):
            paper, random = quiz.paper(), Random(f"{seed}/{n}")
            truth = filled(paper, marks, random)
            picture = degraded(paper.picture, random)
            start = time.process_time()
            reading = read_page(picture, quiz.key, "", n)
            seconds += time.process_time() - start
            tally["pages " + (reading.fault or "read")] += 1
            if not reading.fault:
                for part, field in {**reading.parts, "number": reading.student}.items():
                    outcome = field.doubt or ("right" if field.value == truth[part] else "WRONG")
                    tally[("numbers " if part == "number" else "rows ") + outcome] += 1
    print(dict(sorted(tally.items())), f"{seconds / int(pages):.3f} CPU s a page")


if __name__ == "__main__":
    main(*sys.argv[1:])
