"""Tells the instructor which mistakes a new quiz aims at."""

from collections import Counter
from collections.abc import Sequence

from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.quiz.model import Quiz, Slot


def aims_in_words(quiz: Quiz, maker: QuizMaker, style: str | None) -> str:
    """Markdown, or nothing where the quiz aims at no mistake. `style` was asked of all."""
    plans = [version.plan or quiz.plan for version in quiz.versions]
    slots = [slot for plan in (*plans, quiz.plan) for slot in plan if slot.tempting]
    own = [_aims(version.plan) for version in quiz.versions if version.plan]
    students = Counter(mistake for aims in own for mistake in aims)
    missed = [
        (version.id, number)
        for version, plan in zip(quiz.versions, plans, strict=True)
        for number, (slot, question) in enumerate(zip(plan, version.questions, strict=True), 1)
        if slot.tempting and not any(part.invites(slot.tempting) for part in question.parts)
    ]
    if not slots:
        return ""
    return maker.templates.render(
        "aims.md.j2",
        described={
            s.tempting: maker.templates_of(s.topic).description(s.tempting or "")
            for s in set(slots)
        },
        shared=_aims(quiz.plan),
        personal=students.most_common(),
        with_own=len(own),
        without=len(plans) - len(own),
        restyled={s.tempting: s.style for s in slots if style not in (s.style, "mixed", None)},
        missed=missed,
    )


def _aims(plan: Sequence[Slot]) -> Counter[str]:
    return Counter(slot.tempting for slot in plan if slot.tempting)
