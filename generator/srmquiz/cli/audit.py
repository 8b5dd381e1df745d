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
    from srmquiz.audit.findings import audit_topics
    from srmquiz.authoring.quizzes import QuizMaker
    from srmquiz.cli.console import show, show_json, track
    from srmquiz.parallel import cores
    from srmquiz.render.templates import load_templates
    from srmquiz.subjects import CATALOGUE

    found = audit_topics(
        [CATALOGUE.topics[each.name] for each in CATALOGUE.topics_named(topic or ["all"])],
        range(seed, seed + count),
        QuizMaker(CATALOGUE, templates, cores(), track),
    )
    if as_json:
        show_json(found.as_json())
    else:
        show(load_templates(templates).render("documents/audit.md.j2", audit=found))
    raise Exit(0 if found.passed else 1)
