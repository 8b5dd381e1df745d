"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Points = Annotated[str | None, Option(help='The data: "0, 2, 3, 10" or "(1,4) (5,1)".')]
Data = Annotated[Path | None, Option(help="The data as a CSV, TSV or XLSX file, a point to a row.")]
Columns = Annotated[
    str | None, Option(help='The columns of --data to use, by heading or number: "Income,Spend".')
]
ReportFile = Annotated[Path | None, Option(help="Write a .pdf, .md or .html file.")]
Formats = Annotated[
    list[str] | None,
    Option(
        "--format",
        metavar="<names>",
        help="Any of pdf, sheet, md, html, selftest, moodle, qti; or json for the key alone.",
        show_default="pdf,md",
    ),
]
Root = Annotated[
    Path | None, Option(help="Where quizzes/ and answer_keys/ go.", show_default="here")
]
Topics = Annotated[
    list[str] | None,
    Option(
        "--topic",
        metavar="<name>",
        help="A topic, which may be repeated; all; or srm, the real exam's mix.",
    ),
]
Seed = Annotated[
    int | None, Option(help="The same seed gives the same questions.", metavar="<int>", min=0)
]
Style = Annotated[
    Literal["choice", "typed", "mixed"],
    Option(case_sensitive=False, help="Five options, typed answers, or some of each."),
]
OwnTemplates = Annotated[Path | None, Option("--templates", help="A folder of your own wording.")]
History = Annotated[Path | None, Option(help="The practice history, if not the usual one.")]
Solutions = Annotated[bool, Option(help="Also print the worked solutions, which take longest.")]
