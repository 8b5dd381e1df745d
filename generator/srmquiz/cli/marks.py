"""A class's marks in the terminal."""

from rich.cells import cell_len, set_cell_size

from srmquiz.cli.console import show
from srmquiz.course.results import Results, Script
from srmquiz.errors import excerpt
from srmquiz.render.filters import marks
from srmquiz.render.markdown import printable
from srmquiz.render.templates import Templates

_SIGNS = {
    "correct": "✓",
    "follow_through": "f",
    "wrong": "✗",
    "blank": "·",
    "review": "?",
    "overridden": "o",
}
_MOST_EXPLAINED, _WIDEST_NAME = 5, 32


def show_results(results: Results, words: Templates) -> None:
    if not results.scripts:
        print("No student has answers in these responses.")
        return
    if len(results.scripts) <= _MOST_EXPLAINED:
        for script in results.scripts:
            if script.marks:
                show(words.render("documents/marks.md.j2", script=script))
    # Laid out by hand: a rich table takes seconds for a thousand rows.
    rows = [["Student", "Version", "Score", "Out of", "Parts"], *map(_row, results.scripts)]
    widths = [min(max(map(cell_len, column)), _WIDEST_NAME) for column in zip(*rows, strict=True)]
    for *cells, last in rows:
        print(*map(set_cell_size, cells, widths), last, sep="  ")
    print("\n" + "  ".join(f"{sign} {status.replace('_', '-')}" for status, sign in _SIGNS.items()))
    if len(results.scripts) > _MOST_EXPLAINED:
        _list_details(results)


def _row(script: Script) -> list[str]:
    score = (
        "absent" if script.absent else "not marked" if script.score is None else marks(script.score)
    )
    return [
        printable(script.student.id),
        script.version.id if script.version else "",
        score + " (provisional)" * bool(script.provisional and script.marks),
        marks(script.out_of),
        "".join(_SIGNS[mark.status] for mark in script.marks),
    ]


def _list_details(results: Results) -> None:
    print()
    for script in results.scripts:
        student = printable(script.student.id)
        if found := [f"{m.id} {' or '.join(m.mistakes)}" for m in script.marks if m.mistakes]:
            print(f"{student}: {'; '.join(found)}")
    for script in results.scripts:
        for mark in script.marks:
            if mark.status == "review":
                print(
                    printable(
                        f"Review {script.student.id}, part {mark.id}: "
                        f"{excerpt(mark.given)}: {mark.cause}"
                    )
                )
