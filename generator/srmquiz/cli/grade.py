"""`srmquiz grade`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from srmquiz.cli import options


def grade(
    key: Annotated[Path, Argument(metavar="KEY", help="A key.json, or its folder.")],
    responses: Annotated[
        Path,
        Argument(
            metavar="RESPONSES",
            help="A CSV, TSV or XLSX sheet, a student's text file, or a folder of them.",
        ),
    ],
    roster: Annotated[
        Path | None, Option(help="The class list, to find absent and unknown students.")
    ] = None,
    overrides: Annotated[
        list[Path] | None,
        Option(metavar="<path>", help="Your decisions on reviews. May be repeated."),
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(metavar="<mapping>", help='Which part a column holds: "Q4=3b". May be repeated.'),
    ] = None,
    in_order: Annotated[
        bool, Option("--in-order", help="Columns Q1, Q2, ... are the parts one by one.")
    ] = False,
    out: Annotated[
        Path | None, Option(help="A folder for scores, gradebooks, feedback and a report.")
    ] = None,
    feedback: Annotated[bool, Option(help="With --out, write a PDF for each student.")] = True,
    as_json: options.AsJson = False,
    templates: options.OwnTemplates = None,
) -> None:
    """Mark answers against a key, and say what went wrong in each.

    Example: srmquiz grade answer_keys/week3/key.json quizzes/week3/responses.csv --out results
    """
    from srmquiz.classes.grader import grade_files
    from srmquiz.cli.console import note, show_json, track
    from srmquiz.cli.marks import show_results
    from srmquiz.quiz.keyfile import read_key

    results = grade_files(read_key(key), responses, roster, overrides or [], column or [], in_order)
    notes = []
    if out:
        from srmquiz.classes.reports import write_results
        from srmquiz.render.templates import templates as wording

        inputs = [path for path in (key, responses, roster, *(overrides or [])) if path]
        notes = write_results(results, out, inputs, wording(templates), track, feedback)
        notes.append(f"Wrote the scores, gradebook files and reports to {out}")
    elif any(script.provisional for script in results.scripts):
        notes = ["Some scores are provisional. Add --out DIR to get a file for settling them."]
    if as_json:
        show_json(results.as_json())
    else:
        show_results(results)
    for message in (*(problem.message for problem in results.problems), *notes):
        note(message)
    for warning in results.warnings:
        note(f"WARNING: {warning}")
