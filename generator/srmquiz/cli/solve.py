"""`srmquiz solve`."""

from typing import Annotated, Literal

from typer import Option

from srmquiz.cli import options


def solve(
    points: options.Points = None,
    data: options.Data = None,
    columns: options.Columns = None,
    centers: Annotated[
        str | None, Option(help="The initial centers, written like the points.")
    ] = None,
    labels: Annotated[
        str | None, Option(help='Or each point\'s initial cluster: "1,2,1,2".')
    ] = None,
    tol: Annotated[str | None, Option(help="Stop when the measure is at most this.")] = None,
    measure: Annotated[
        Literal["max", "total", "squared", "relative"],
        Option(case_sensitive=False, help="What --tol tests."),
    ] = "max",
    cap: Annotated[int | None, Option(help="Stop after this many iterations.")] = None,
    ties: Annotated[
        Literal["lowest", "stay"], Option(case_sensitive=False, help="Where a tied point goes.")
    ] = "lowest",
    empty: Annotated[
        Literal["keep", "farthest"],
        Option(case_sensitive=False, help="What an empty cluster does."),
    ] = "keep",
    as_json: options.AsJson = False,
    out: options.ReportFile = None,
    templates: options.OwnTemplates = None,
) -> None:
    """Work Lloyd's algorithm on your own data, exactly and step by step.

    Example: srmquiz solve --points "0, 2, 3, 10" --centers "0, 3" --cap 1
    """
    from srmquiz.cli.reporting import check_report, data_given, present
    from srmquiz.kmeans.reports.solving import WorkedRun, run_from

    check_report(out, data)
    given = data_given(points, data, columns)
    run = run_from(given, centers, labels, tol, measure, cap, ties, empty)
    present(WorkedRun(given, run), given, as_json, out, templates)
