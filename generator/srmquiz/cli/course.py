"""`srmquiz course`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from srmquiz.cli import options

_MOST_NOTES = 10


def course(
    results: Annotated[
        list[Path],
        Argument(
            metavar="RESULTS...", help="Folders that `grade --out` wrote, the earliest first."
        ),
    ],
    out: Annotated[Path | None, Option(help="A folder for the gradebook and the report.")] = None,
    as_json: options.AsJson = False,
    templates: options.OwnTemplates = None,
) -> None:
    """Join a term's quizzes into one gradebook and one report.

    Example: srmquiz course results/week3 results/week6 results/week9 --out term
    """
    from srmquiz.cli.console import note, show, show_json
    from srmquiz.course.term import outputs
    from srmquiz.course.term.overview import Term
    from srmquiz.course.term.problems import problems_in
    from srmquiz.course.term.sittings import read_sittings
    from srmquiz.render.templates import load_templates

    term = Term(read_sittings(results))
    wording = load_templates(templates, term.sittings[-1].record.words)
    problems = list(problems_in(term, wording))
    notes = [notice.message for notice in problems]
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = [f"The report and --json list {len(notes) - _MOST_NOTES} more."]
    if out:
        notes += outputs.write_files(term, problems, wording, out)
    elif not as_json:
        notes.append("Add --out DIR for the gradebook and the whole report.")
    if as_json:
        show_json(outputs.as_json(term, problems))
    else:
        show(outputs.markdown(term, problems, wording, whole=False))
    for message in notes:
        note(message)
