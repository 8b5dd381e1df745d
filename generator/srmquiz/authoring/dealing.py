"""Deals a class onto a few versions."""

from collections.abc import Sequence

from msgspec import structs

from srmquiz import limits
from srmquiz.quiz.model import Quiz, Student


def check_class_size(papers: int, quiz: Quiz) -> None:
    limits.at_most(papers, limits.PAPERS, "papers")
    limits.at_most(papers * len(quiz.plan), limits.QUESTIONS_IN_ALL, "questions over all papers")


def dealt(quiz: Quiz, newcomers: Sequence[Student]) -> Quiz:
    """Each takes the next version in turn, going on from where the deal stopped.

    Spares that were added after the first deal stay spare.
    """
    deal = quiz.deal or {version.id: () for version in quiz.versions}
    so_far = sum(map(len, deal.values()))
    ids = [student.id for student in newcomers]
    return structs.replace(
        quiz,
        roster=(*quiz.roster, *newcomers),
        deal={
            version: (*holders, *ids[(place - so_far) % len(deal) :: len(deal)])
            for place, (version, holders) in enumerate(sorted(deal.items(), key=_in_order))
        },
    )


def _in_order(hand: tuple[str, object]) -> tuple[int, str]:
    """Z comes before AA, even in a key whose fields a script has sorted."""
    return len(hand[0]), hand[0]
