"""`srmquiz landscape`."""

from typing import Annotated

from typer import Option

from srmquiz import limits
from srmquiz.cli import options
from srmquiz.errors import UserError


def landscape(
    points: options.Points = None,
    data: options.Data = None,
    columns: options.Columns = None,
    k: Annotated[int, Option("-k", help="How many clusters.")] = 2,
    restarts: Annotated[int, Option(help="Also give the odds for the best of so many runs.")] = 1,
    fix: Annotated[
        str | None, Option(help="With k = 2: fix center 1 here and map center 2's basins.")
    ] = None,
    rectangle: Annotated[
        bool, Option("--rectangle", help="The L by 1 rectangle, as formulas in L.")
    ] = False,
    as_json: options.AsJson = False,
    out: options.ReportFile = None,
    templates: options.OwnTemplates = None,
) -> None:
    """Find every fixed point of a small data set, and each seeding's exact chance to miss the best.

    Example: srmquiz landscape --points "(0,0) (0,1) (3,0) (3,1)" -k 2 --restarts 3
    """
    from srmquiz.cli.console import track
    from srmquiz.cli.reporting import check_report, data_given, present

    check_report(out, data)
    limits.check_restarts(restarts)
    if rectangle:
        from srmquiz.kmeans.reports.rectangles import RectangleSurvey

        if points or data or columns or fix or k != 2:
            raise UserError("--rectangle has its own four points and k = 2. Leave out the others.")
        present(RectangleSurvey(restarts), None, as_json, out, templates)
    else:
        from srmquiz.kmeans.reports.landscapes import LandscapeSurvey

        given = data_given(points, data, columns)
        present(LandscapeSurvey(given, k, restarts, fix, track), given, as_json, out, templates)
