"""Reads the files that users hand in."""

from pathlib import Path

from srmquiz import limits
from srmquiz.errors import UserError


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
    import charset_normalizer  # slow to import, and most commands read no text

    # In order of trust: the library's own ranking takes a lone √ or ² for Windows text.
    encodings = ["utf_8", "utf_16", "cp1252"]
    readings = charset_normalizer.from_bytes(data, cp_isolation=encodings, threshold=100)
    text = min(readings, key=lambda reading: encodings.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise UserError(f"{path} is not a text file. Save it as UTF-8 text.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)
