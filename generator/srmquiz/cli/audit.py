"""`srmquiz audit`."""

from typing import Annotated

from typer import Exit, Option

from srmquiz.cli import options


def audit(
    topic: options.Topics = None,
    count: Annotated[
        int, Option("-n", "--count", help="Variants of each topic.", min=1, max=20_000)
    ] = 400,
    seed: Annotated[int, Option(help="The first of the seeds tried.", min=0)] = 1,
    as_json: options.AsJson = False,
    templates: options.OwnTemplates = None,
) -> None:
    """Draw many variants of each topic and check their quality. Exits 1 if one falls short.

    Example: srmquiz audit --topic movement -n 100
    """
    from srmquiz.auditing.findings import audit_topics
    from srmquiz.cli.console import show, show_json, track
    from srmquiz.making.quizzes import Workshop
    from srmquiz.parallel import cores
    from srmquiz.render.templates import templates as wording
    from srmquiz.topics import topics_named

    found = audit_topics(
        topics_named(topic or ["all"]),
        range(seed, seed + count),
        Workshop(templates, cores(), track),
    )
    if as_json:
        show_json(found.as_json())
    else:
        show(wording(templates).render("documents/audit.md.j2", audit=found))
    raise Exit(0 if found.passed else 1)
