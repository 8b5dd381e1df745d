"""`srmquiz topics`."""

from srmquiz.cli import options


def topics(as_json: options.AsJson = False) -> None:
    """List the topics that questions can be drawn from, and the forms of each.

    Example: srmquiz topics --json
    """
    from itertools import groupby

    from srmquiz.cli.console import show, show_json
    from srmquiz.subjects import CATALOGUE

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
