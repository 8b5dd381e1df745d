"""Tells which item of the bank a download's question text is: by its code, or else its wording."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from srmquiz.course.inputs.downloads.responses import Site, as_bare_text, skeleton, without_tags
from srmquiz.export.platforms import html
from srmquiz.quiz.model import QUIZ_CODE, Question, Quiz

_CODE = re.compile(rf"(?P<quiz>{QUIZ_CODE})-(?P<number>\d{{1,3}})-(?P<version>[A-Z]{{1,3}})\b")


@dataclass(frozen=True)
class Item:
    number: int
    version: str
    question: Question


@dataclass(frozen=True)
class Bank:
    quiz: Quiz
    site: Site

    @cached_property
    def items(self) -> list[Item]:
        """A question that is the same in every version is one item."""
        first = self.quiz.versions[0].questions
        return [
            Item(number, version.id, question)
            for at, version in enumerate(self.quiz.versions)
            for number, question in enumerate(version.questions, 1)
            if not at or question != first[number - 1]
        ]

    def candidates(self, text: str, responses: Sequence[str]) -> list[Item]:
        """Those that a question may be, given all that the class answered to it."""
        if code := _CODE.search(text):
            version, number = self.quiz.version_named(code["version"]), int(code["number"])
            if code["quiz"] != self.quiz.quiz or not version:
                return []
            questions = version.questions[number - 1 : number] if number else ()
            return [Item(number, version.id, question) for question in questions]
        shown = _wording(text)
        found = [item for item, pieces in self._wordings if all(each in shown for each in pieces)]
        # Versions may differ only in their options, or in the order of those.
        if self.site.lists_options:
            lists = [(item, self._option_lists(item)) for item in found]
            found = [
                item for item, parts in lists if all(";".join(each) in shown for each in parts)
            ] or [item for item, parts in lists if all(o in shown for each in parts for o in each)]
        return [item for item in found if self._offers(item, responses)] or found

    def _option_lists(self, item: Item) -> list[list[str]]:
        return [
            [_wording(as_bare_text(choice.text)) for choice in part.choices]
            for part in self.site.platform.markable(item.question).parts
            if part.style == "choice"
        ]

    def _offers(self, item: Item, responses: Sequence[str]) -> bool:
        answers = (each for cell in responses for each in self.site.answers(item.question, cell))
        return not any(answer.doubt for answer in answers)

    @cached_property
    def _wordings(self) -> list[tuple[Item, list[str]]]:
        def pieces(question: Question) -> list[str]:
            texts = [
                question.stem,
                *(p.prompt for p in self.site.platform.markable(question).parts),
            ]
            # The sites write a picture or a rule each in its own way.
            between = (each for text in texts for each in re.split("<(?:img|hr)[^>]*>", html(text)))
            return [_wording(without_tags(each)) for each in between]

        return [(item, pieces(item.question)) for item in self.items]


def code_in(text: str) -> str:
    code = _CODE.search(text)
    return code[0] if code else ""


def _wording(text: str) -> str:
    """Without Moodle's signs for a quotation and a bullet."""
    return re.sub("[>*]", "", skeleton(text))
