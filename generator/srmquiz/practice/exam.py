"""A timed paper that the student moves about in. No mark shows until it is handed in."""

import re
from collections.abc import Iterable
from contextlib import suppress

from srmquiz.exact.grammar import Unreadable
from srmquiz.grading.marking import Mark
from srmquiz.grading.reading import AnswerReader
from srmquiz.practice.attempt import Attempt
from srmquiz.practice.records import SECONDS_A_QUESTION
from srmquiz.practice.sitting import HINT, QUIT, SKIP, Sitting
from srmquiz.quiz.model import Part, Question

# No single letters for these: `b` is an option.
_NEXT, _BACK, _LIST, _SUBMIT = (*SKIP, "next"), ("back", "previous"), "list", ("submit", "hand in")
_GO = re.compile(r"go(?: ?to)?(?![a-z]) *(.*)")


class Exam(Sitting):
    """Its places are the parts in order, and then the last page, which lists the answers."""

    def sit(self, questions: Iterable[Question], count: int, reopened: bool = False) -> None:
        self.attempts = [Attempt(each, in_exam=True, reopened=reopened) for each in questions]
        self._parts = [
            (number, part)
            for number, attempt in enumerate(self.attempts, 1)
            for part in attempt.question.parts
        ]
        self._last_page = len(self._parts)
        self._place, self._is_over = 0, False
        self.say("exam_welcome", count, count * SECONDS_A_QUESTION // 60)
        # As in the real exam, time saved on one question is there for the next.
        self._seconds_left: float = count * SECONDS_A_QUESTION
        self._counted_to = self.clock()
        with suppress(EOFError, KeyboardInterrupt):
            self._show(self.attempts[0], 1, count)
            self._ask()
            while not self._is_over:
                self._take_line()
        self._hand_in(is_finished=self._is_over or self._place == self._last_page)

    @property
    def _here(self) -> tuple[Attempt, Part] | None:
        return None if self._place == self._last_page else self._at(self._place)

    def _at(self, place: int) -> tuple[Attempt, Part]:
        number, part = self._parts[place]
        return self.attempts[number - 1], part

    def _blanks(self, start: int = 0) -> list[int]:
        places = ((place, *self._at(place)) for place in range(start, self._last_page))
        return [place for place, attempt, part in places if part.id not in attempt.marks]

    def _take_line(self) -> None:
        try:
            line = self.dialogue.answer(self._seconds_left).strip()
        finally:
            self._count_time()
        if self._is_over:
            self.say("time_up")
        elif not self._obey(line.lower()):
            if self._here:
                self._answer(*self._here, line)
            elif not self.dialogue.is_typed:
                # A script may have more lines than there are parts, or lines without end.
                self._is_over = True
            elif line.isdecimal():
                self._go(line)
            else:
                self.say("exam_last_page")

    def _count_time(self) -> None:
        now = self.clock()
        spent, self._counted_to = min(now - self._counted_to, self._seconds_left), now
        self._seconds_left -= spent
        self._is_over = self._seconds_left <= 0
        if self._here:
            self._here[0].spend(spent)

    def _obey(self, command: str) -> bool:
        """False if it is no command here."""
        if command in QUIT:
            raise EOFError
        if command in _SUBMIT and self._here and self._blanks():
            self._turn_to(self._last_page)
        elif command in _SUBMIT:
            self._is_over = True
        elif command in _NEXT and self._here:
            self._turn_to(self._place + 1)
        elif command in _BACK:
            self._turn_to(max(self._place - 1, 0))
        elif wanted := _GO.fullmatch(command):
            self._go(wanted[1])
        elif command == _LIST:
            self.say("exam_list", self.attempts)
            self._ask()
        elif command in HINT and self._here:
            self.say("hint", (), True)
        elif command == "help":
            self.say("exam_commands")
        else:
            return False
        return True

    def _go(self, label: str) -> None:
        for place, (number, part) in enumerate(self._parts):
            if re.sub(r"[ ()]", "", label) in (str(number), f"{number}{part.letter}"):
                self._turn_to(place)
                return
        self.say("no_such_question", len(self.attempts))

    def _turn_to(self, place: int) -> None:
        left, self._place = self._here, place
        if left:
            self._save(left[0])
        if self._here is None:
            self.say("exam_list", self.attempts)
        elif not left or left[0] is not self._here[0]:
            self._show(self._here[0], self._parts[place][0], len(self.attempts))
        self._ask()

    def _ask(self) -> None:
        if self._here is None:
            self.say("exam_last_page")
            return
        attempt, part = self._here
        self.say("part", part)
        if mark := attempt.marks.get(part.id):
            self.say("answer_so_far", mark.given)

    def _answer(self, attempt: Attempt, part: Part, line: str) -> None:
        if not line:
            self.say("unreadable", Mark(part.id, line, "blank"))
            return
        question = attempt.question
        try:
            is_plain = _is_plain(AnswerReader(question, part, self.marker.quantity), line)
        except Unreadable as why:
            self.say("unreadable", Mark(part.id, line, "review", cause=str(why)))
            return
        # All its parts are marked afresh, as a later one may follow from this one.
        given = {id_: mark.given for id_, mark in attempt.marks.items()} | {part.id: line}
        marks = self._marker_of(question).question(question, given)
        attempt.marks = {mark.id: mark for mark in marks if mark.given}
        if not is_plain:
            self.say("unusual_form")
        self._turn_to(min(self._blanks(self._place), default=self._last_page))

    def _save(self, attempt: Attempt) -> None:
        marked = {id_ for id_, mark in attempt.marks.items() if mark.status != "review"}
        parts = (part for part in attempt.question.parts if part.id in marked)
        self.history.save(attempt, list(map(attempt.past_answer, parts)))

    def _hand_in(self, is_finished: bool) -> None:
        for attempt in self.attempts:
            attempt.handed_in = is_finished
            if is_finished or attempt.seconds is not None:
                self._save(attempt)
        score = sum(each.share for each in self.attempts)
        self.say("exam_result", self.attempts, score, len(self.attempts))
        self._offer_missed()


def _is_plain(reader: AnswerReader, line: str) -> bool:
    """Or raises Unreadable. The marker asks again only if an odd answer is wrong, which tells."""
    if reader.part.style == "choice":
        return bool(reader.chosen(line))
    return bool(reader.pasted_range(line)) or all(each.plain for each in reader.typed(line))
