"""`srmquiz hclust`."""

import re
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from srmquiz.cli import options
from srmquiz.errors import UserError, excerpt


def hclust(
    points: options.Points = None,
    data: options.Data = None,
    columns: options.Columns = None,
    dissimilarities: Annotated[
        Path | None, Option(help="Or a matrix, whole or one triangle, as CSV, TSV or XLSX.")
    ] = None,
    linkage: Annotated[
        Literal["complete", "single", "average", "centroid"],
        Option(case_sensitive=False, help="How far apart two clusters are."),
    ] = "complete",
    cut: Annotated[
        str | None, Option(metavar="<int>", help="Cut the tree into this many clusters.")
    ] = None,
    as_json: options.AsJson = False,
    out: options.ReportFile = None,
    templates: options.OwnTemplates = None,
) -> None:
    """Cluster your own data hierarchically, step by step, and draw the dendrogram.

    Example: srmquiz hclust --points "13, 40, 60, 71" --linkage complete --cut 2
    """
    from srmquiz.cli.reporting import check_report, data_given, present
    from srmquiz.files.datasets import DataSet
    from srmquiz.files.matrices import read_matrix
    from srmquiz.hierarchical.report import WorkedTree, tree_of

    if [points, data, dissimilarities].count(None) != 2:
        raise UserError(
            'Give the data once: --points "13, 40, 60, 71", --data FILE or --dissimilarities FILE.'
        )
    if dissimilarities and columns is not None:
        raise UserError("--columns chooses from --data FILE. Leave it out with --dissimilarities.")
    if cut is not None and not re.fullmatch(r"-?[0-9]{1,9}", cut.strip()):
        raise UserError(
            f"--cut takes a whole number of clusters, not a height or {excerpt(cut)}. Try --cut 2."
        )
    check_report(out, data or dissimilarities)
    given = read_matrix(dissimilarities) if dissimilarities else data_given(points, data, columns)
    k = None if cut is None else int(cut)
    report = WorkedTree(given, tree_of(given, linkage), k, in_terminal=out is None)
    present(report, given if isinstance(given, DataSet) else None, as_json, out, templates)
