"""`srmquiz topics`."""

from srmquiz.cli import options


def topics(as_json: options.AsJson = False) -> None:
    """List the topics that questions can be drawn from.

    Example: srmquiz topics --json
    """
    from itertools import groupby

    from srmquiz.cli.console import show, show_json
    from srmquiz.subjects import CATALOGUE

    every = list(CATALOGUE.topics.values())
    if as_json:
        show_json([{"name": t.name, "summary": t.summary, "group": t.group} for t in every])
        return
    for group, members in groupby(every, lambda topic: topic.group):
        rows = "".join(f"| {topic.name} | {topic.summary} |\n" for topic in members)
        show(f"| {group.capitalize()} | Asks |\n|--|--|\n{rows}")
