"""Reads a question that the instructor wrote."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from urllib.parse import unquote

from msgspec import structs

from srmquiz import limits
from srmquiz.answers.number import Number
from srmquiz.answers.option import Option
from srmquiz.authoring.entries import Entry
from srmquiz.authoring.own_text import OwnText
from srmquiz.errors import UserError, excerpt
from srmquiz.exact.grammar import Unreadable, read_exact
from srmquiz.exact.storage import store
from srmquiz.exact.surd import Exact, rounded
from srmquiz.quiz.model import OWN_LETTERS, OWN_TOPIC, SLIP, Choice, Part, Prompts, Question
from srmquiz.quiz.pictures import address_of
from srmquiz.render.markdown import escaped, plain
from srmquiz.render.pictures import fitted_png
from srmquiz.render.templates import Templates, load_templates

KEYS = ("text", "options", "answer", "places", "solution", "feedback", "picture", "description")
_USUAL_PLACES = 2


def read_question(entry: Entry, marks: Fraction) -> Question:
    album = _Album(entry.folder)
    stem, solution = (_blocks(entry, key, album) for key in ("text", "solution"))
    if not stem:
        raise UserError("`text` is empty. Write the question there.")
    description = entry.typed("description", str, "")
    if "picture" in entry:
        name = entry.typed("picture", str, "")
        with _at("`picture`"):
            stem += "\n\n" + album.add(name, description)
    elif description:
        raise UserError("`description` describes a `picture`, and there is none.")
    if "answer" not in entry:
        raise UserError('It has no `answer`. Give a letter such as "B", or a number.')
    part = _with_options(entry) if "options" in entry else _typed(entry)
    worth = int(marks) if marks.denominator == 1 else str(marks)
    return Question(
        topic=OWN_TOPIC,
        form=part.style,
        outcome="",
        difficulty="medium",
        passes=0,
        givens={},
        conventions=(),
        stem=stem,
        parts=(structs.replace(part, marks=worth),),
        hints=(),
        solution=solution,
        figures=(),
        pictures=tuple(dict.fromkeys(album.pictures)),
    )


def on_paper(written: Question, number: int, templates: Templates) -> Question:
    """A version's copy. The pictures stay in the plan, so that the key holds them once."""
    (part,) = written.parts
    typed = "" if part.choices else templates.say("marking.md.j2", "own_number", part.places)
    part = structs.replace(part, id=str(number), prompts=Prompts("", typed))
    return structs.replace(written, parts=(part,), pictures=())


class _Album:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.pictures: list[bytes] = []

    def add(self, name: str, description: str) -> str:
        if "://" in name or name.startswith("data:"):
            raise UserError(
                f"{excerpt(name)} is not a file. Save the picture beside the quiz file."
            )
        limits.at_most(len(self.pictures) + 1, limits.PICTURES, "pictures in one question")
        self.pictures.append(png := fitted_png(self.folder / name))
        said = escaped(description) or load_templates().caption("own_picture")
        return f"![{said}]({address_of(png)})"


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"in {place}: {error}") from None


def _blocks(entry: Entry, key: str, album: _Album) -> str:
    source = entry.typed(key, str, "")
    with _at(f"`{key}`"):
        return OwnText(lambda address, said: album.add(unquote(address), said)).blocks(source)


def _line(value: object, place: str) -> str:
    with _at(place):
        if type(value) not in (str, int, Decimal):
            raise UserError("It must be text in quotes.")
        return OwnText().line(str(value))


def _with_options(entry: Entry) -> Part:
    options = entry.typed("options", list, [])
    if not 2 <= len(options) <= len(OWN_LETTERS):
        raise UserError(
            f"`options` must list 2 to {len(OWN_LETTERS)} options, not {len(options)}. "
            "Leave it out for a typed number."
        )
    if "places" in entry:
        raise UserError("`places` is for a typed number. Drop it, or drop `options`.")
    texts: dict[str, str] = {}
    for letter, option in zip(OWN_LETTERS, options, strict=False):
        if not (text := _line(option, f"option {letter}")):
            raise UserError(f"Option {letter} is empty. Write it, or take it out.")
        if twins := [other for other in texts if plain(texts[other]) == plain(text)]:
            raise UserError(f"Options {twins[0]} and {letter} are the same. Change one.")
        texts[letter] = text
    answer = _letter(entry.table["answer"], list(texts), "`answer`")
    feedback = _feedback(entry, list(texts))
    choices = tuple(
        Choice(each, text, each, None if each == answer else SLIP, diagnosis=feedback.get(each, ""))
        for each, text in texts.items()
    )
    return structs.replace(_BLANK, value=answer, answer=answer, choices=choices)


def _letter(given: object, letters: list[str], what: str) -> str:
    letter = str(given).strip(" ().").upper()
    if letter not in letters:
        raise UserError(
            f"{what} must be the letter of one option, {letters[0]} to {letters[-1]}, "
            f"not {excerpt(str(given))}."
        )
    return letter


def _feedback(entry: Entry, letters: list[str]) -> dict[str, str]:
    given = entry.table.get("feedback", {})
    if isinstance(given, list) and len(given) == len(letters):
        given = dict(zip(letters, given, strict=True))
    if not isinstance(given, dict):
        raise UserError(
            f'`feedback` must list {len(letters)} texts, one for each option ("" for none), '
            'or name the letters, as in { B = "..." }.'
        )
    return {
        _letter(key, letters, "A key of `feedback`"): _line(text, f"the feedback on {key}")
        for key, text in given.items()
    }


def _typed(entry: Entry) -> Part:
    if "feedback" in entry:
        raise UserError("`feedback` goes with `options`. For a typed number, use `solution`.")
    given = str(entry.table["answer"])
    try:
        value = read_exact(given)
    except Unreadable as why:
        raise UserError(
            f"Cannot read the `answer` {excerpt(given)} as a number: {why}. "
            'Give one such as "13/2", or add `options`.'
        ) from None
    kind = _precision(entry, value)
    return structs.replace(
        _BLANK,
        kind=kind.name,
        places=kind.places,
        style="typed",
        value=store(value),
        answer=kind.typed(value),
    )


def _precision(entry: Entry, value: Exact) -> Number:
    is_whole = value == rounded(value, 0)
    usual = Number(0) if is_whole else Number(_USUAL_PLACES).fitted(value)
    places = entry.typed("places", int, usual.places or 0)
    if not 0 <= places <= limits.PLACES:
        raise UserError(f"`places` must be from 0 to {limits.PLACES}, not {places}.")
    if not (places or is_whole):
        raise UserError("With `places = 0`, give the `answer` as the whole number that you expect.")
    if value != 0 and rounded(value, places) == 0:
        raise UserError(f"The `answer` is 0 to {places} decimal places. Raise `places`.")
    return Number(places)


_BLANK = Part(
    kind=Option.name,
    asks=OWN_TOPIC,
    id="",
    marks=1,
    style="choice",
    value=None,
    answer="",
    prompts=Prompts("", ""),
    choices=(),
    mistaken=(),
)
