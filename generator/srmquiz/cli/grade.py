"""`srmquiz grade`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from srmquiz.cli import options


def grade(
    key: Annotated[Path, Argument(metavar="KEY", help="A key.json, or its folder.")],
    responses: Annotated[
        list[Path] | None,
        Argument(
            metavar="RESPONSES...",
            help="CSV, TSV or XLSX sheets, Moodle and Canvas downloads, text files, scans, photos "
            "and folders of them. None are needed to mark again what --out already holds.",
        ),
    ] = None,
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
        Path | None,
        Option(help="This quiz's results folder. Grading into it again adds to what it holds."),
    ] = None,
    forget: Annotated[
        list[str] | None,
        Option(metavar="<student>", help="Take a student out of --out. May be repeated."),
    ] = None,
    feedback: Annotated[bool, Option(help="With --out, write a PDF for each student.")] = True,
    as_json: options.AsJson = False,
    templates: options.OwnTemplates = None,
) -> None:
    """Mark answers against a key, and say what went wrong in each.

    Example: srmquiz grade answer_keys/week3/key.json quizzes/week3/responses.csv --out results
    """
    from srmquiz.cli.console import show_json, track
    from srmquiz.cli.marks import show_attention, show_results
    from srmquiz.course.inputs.evidence import Evidence
    from srmquiz.course.inputs.response_files import read_responses
    from srmquiz.course.inputs.roster import read_roster
    from srmquiz.course.marking.grader import grade_class
    from srmquiz.course.marking.owners import without
    from srmquiz.course.marking.results import Results
    from srmquiz.course.outputs.override_files import read_overrides
    from srmquiz.errors import UserError
    from srmquiz.parallel import cores
    from srmquiz.quiz.keyfile import read_key
    from srmquiz.quiz.lean_key import read_lean_key
    from srmquiz.subjects import load_marker

    quiz = read_key(key) if out else read_lean_key(key)
    given, decided = responses or [], overrides or []
    marker = load_marker(templates, quiz.words)

    def graded(earlier: Evidence) -> Results:
        if not (given or earlier.submissions):
            raise UserError("Name the responses to mark: a sheet, a text file or a folder of them.")
        kept = without(earlier, forget) if forget else earlier
        handed_in = read_responses(given, quiz, column or [], in_order, cores(), track)
        enrolled = read_roster(roster) if roster else []
        rows = [row for path in decided for row in read_overrides(path)]
        return grade_class(quiz, marker, handed_in, enrolled, rows, kept)

    if out:
        from srmquiz.course.outputs.results_folder import ResultsFolder

        inputs = [path for path in (key, *given, roster, *decided) if path]
        folder = ResultsFolder(out, quiz, marker, track, key)
        results, notes = folder.update(graded, inputs, feedback)
    else:
        results, notes = graded(Evidence()), []
        if any(script.provisional for script in results.scripts):
            notes = ["Some scores are provisional. Add --out DIR to get a file for settling them."]
    show_attention(results, notes, marker.templates)
    if as_json:
        show_json(results.as_json())
    else:
        show_results(results, marker)
