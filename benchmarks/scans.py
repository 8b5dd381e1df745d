"""Fills in a class's answer sheets for commands.py, as a scanner or a phone would give them.

python benchmarks/scans.py FOLDER PAGES pdf|jpg
"""

import random
import sys
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from scanning.paper import Paper, photographed


def write_scans(folder: Path, pages: int, kind: str) -> None:
    rng = random.Random(0)
    size = (2550, 3300) if kind == "pdf" else (3024, 4032)
    grain = np.random.default_rng(0).integers(0, 12, size[::-1], dtype=np.uint8)
    (folder / "scans").mkdir()
    for page in range(pages):
        paper = Paper(folder / "quizzes/q/sheet.pdf", folder / "answer_keys/q/sheet.json", dpi=150)
        paper.answer({row: rng.choice(list(values)) for row, values in paper.rows.items()})
        picture = paper.picture if kind == "pdf" else photographed(paper.picture, 3, 10)
        greys = np.asarray(picture.resize(size, Image.Resampling.BILINEAR)).clip(0, 240) + grain
        scan = Image.fromarray(greys).convert("RGB")
        if kind == "pdf":
            scan.save(folder / "scans/class.pdf", resolution=300, append=page > 0)
        else:
            scan.save(folder / f"scans/{page}.jpg", quality=90)


if __name__ == "__main__":
    write_scans(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
