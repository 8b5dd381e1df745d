"""review.html: the open reviews, to be settled from the keyboard."""

import shlex
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from srmquiz.course.inputs.evidence import BLANK
from srmquiz.course.marking.results import Results
from srmquiz.course.outputs.reviews import HEADER, Review
from srmquiz.files.writing import Batch
from srmquiz.render.html_out import Html
from srmquiz.render.templates import Templates


def write_review_page(
    results: Results,
    reviews: Sequence[Review],
    command: Sequence[str],
    templates: Templates,
    folder: Path,
    batch: Batch,
) -> list[str]:
    """Returns what the instructor should do next."""
    path, quiz = folder / "review.html", results.quiz
    if not reviews:
        if path in batch.earlier:
            batch.remove(path)
        return []
    place = {part.id: index for index, part in enumerate(quiz.versions[0].parts)}
    in_order = sorted(
        reviews, key=lambda each: (place.get(each.part, -1), each.action, each.version)
    )
    parts = {
        f"{each.version} {each.part}": each.script.by_part[each.part].part
        for each in reviews
        if each.part
    }
    facts = {
        "quiz": quiz.quiz,
        "header": HEADER,
        "blank": BLANK,
        "command": shlex.join(command),
        "versions": [version.id for version in quiz.versions],
        "roster": [{"id": each.id, "name": each.name} for each in results.evidence.roster],
        "items": [_item(each) for each in in_order],
    }
    html = Html.showing(quiz.pictures)
    page = templates.render(
        "web/review.html.j2",
        quiz=quiz,
        parts=parts,
        facts=facts,
        html=cache(html.__call__),
        inline=cache(html.inline),
    )
    batch.write(path, page)
    return [f"Open {path} to settle what is for review from the keyboard."]


def _item(review: Review) -> dict[str, object]:
    part = review.script.by_part[review.part].part if review.part else None
    choices = part.choices if part and part.style == "choice" else ()
    return {
        "row": dict(zip(HEADER, review.cells, strict=True)),
        "name": review.script.student.name,
        "worth": str(part.worth) if part else "",
        "letters": [choice.letter for choice in choices],
        "pictures": [b64encode(picture).decode() for picture in review.clippings],
    }
