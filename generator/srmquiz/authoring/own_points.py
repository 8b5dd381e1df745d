"""The points in an entry of a quiz file, and the text that introduces them."""

from srmquiz import limits
from srmquiz.authoring.entries import Entry
from srmquiz.errors import UserError
from srmquiz.files.datasets import DataSet, read_data
from srmquiz.files.points import read_points
from srmquiz.render.markdown import plain
from srmquiz.render.maths import BadMaths


def text_of(entry: Entry) -> str:
    text = entry.typed("text", str, "").strip()
    limits.at_most(len(text), limits.INSTRUCTION_CHARACTERS, "characters of `text`")
    try:
        plain(text)
    except BadMaths as error:
        raise UserError(f"In `text`: {error} For a dollar sign, write \\$.") from None
    return text


def points_of(entry: Entry) -> DataSet:
    if ("points" in entry) == ("data" in entry):
        raise UserError("Your own data need either `points` or a `data` file, and not both.")
    if "columns" in entry and "points" in entry:
        raise UserError("`columns` chooses from a `data` file. With `points`, leave it out.")
    if "data" in entry:
        columns = as_text(entry.table["columns"]) if "columns" in entry else None
        return read_data(entry.path("data"), columns)
    return DataSet(read_points(as_text(entry.table["points"])))


def as_text(value: object) -> str:
    """As `solve` would be given it. A TOML list will do for text."""
    if not isinstance(value, list):
        return str(value)
    return ", ".join(f"({as_text(v)})" if isinstance(v, list) else str(v) for v in value)
