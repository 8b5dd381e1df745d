"""A class's marks in the terminal."""

import sys
from collections.abc import Sequence

from rich.cells import cell_len

from srmquiz.cli.console import note, show
from srmquiz.course.marking.phrases import phrase
from srmquiz.course.marking.results import Results
from srmquiz.course.outputs.analysis import Analysis
from srmquiz.course.outputs.attention import concerns_of
from srmquiz.course.outputs.habits import likeliest
from srmquiz.grading.marking import Marker
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates

_MOST_EXPLAINED, _WIDEST_NAME = 5, 32


def show_attention(results: Results, notes: Sequence[str], templates: Templates) -> None:
    for warning in results.warnings:
        note(f"WARNING: {warning}")
    concerns = concerns_of(results, templates)
    text = templates.render("documents/attention.txt.j2", concerns=concerns, printable=printable)
    print(text.strip("\n") + "\n\n" if concerns else "", end="", file=sys.stderr)
    for message in notes:
        note(message)
    if notes or results.warnings:
        note("")


def show_results(results: Results, marker: Marker) -> None:
    explained, templates = len(results.scripts) <= _MOST_EXPLAINED, marker.templates
    for script in results.scripts:
        if explained and script.marks:
            show(templates.render("documents/marks.md.j2", script=script))
    table = templates.render(
        "documents/scores.txt.j2",
        scripts=results.scripts,
        analysis=Analysis(results, marker),
        explained=explained,
        likeliest=likeliest,
        aligned=_aligned,
        printable=printable,
    )
    print(table.strip("\n"), flush=True)
    is_unsettled = any(script.provisional for script in results.scripts)
    if not explained and (is_unsettled or results.problems or results.warnings):
        # A long table has pushed them off the screen.
        note(phrase(templates, "see_above"))


def _aligned(rows: list[list[str]]) -> str:
    """Laid out by hand: a rich table takes seconds for a thousand rows."""
    widths = [min(max(map(cell_len, column)), _WIDEST_NAME) for column in zip(*rows, strict=True)]
    lines = [[*map(_padded, cells, widths), last] for *cells, last in rows]
    return "\n".join("  ".join(line).rstrip() for line in lines)


def _padded(cell: str, width: int) -> str:
    """A long id runs over, since its end may be all that tells it from another."""
    return cell + " " * (width - cell_len(cell))
