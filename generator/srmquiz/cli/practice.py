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
    history: options.History = None,
    templates: options.OwnTemplates = None,
) -> None:
    """Drill on fresh questions that return to your own mistakes.

    Example: srmquiz practice -n 5 --topic movement
    """
    from srmquiz import limits
    from srmquiz.cli.keyboard import Keyboard
    from srmquiz.practice.history import History
    from srmquiz.practice.rounds import PracticeRound
    from srmquiz.practice.tutor import Tutor

    limits.at_most(count, limits.QUESTIONS, "questions")
    tutor = Tutor(topic or [], seed, style, difficulty, templates, count)
    with History(history) as record:
        practice_round = PracticeRound(tutor, record, Keyboard())
        (practice_round.exam if exam else practice_round.drill)(count)
