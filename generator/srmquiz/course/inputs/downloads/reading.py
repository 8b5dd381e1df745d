"""Turns a download's rows into submissions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from srmquiz.course.inputs.downloads.attempts import Attempt, Reply, counting
from srmquiz.course.inputs.downloads.items import Bank, Item, code_in
from srmquiz.course.inputs.downloads.layouts import NOTHING, Layout, MoodleLayout
from srmquiz.course.inputs.downloads.responses import CANVAS_SITE, MOODLE_SITE, Answer
from srmquiz.course.inputs.downloads.untitled import items_by_column
from srmquiz.course.inputs.evidence import Submission
from srmquiz.errors import UserError, excerpt
from srmquiz.files.tables import Row
from srmquiz.quiz.model import Quiz
from srmquiz.render.markdown import plain

_Finder: TypeAlias = Callable[[Reply], list[Item]]


def read_download(
    path: Path, layout: Layout, rows: Sequence[Row], quiz: Quiz
) -> tuple[list[Submission], list[str]]:
    """Also what was passed over, for the instructor to hear about."""
    bank = Bank(quiz, MOODLE_SITE if isinstance(layout, MoodleLayout) else CANVAS_SITE)
    attempts, passed_over = counting(layout.attempts(rows))
    replies = [reply for attempt in attempts for reply in attempt.replies]
    if not replies:
        raise UserError("It holds no finished attempt. Download it again when there is one.")
    find = _finder(bank, replies)
    strangers = list(dict.fromkeys(_named(reply) for reply in replies if not find(reply)))
    if not any(map(find, replies)):
        raise UserError(
            f"None of its questions is from quiz {quiz.quiz}: the first is {strangers[0]}. "
            "Use the key that the bank was exported from."
        )
    passed_over += [
        f"The site's {name} is no item of quiz {quiz.quiz}, and was not marked."
        for name in strangers
    ]
    return [_submission(path, attempt, bank, find) for attempt in attempts], passed_over


def _finder(bank: Bank, replies: Sequence[Reply]) -> _Finder:
    if not any(reply.question_text for reply in replies):
        by_column = items_by_column(bank, replies)
        return lambda reply: [by_column[reply.column]] if reply.column in by_column else []
    responses = defaultdict(set)
    for reply in replies:
        responses[reply.column, reply.question_text].add(reply.response)
    found = {shown: bank.candidates(shown[1], list(given)) for shown, given in responses.items()}
    return lambda reply: found[reply.column, reply.question_text]


def _named(reply: Reply) -> str:
    text = code_in(reply.question_text) or " ".join(reply.question_text.split())
    return f"question {reply.column}" + (f" ({excerpt(text)})" if text else "")


def _submission(path: Path, attempt: Attempt, bank: Bank, find: _Finder) -> Submission:
    shown: dict[int, list[Reply]] = defaultdict(list)
    for reply in attempt.replies:
        for number in {item.number for item in find(reply)}:
            shown[number].append(reply)
    answers, doubts, options, versions = {}, {}, {}, {}
    for number in sorted(shown):
        certain = [reply for reply in shown[number] if len(find(reply)) == 1]
        if len(certain) == 1:
            (item,) = find(certain[0])
            parts, versions[str(number)] = item.question.parts, item.version
            read = bank.site.answers(item.question, certain[0].response)
        else:
            parts = bank.quiz.versions[0].questions[number - 1].parts
            read = [_of_no_one_item(shown[number], is_repeated=bool(certain))] * len(parts)
        for part, answer in zip(parts, read, strict=True):
            answers[part.id] = answer.text
            if answer.doubt:
                doubts[part.id] = answer.doubt
            elif answer.choice and part.style == "choice":
                answers[part.id] = answer.choice.letter
            elif answer.choice:
                answers[part.id], options[part.id] = plain(answer.choice.text), answer.choice.letter
    return Submission(
        path.as_posix(),
        attempt.who,
        version="",
        quiz=bank.quiz.quiz,
        answers=answers,
        doubts=doubts,
        row=attempt.row,
        versions=versions,
        options=options,
        platform_score=attempt.share_without([r for r in attempt.replies if not find(r)]),
    )


def _of_no_one_item(replies: Sequence[Reply], is_repeated: bool) -> Answer:
    text = " / ".join(reply.response for reply in replies if reply.response not in ("", NOTHING))
    if is_repeated:
        return Answer(text, doubt="the site showed this question more than once")
    return Answer(text, doubt="the download does not tell which item this was" if text else "")
