"""Sorts the lines of one student's text file into details and answers."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from srmquiz.course.inputs.headings import role_of
from srmquiz.errors import excerpt
from srmquiz.quiz.model import QUIZ_CODE

_LINE = re.compile(
    r"""
    (?: [-*•]\ )?                              # a bullet
    (?: (?:q|question|part|no\.) [ .]* )? \#?  # a word before the number
    (?: \( (?=\d+[a-z]?\)) )?                  # the bracket that opens (3a)
    (?P<number> \d{1,3} )
    (?P<letter> \.?[a-z] (?![a-z])             # 3a or 3.a
              | [.):]? \ ? \([a-z]\)           # 3(a) or 3. (a)
              | [.):]? \ [a-z] (?=[.):])       # 3 a) or 3. a.
    )?
    (?P<rest> .* )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_ID = re.compile(
    r"""
    (?: [\s):=,;]
      | \. (?![0-9])        # a full stop, but not the point of .5
      | [-–—] (?=\s|[a-z])  # a dash, but not the minus of -5
    )*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAINLY_NUMBERED = re.compile(
    r"""
      \W* [qpn\#] \D* \d                    # Q3, Part 3, No. 3 or #3
    | \W* \d+ (?: [a-z]\b | \ ?\([a-z]\) )  # 3a or 3 (a)
    | \W* \d+ (?: [):] | \.(?!\d) )         # 3) or 3. but not 3.5
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LETTERED = re.compile(r"\(?(?P<letter>[a-zA-Z])[.)](?P<rest>.*)")
_AFTER_HEADING = re.compile(r"\s*[:=\t]\s*")
_CODE, _VERSION = rf"(?:quiz|code):? (?P<quiz>{QUIZ_CODE})", r"version (?P<version>\w{1,3})"
_PAGE_FOOT = re.compile(rf"(?:{_CODE})?\W*(?:{_VERSION})?", re.IGNORECASE)
_OPENING_BRACKET, _NAMED_CENTER = r"[{(] ?[-x\d]", r"(?:c|center|centre|centroid)[ _]?\d ?[=:]"
_GOES_ON = re.compile(f"{_OPENING_BRACKET}|{_NAMED_CENTER}", re.IGNORECASE)
_NO_WORDS, _MARKUP, _SIGN_OFF = r"\W*$", "# |//|```", r"thank|regards|(?:the )?end\b"
_ASIDE = re.compile(f"{_NO_WORDS}|{_MARKUP}|{_SIGN_OFF}", re.IGNORECASE)


class _Headed(NamedTuple):
    part: str
    answer: str
    doubt: str = ""


class TextAnswers:
    def __init__(self, lines: Sequence[str], ids: Sequence[str]) -> None:
        self.ids = ids
        self.details: dict[str, str] = {}
        self.answers: dict[str, str] = {}
        self.doubts: dict[str, str] = {}
        self.stray: list[str] = []
        self._number, self._last = "", ""
        self._plainly_numbered = self._lettered = False
        """How the last part was headed: as "3." rather than "3"; as "(b)" rather than "3b"."""
        self._if_unanswered: dict[str, str] = {}
        for line in lines:
            if not self._take_details(line):
                self._take(line)
        for part, line in self._if_unanswered.items():
            if part in ids and part not in self.answers:
                self._doubt(part, line)

    @property
    def _awaiting(self) -> bool:
        return self.answers.get(self._last) == ""

    def _is_next(self, part: str) -> bool:
        return (self._last, part) in pairwise(self.ids)

    def _take_details(self, line: str) -> bool:
        heading, *value = _AFTER_HEADING.split(line, maxsplit=1)
        if value and role_of(heading):
            self.details[heading] = value[0]
            return True
        if foot := _PAGE_FOOT.fullmatch(line):
            found = {name: text for name, text in foot.groupdict().items() if text}
            self.details |= found
            return bool(found)
        return False

    def _take(self, line: str) -> None:
        lettered = self._is_lettered_part(line)
        headed = self._number + line if lettered else line
        found, plain = _answer_on(headed, self.ids), bool(_PLAINLY_NUMBERED.match(headed))
        if not plain and self._is_more_likely_an_answer(line, found):
            if found and found.answer:
                self._if_unanswered[found.part] = line
            self._continue(line)
            return
        if numbered := _LINE.fullmatch(headed):
            self._number = numbered["number"]
        if found:
            self._plainly_numbered, self._lettered = plain, lettered
            self._record(*found)
        elif not (numbered and (plain or self._number + "a" in self.ids)):
            self._continue(line)
        elif numbered["letter"] or numbered["rest"].strip(".):"):
            self.stray.append(line)
            self._if_unanswered[self._number + "a"] = line

    def _is_more_likely_an_answer(self, line: str, found: _Headed | None) -> bool:
        """As "13" and "2; 3" are where parts are headed "3.", though each starts like a part."""
        if not self._plainly_numbered:
            return self._awaiting and bool(re.match(r"\d+[.,/]\d", line))
        in_turn = found and found.answer and not found.doubt and self._is_next(found.part)
        return self._awaiting or not in_turn

    def _is_lettered_part(self, line: str) -> bool:
        """As "(b) 6" is under question 2, and the option "(B)" under a bare "2a." is not."""
        match = _LETTERED.fullmatch(line)
        if not match or self._number + match["letter"].lower() not in self.ids:
            return False
        if not self._awaiting or not self._last.startswith(self._number):
            return True
        is_no_option = bool(match["rest"]) or self._lettered
        return is_no_option and self._is_next(self._number + match["letter"])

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
            self.stray.append(line)
            if so_far and not _ASIDE.match(line):
                self._doubt(self._last, line)

    def _doubt(self, part: str, line: str) -> None:
        self.doubts[part] = f"the line {excerpt(line)} may belong to it"


def _answer_on(line: str, ids: Sequence[str]) -> _Headed | None:
    is_full_width = re.match("[０-９]", line)
    start = unicodedata.normalize("NFKC", line[:3]) if is_full_width else line[:3]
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
    if re.match(r"[-–.]\d", rest):
        return _Headed(part, line, "the part's number runs into the answer")
    return _Headed(part, _AFTER_ID.sub("", rest, count=1))
