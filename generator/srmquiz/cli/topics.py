"""`srmquiz topics`."""

from typing import Annotated

from typer import Option

from srmquiz.cli import options


def topics(
    mistakes: Annotated[
        bool, Option("--mistakes", help="List the mistakes that `generate --mistake` takes.")
    ] = False,
    as_json: options.AsJson = False,
) -> None:
    """List the topics that questions can be drawn from, and the forms of each.

    Example: srmquiz topics --json
    """
    from itertools import groupby

    from srmquiz.cli.console import show, show_json
    from srmquiz.subjects import CATALOGUE

    if mistakes:
        _list_mistakes(as_json)
        return
    every = list(CATALOGUE.topics.values())
    if as_json:
        show_json(
            [
                {"name": t.name, "summary": t.summary, "group": t.group, "forms": t.form_names}
                for t in every
            ]
        )
        return
    for group, members in groupby(every, lambda topic: topic.group):
        rows = "".join(f"| {t.name} | {t.summary} | {', '.join(t.form_names)} |\n" for t in members)
        show(f"| {group.capitalize()} | Asks | Forms |\n|--|--|--|\n{rows}")
    for mix in CATALOGUE.mixes:
        show(f"`--topic {mix.name}`: {mix.summary}.")


def _list_mistakes(as_json: bool) -> None:
    from itertools import groupby

    from srmquiz.authoring.mistake_names import named_mistakes
    from srmquiz.authoring.quizzes import QuizMaker
    from srmquiz.cli.console import show, show_json
    from srmquiz.subjects import CATALOGUE

    every = list(named_mistakes(QuizMaker(CATALOGUE)).values())
    if as_json:
        show_json(every)
        return
    for topic, members in groupby(every, lambda mistake: mistake.topic):
        rows = "".join(f"| {mistake.name} | {mistake.description} |\n" for mistake in members)
        show(f"| {f'In {topic}' if topic else 'Shared by topics'} | Mistake |\n|--|--|\n{rows}")
