"""A class's marks in the terminal."""

from rich.cells import cell_len, set_cell_size

from srmquiz.cli.console import show
from srmquiz.course.results import Results
from srmquiz.errors import excerpt
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates

_MOST_EXPLAINED, _WIDEST_NAME = 5, 32


def show_results(results: Results, templates: Templates) -> None:
    explained = len(results.scripts) <= _MOST_EXPLAINED
    for script in results.scripts:
        if explained and script.marks:
            show(templates.render("documents/marks.md.j2", script=script))
    table = templates.render(
        "documents/scores.txt.j2",
        scripts=results.scripts,
        explained=explained,
        aligned=_aligned,
        printable=printable,
        excerpt=excerpt,
    )
    print(table.strip("\n"))


def _aligned(rows: list[list[str]]) -> str:
    """Laid out by hand: a rich table takes seconds for a thousand rows."""
    widths = [min(max(map(cell_len, column)), _WIDEST_NAME) for column in zip(*rows, strict=True)]
    lines = [[*map(set_cell_size, cells, widths), last] for *cells, last in rows]
    return "\n".join("  ".join(line) for line in lines)
