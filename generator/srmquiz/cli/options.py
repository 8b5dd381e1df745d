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
Report = Annotated[Path | None, Option(help="Write a .pdf, .md or .html file.")]
Topics = Annotated[
    list[str] | None, Option("--topic", metavar="<name>", help="A topic, or all. May be repeated.")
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
