"""Reads a key a version at a time, and keeps only what gives marks and their diagnoses."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, BinaryIO

from msgspec import DecodeError, Meta, Raw, Struct, json, structs

from srmquiz import limits
from srmquiz.quiz.keyfile import check_key, key_path, read_key, uncollected
from srmquiz.quiz.model import FORMAT, Part, Question, Quiz, Version


class _Versions(Struct):
    versions: Annotated[list[Raw], Meta(min_length=1)]


def read_lean_key(path: Path) -> Quiz:
    """Without solutions and hints, so it must never be printed or stored."""
    path = key_path(path)
    try:
        if path.is_file() and (size := path.stat().st_size) <= limits.KEY_BYTES:
            with path.open("rb") as file, uncollected(size):
                quiz, spans = _outline(file.read())
                quiz = structs.replace(quiz, versions=tuple(_versions(file, spans)))
            if quiz.format in range(1, FORMAT + 1):
                check_key(quiz, path)
                return quiz
    except (OSError, UnicodeDecodeError, DecodeError, RecursionError):
        pass
    # It reads pipes and other encodings too, and says what is wrong with the rest.
    return read_key(path)


def _outline(data: bytes) -> tuple[Quiz, list[range]]:
    """The quiz without its versions, and where each of those lies in the file."""
    spans: list[range] = []
    end = 0
    for raw in json.decode(data, type=_Versions).versions:
        version = memoryview(raw)
        # Only a comma and spaces lie between one version and the next.
        start = data.index(version[:1] if spans else version, end)
        end = start + len(version)
        spans.append(range(start, end))
    return json.decode(data[: spans[0].start] + data[end:], type=Quiz), spans


def _versions(file: BinaryIO, spans: list[range]) -> Iterator[Version]:
    decoder, shared = json.Decoder(Version), cache(lambda value: value)

    def lean_part(part: Part) -> Part:
        mistaken = part.mistaken if part.style == "typed" else ()
        prompts, fields = shared(part.prompts), shared(part.fields)
        return structs.replace(part, mistaken=mistaken, prompts=prompts, fields=fields)

    def lean(question: Question) -> Question:
        parts, names = tuple(map(lean_part, question.parts)), shared(question.conventions)
        return structs.replace(
            question, parts=parts, conventions=names, solution="", hints=(), figures=()
        )

    for span in spans:
        file.seek(span.start)
        version = decoder.decode(file.read(len(span)))
        yield structs.replace(version, questions=tuple(map(lean, version.questions)))
