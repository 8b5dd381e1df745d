"""Reads the files that users hand in."""

from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError

# What editors and spreadsheets save. A short file gives too little evidence to choose among more.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)


def read_bytes(path: Path, limit: int = limits.INPUT_BYTES) -> bytes:
    try:
        too_large = path.stat().st_size > limit
        with path.open("rb") as file:
            data = b"" if too_large else file.read(None if path.is_file() else limit + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if too_large or len(data) > limit:
        raise UserError(f"{path} is larger than the limit of {limit // 10**6:,} MB.")
    return data


def decode(data: bytes, path: Path) -> str:
    import chardet  # slow to import, and most commands read no text

    found = chardet.detect(data, max_bytes=limits.INPUT_BYTES, include_encodings=_ENCODINGS)
    try:
        text = data.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise UserError(f"{path} is not a text file. Save it as UTF-8 text.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
