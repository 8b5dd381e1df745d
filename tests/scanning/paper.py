"""Fill in a printed sheet.pdf by its sheet.json, and spoil it as scanners and phones do."""

import json
from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image, ImageDraw, ImageFilter

from srmquiz.quiz.keyfile import read_key
from srmquiz.sheets.key import SheetKey
from support import run


class Paper:
    """One page, from 0. A row is a part's id, or a place of the student number from 1."""

    def __init__(self, pdf, description, page=0, dpi=200):
        self.about = json.loads(description.read_text(encoding="utf-8"))["pages"][page]
        self.scale = dpi / 72
        with pypdfium2.PdfDocument(pdf) as document:
            self.picture = document[page].render(self.scale).to_pil().convert("L")
        self.rows = {}
        for bubble in self.about["bubbles"]:
            row = self.rows.setdefault(bubble.get("part") or bubble["digit"], {})
            row[str(bubble["value"])] = [bubble[name] * self.scale for name in "xyr"]

    def fill(self, row, value, grey=50):
        x, y, r = self.rows[row][value]
        r *= 0.92
        ImageDraw.Draw(self.picture).ellipse((x - r, y - r, x + r, y + r), grey)
        return self

    def answer(self, answers, grey=50):
        for row, value in answers.items():
            self.fill(row, value, grey)
        return self

    def number(self, digits, grey=50):
        return self.answer({n: d for n, d in enumerate(digits, 1) if d != " "}, grey)

    def stroke(self, row, value, *points, grey=40):
        """A line of a pen through points given in radii from the bubble's middle."""
        x, y, r = self.rows[row][value]
        path = [(x + across * r, y + down * r) for across, down in points]
        ImageDraw.Draw(self.picture).line(path, grey, round(r / 5))
        return self

    def tick(self, row, value):
        return self.stroke(row, value, (-0.7, 0), (-0.2, 0.6), (1, -1))

    def cross(self, row, value):
        self.stroke(row, value, (-1.3, -1.3), (1.3, 1.3))
        return self.stroke(row, value, (-1.3, 1.3), (1.3, -1.3))

    def write(self, box, text, grey=40):
        """In a box of the layout, which is in millimetres."""
        mm = self.scale * 72 / 25.4
        at = (box.left + 4) * mm, (box.top + 3) * mm
        ImageDraw.Draw(self.picture).text(at, text, grey, font_size=6 * mm)
        return self


def _picture(greys):
    return Image.fromarray(greys.clip(0, 255).astype(np.uint8))


def photographed(picture, turn=0, tilt=0, desk=90):
    """Tilted away from the camera and then turned, in degrees, on a desk."""
    (w, h), tilt, turn = picture.size, np.radians(tilt), np.radians(turn)
    lean = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, np.sin(tilt) / (1.3 * h), 1]])
    spin = np.array([[np.cos(turn), -np.sin(turn), 0], [np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    view = spin @ lean @ np.array([[1, 0, -w / 2], [0, 1, -h / 2], [0, 0, 1]])
    ends = view @ np.array([[0, w, w, 0], [0, 0, h, h], [1, 1, 1, 1]])
    low, high = (ends[:2] / ends[2]).min(1) - 20, (ends[:2] / ends[2]).max(1) + 20
    back = np.linalg.inv(view) @ np.array([[1, 0, low[0]], [0, 1, low[1]], [0, 0, 1]])
    size, terms = tuple(int(n) for n in high - low), (back / back[2, 2]).ravel()[:8].tolist()
    return picture.transform(
        size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BILINEAR, fillcolor=desk
    )


def curled(picture, millimetres):
    """The middle of the page moves down by so much, and sideways by half of it."""
    w, h = picture.size
    most = millimetres * w / 216

    def source(x, y):
        bulge = most * np.sin(np.pi * x / w) * np.sin(np.pi * y / h)
        return x - bulge / 2, y - bulge

    mesh = [
        ((x, y, x + 50, y + 50), [n for a, b in ends for n in source(x + a, y + b)])
        for ends in [((0, 0), (0, 50), (50, 50), (50, 0))]
        for x in range(0, w, 50)
        for y in range(0, h, 50)
    ]
    return picture.transform((w, h), Image.Transform.MESH, mesh, Image.Resampling.BILINEAR, 1, 255)


def torn(picture, corner):
    w, h = picture.size
    x, y = [(0, 0), (w, 0), (w, h), (0, h)][corner]
    picture, tear = picture.copy(), w * 0.22
    ImageDraw.Draw(picture).polygon([(x, y), (abs(x - tear), y), (x, abs(y - tear))], 90)
    return picture


def shadowed(picture, depth=0.5, angle=0.5, softness=0.02):
    y, x = np.ogrid[-1 : 1 : picture.height * 1j, -1 : 1 : picture.width * 1j]
    shade = ((x * np.cos(angle) + y * np.sin(angle)) / softness).clip(0, 1)
    return _picture(np.asarray(picture) * (1 - depth * shade))


def glared(picture, x, y, radius):
    ys, xs = np.ogrid[: picture.height, : picture.width]
    glare = (2 - np.hypot(xs - x, ys - y) / radius).clip(0, 1)
    return _picture(np.asarray(picture) * (1 - glare) + 255 * glare)


def worn(picture, blur=0.8, noise=4, quality=60, shrink=1, seed=0):
    size = round(picture.width * shrink), round(picture.height * shrink)
    greys = np.asarray(picture.resize(size).filter(ImageFilter.GaussianBlur(blur)))
    grain = np.random.default_rng(seed).standard_normal(greys.shape, np.float32)
    _picture(greys * np.float32(0.93) + noise * grain).save(
        jpeg := BytesIO(), "JPEG", quality=quality
    )
    return Image.open(jpeg).convert("L")


def black_and_white(picture, threshold=140):
    return picture.point(lambda grey: 255 * (grey > threshold))


def degraded(picture, random):
    """A random mixture, from a 200 dpi page to one of 130 to 200."""
    between = random.uniform
    if random.random() < 0.4:
        picture = curled(picture, between(-3, 3))
    if random.random() < 0.2:
        picture = torn(picture, random.randrange(4))
    picture = photographed(picture, between(0, 360), between(-25, 25), random.randrange(30, 255))
    picture = shadowed(picture, between(0, 0.55), between(0, 6.3), between(0.01, 0.8))
    wear = between(0.3, 1.2), between(0, 7), random.randrange(40, 90), between(0.65, 1)
    return worn(picture, *wear, seed=random.getrandbits(32))


class Printed:
    """A quiz, generated into a folder with its sheets."""

    def __init__(self, folder, *options):
        run("generate", "--format", "sheet", "--name", "q", "--seed", 1, "--out", folder, *options)
        self.key = SheetKey.of(read_key(folder / "answer_keys" / "q"))
        self._files = folder / "quizzes/q/sheet.pdf", folder / "answer_keys/q/sheet.json"

    def paper(self, page=0, dpi=200):
        return Paper(*self._files, page, dpi)
