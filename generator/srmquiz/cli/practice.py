"""`srmquiz practice`."""

from typing import Annotated, Literal

from typer import Option

from srmquiz.cli import options


def practice(
    count: Annotated[int, Option("-n", "--count", help="How many questions.", min=1)] = 10,
    topic: options.Topics = None,
    seed: options.Seed = None,
    style: options.Style = "choice",
    difficulty: Annotated[
        Literal["easy", "medium", "hard"] | None,
        Option(case_sensitive=False, help="How much work.", show_default="rises with success"),
    ] = None,
    exam: Annotated[
        bool, Option("--exam", help="Six minutes a question, and no feedback until the end.")
    ] = False,
    missed: Annotated[
        bool, Option("--missed", help="Reopen the questions that you missed, just as they were.")
    ] = False,
    history: options.History = None,
    templates: options.OwnTemplates = None,
) -> None:
    """Drill on fresh questions that return to your own mistakes.

    Example: srmquiz practice -n 5 --topic movement
    """
    from srmquiz import limits
    from srmquiz.cli.keyboard import Keyboard
    from srmquiz.practice.drill import Drill
    from srmquiz.practice.exam import Exam
    from srmquiz.practice.history import History
    from srmquiz.practice.tutor import Tutor
    from srmquiz.subjects import CATALOGUE

    limits.at_most(count, limits.QUESTIONS, "questions")
    tutor = Tutor(topic or [], seed, style, difficulty, templates, count)
    with History(history) as record:
        sitting = (Exam if exam else Drill)(tutor.maker, record, Keyboard())
        if not missed:
            if not CATALOGUE.mix_named(topic or []):
                sitting.say("wider_topics")
            sitting.sit(tutor.questions(count, None if exam else record.answers), count)
        elif rows := record.missed(tutor.topics if topic else CATALOGUE.topics):
            questions = [record.question(row) for row in rows[:count]]
            sitting.say("reopening", len(questions), len(rows))
            sitting.sit(questions, len(questions), reopened=True)
        else:
            sitting.say("none_missed", bool(topic))
