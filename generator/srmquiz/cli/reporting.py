"""What `solve`, `landscape` and `hclust` share: where data come from, and where results go."""

from functools import partial
from pathlib import Path
from typing import Protocol

from srmquiz.cli.console import note, show, show_json
from srmquiz.errors import UserError
from srmquiz.files.datasets import DataSet, read_data
from srmquiz.files.points import read_points
from srmquiz.files.secrecy import keep_from_students
from srmquiz.render.documents import Document, check_suffix
from srmquiz.render.markdown import plain
from srmquiz.render.templates import Templates
from srmquiz.subjects import CATALOGUE


class Report(Protocol):
    def as_json(self) -> object: ...
    def document(self, templates: Templates) -> Document: ...


def check_report(out: Path | None, data: Path | None) -> None:
    if out is None:
        return
    check_suffix(out)
    if data and data.resolve() == out.resolve():
        raise UserError(f"{out} holds the data. Choose another --out.")
    keep_from_students(out)


def data_given(text: str | None, file: Path | None, columns: str | None) -> DataSet:
    if text is not None and file is None:
        if columns is not None:
            raise UserError("--columns chooses from --data FILE. Leave it out with --points.")
        return DataSet(read_points(text))
    if file is not None and text is None:
        return read_data(file, columns)
    raise UserError('Give the points once: either --points "0, 2, 3, 10" or --data FILE.')


def present(
    report: Report, given: DataSet | None, as_json: bool, out: Path | None, own: Path | None
) -> None:
    templates = partial(CATALOGUE.templates, own)  # JSON alone has no need to load them
    if given and given.columns:
        note(plain(templates().render("documents/columns.md.j2", given=given)))
    if out:
        for message in report.document(templates()).save(out, templates()):
            note(message)
        note(f"Wrote {out}")
    if as_json:
        show_json(report.as_json())
    elif not out:
        show(report.document(templates()).markdown)
