"""Sorts the lines of one student's text file into details and answers."""

import re
import unicodedata
from collections.abc import Sequence

from srmquiz.classes.columns import role_of
from srmquiz.errors import excerpt

_LINE = re.compile(
    r"(?:[-*•] )?(?:(?:q|question|part|no\.)[ .]*)?#?(?:\((?=\d+[a-z]?\)))?(?P<number>\d{1,3})"
    r"(?P<letter>\.?[a-z](?![a-z])|[.):]? ?\([a-z]\)|[.):]? [a-z](?=[.):]))?(?P<rest>.*)",
    re.IGNORECASE,
)
_AFTER_ID = re.compile(r"\s*(?:\.(?![0-9])|[):=,;]|[-–—](?=\s|[a-z]))*\s*", re.IGNORECASE)
_PAGE_FOOT = re.compile(
    r"(?:quiz (?P<quiz>(?:[a-z]\d){2}[a-z]))?\W*(?:version (?P<version>\w{1,3}))?", re.IGNORECASE
)
_NUMBERED = re.compile(r"\d+[a-z]?[.)] ")
_GOES_ON = re.compile(r"[{(] ?[-x\d]|c(?:ent(?:er|re))?[ _]?\d ?[=:]", re.IGNORECASE)
_MAY_ANSWER = re.compile(r"\d|\b(?:[A-E]|(?i:yes|no))\b")


class TextAnswers:
    def __init__(self, lines: Sequence[str], ids: Sequence[str]) -> None:
        self.ids = ids
        self.details: dict[str, str] = {}
        self.answers: dict[str, str] = {}
        self.doubts: dict[str, str] = {}
        self.stray: list[str] = []
        self._number, self._last = "", ""
        for line in lines:
            if not self._take_details(line):
                self._take(line)

    def _take_details(self, line: str) -> bool:
        heading, value = [*re.split(r"\s*[:=\t]\s*", line, maxsplit=1), None][:2]
        if heading and value is not None and role_of(heading):
            self.details[heading] = value
            return True
        if foot := _PAGE_FOOT.fullmatch(line):
            found = {name: text for name, text in foot.groupdict().items() if text}
            self.details |= found
            return bool(found)
        return False

    def _take(self, line: str) -> None:
        if self.answers.get(self._last) == "" and re.match(r"\d+[.,/]\d", line):
            # Under a bare "1.", the line "3.5" is its answer and has nothing to do with part 3.
            self._continue(line)
            return
        if numbered := _LINE.fullmatch(line):
            self._number = numbered["number"]
            is_bare = not (numbered["letter"] or numbered["rest"].strip(".):"))
            if is_bare and self._number + "a" in self.ids:
                return
        elif re.match(r"\(?[a-zA-Z][.)]", line) and (
            self._number + line.lstrip("(")[0].lower() in self.ids
        ):
            # A lettered part on a line of its own, under its question's number.
            line = self._number + line
        if found := _answer_on(line, self.ids):
            self._record(*found)
        elif _NUMBERED.match(line):
            self._pass_over(line, f"{self._number}a")
        else:
            self._continue(line)

    def _record(self, part: str, answer: str, doubt: str) -> None:
        if self.answers.get(part, answer) != answer:
            answer, doubt = f"{self.answers[part]} / {answer}", "it is answered twice"
        self.answers[part], self._last = answer, part
        if doubt:
            self.doubts[part] = doubt

    def _continue(self, line: str) -> None:
        so_far = self.answers.get(self._last)
        if so_far == "":
            self.answers[self._last] = line
        elif so_far and (so_far[-1] in ",;" or (_GOES_ON.match(line) and _GOES_ON.match(so_far))):
            self.answers[self._last] = f"{so_far}\n{line}"
        else:
            self._pass_over(line, self._last)

    def _pass_over(self, line: str, part: str) -> None:
        """A line that may answer a part, or correct its answer, is for the instructor to judge."""
        self.stray.append(line)
        if part in self.ids and _MAY_ANSWER.search(line) and not line.startswith("#"):
            self.doubts[part] = f"the line {excerpt(line)} may belong to it"


def _answer_on(line: str, ids: Sequence[str]) -> tuple[str, str, str] | None:
    """(part, answer, doubt)."""
    start = unicodedata.normalize("NFKC", line[:3]) if re.match("[０-９]", line) else line[:3]
    match = _LINE.fullmatch(start + line[3:])
    if not match:
        return None
    number, letter, rest = str(int(match["number"])), match["letter"] or "", match["rest"]
    part = number + letter.strip(" .:()").lower()
    if part not in ids:
        # In "1c" and "1 (C)" the letter is the answer.
        part, rest = number, letter + rest
    if part not in ids or re.match(r"[\d/]", rest):
        return None
    if re.match(r"\.\d", rest):
        return part, line, "the part's number runs into the answer"
    return part, _AFTER_ID.sub("", rest, count=1), ""
