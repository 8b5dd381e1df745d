"""Finds a fault in the XML or Typst that an instructor's own template prints, and its source."""

from difflib import SequenceMatcher
from pathlib import Path
from xml.parsers import expat

from srmquiz.errors import UserError
from srmquiz.files.text import read_text

_LANGUAGES = (".xml.j2", ".svg.j2", ".typ.j2")
_COMPARED = 200


def check(printed: str, name: str, own: Path) -> None:
    """Any of the instructor's templates in the same language as `name` could be at fault."""
    language = "".join(Path(name).suffixes)
    sources = sorted(own.rglob(f"[!._]*{language}"))
    if language not in _LANGUAGES or not sources:
        return
    fault = _in_typst(printed) if language == ".typ.j2" else _in_xml(printed)
    if fault is None:
        return
    number, why = fault
    lines = printed.split("\n")
    culprit = lines[min(number, len(lines)) - 1][:_COMPARED]
    _, path, line = max(
        (SequenceMatcher(None, culprit, text[:_COMPARED]).ratio(), path, line)
        for path in sources
        for line, text in enumerate(read_text(path).split("\n"), 1)
    )
    raise UserError(f"{path}, at or near line {line}: {why}.")


def _in_xml(printed: str) -> tuple[int, str] | None:
    try:
        expat.ParserCreate().Parse(printed, True)
    except expat.ExpatError as error:
        return error.lineno, f"the XML is broken: {expat.ErrorString(error.code)}"
    return None


def _in_typst(printed: str) -> tuple[int, str] | None:
    from srmquiz.render.pdf import BadTypst, pdf

    try:
        pdf(printed)
    except BadTypst as error:
        return error.line, str(error).rstrip(".")
    return None
