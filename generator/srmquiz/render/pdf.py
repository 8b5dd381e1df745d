"""Compiles Typst source to PDF, and joins PDFs."""

import io
import re
import threading
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from srmquiz.errors import UserError
from srmquiz.render.typst_out import literal

_MISSING_GLYPH = re.compile(r'the text `"(?P<text>.*?)"` could not be displayed')
_STAMPS = re.compile(
    rb"""
    /CreationDate \(D:[-+Z'\d]+\)      # in the document's information
    | /ID \[ (?:<[0-9A-F]{32}>){2} \]   # in the trailer
    """,
    re.VERBOSE,
)
# Typst may read any file under its root, which would otherwise be the user's folder.
_ROOT = Path(__file__).parent
_compilers = threading.local()


class MissingGlyph(UserError):
    pass


class BadTypst(UserError):
    line = 1


def pdf(source: str, root: Path = _ROOT) -> bytes:
    """Tagged and with its fonts inside. The machine's own fonts serve only for other scripts."""
    try:
        return _compiled(source, root, system_fonts=False)
    except MissingGlyph:
        return _compiled(source, root, system_fonts=True)


def pdf_of_files(main: str, files: Mapping[str, str]) -> bytes:
    """`files` holds what `main` includes, by name."""
    with TemporaryDirectory(prefix="srmquiz-") as folder:
        for name, source in files.items():
            Path(folder, name).write_bytes(source.encode())
        return pdf(main, Path(folder))


def png(svg: str) -> bytes:
    source = f"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes({literal(svg)}))"
    picture = _compiler(False).compile(source.encode(), root=_ROOT, format="png", ppi=144)
    assert isinstance(picture, bytes)
    return picture


@cache
def can_print(text: str) -> bool:
    """Whether some font has every letter."""
    if text.isascii():
        return True
    try:
        pdf(f'#set document(title: "-")\n#{literal(text)}')
    except MissingGlyph:
        return False
    return True


def joined(papers: Iterable[Path | bytes], on_fresh_sheets: bool = True) -> bytes:
    """One document of hundreds of papers would take Typst gigabytes, so each is set alone.

    `on_fresh_sheets` is for printing on both sides.
    """
    import pypdfium2

    whole, output = pypdfium2.PdfDocument.new(), io.BytesIO()
    for path in papers:
        if on_fresh_sheets and len(whole) % 2:
            whole.new_page(*whole.get_page_size(len(whole) - 1))
        with pypdfium2.PdfDocument(path) as paper:
            whole.import_pages(paper)
    whole.save(output)
    whole.close()
    # PDFium adds the time and a random id. Blanks of equal length keep every offset true.
    return _STAMPS.sub(lambda stamp: b" " * len(stamp[0]), output.getvalue())


def opens(path: Path) -> bool:
    """Whether there is a PDF that can be joined to others."""
    import pypdfium2

    try:
        pypdfium2.PdfDocument(path).close()
    except (OSError, pypdfium2.PdfiumError):
        return False
    return True


def _compiled(source: str, root: Path, system_fonts: bool) -> bytes:
    try:
        # PDF/UA makes a missing glyph an error instead of a box.
        document = _compiler(system_fonts).compile(source.encode(), root=root, pdf_standards="ua-1")
    except typst.TypstError as error:
        if missing := _MISSING_GLYPH.search(error.message):
            raise MissingGlyph(
                f"No font on this machine can print {missing['text']!r} in a PDF. "
                "Install a font for that script, or leave it out."
            ) from None
        fault = BadTypst(f"Typst cannot set the page: {error.message}.")
        if place := re.search(r"\.typ:(?P<line>\d+):", error.diagnostic):
            fault.line = int(place["line"])
        raise fault from None
    assert isinstance(document, bytes)
    return document


def _compiler(system_fonts: bool) -> typst.Compiler:
    mine: dict[str, typst.Compiler] = vars(_compilers)
    if str(system_fonts) not in mine:
        mine[str(system_fonts)] = typst.Compiler(root=_ROOT, font_paths=_fonts(system_fonts))
    return mine[str(system_fonts)]


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system_fonts)
