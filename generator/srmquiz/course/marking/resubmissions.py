"""Which of one student's submissions count, as a results folder is graded into again and again."""

from collections.abc import Sequence

from msgspec import structs

from srmquiz.course.inputs.evidence import Submission


def counted(history: Sequence[Submission]) -> list[Submission]:
    """The latest grading that brought any answers. A blank row erases nothing."""
    answered = [each for each in history if not each.is_blank]
    latest = max((each.grading for each in answered), default=0)
    return [each for each in answered if each.grading == latest]


def with_new(history: Sequence[Submission], given: Sequence[Submission]) -> list[Submission]:
    answered = [each for each in given if not each.is_blank]
    if not answered:
        return list(history or given[:1])
    current = counted(history)
    is_unchanged = list(map(_content, answered)) == list(map(_content, current))
    if is_unchanged:
        # The same answers may have moved to another row or file.
        history = [each for each in history if each not in current]
    elif all(_was_replaced(each, history, current) for each in answered):
        # Grading the class's sheet again must not undo a correction that came in another file.
        return list(history)
    grading = 1 + max((each.grading for each in history), default=0)
    return [*history, *(structs.replace(each, grading=grading) for each in answered)]


def displaced(history: Sequence[Submission]) -> list[Submission]:
    """For each other file, its last answers, where they differ from those that now count."""
    current = counted(history)
    last_in = {each.file: each for each in history if not each.is_blank}
    return [
        each
        for each in last_in.values()
        if not any(each.file == now.file or _content(each) == _content(now) for now in current)
    ]


def rewrites(history: Sequence[Submission], new: Submission) -> bool:
    """Whether it changes most of the answers that count, as a mere correction does not."""
    for old in counted(history):
        answered = [part for part, text in old.answers.items() if text]
        changed = [
            part for part in answered if new.answers.get(part) not in (None, "", old.answers[part])
        ]
        if 2 * len(changed) > len(answered):
            return True
    return False


def _was_replaced(
    given: Submission, history: Sequence[Submission], current: Sequence[Submission]
) -> bool:
    same_name = [each for each in history if each.file_name == given.file_name]
    if any(each in current for each in same_name):
        return False
    return _content(given) in map(_content, counted(same_name))


def _content(submission: Submission) -> tuple[object, ...]:
    answers = {part: text for part, text in submission.answers.items() if text}
    return submission.version, submission.versions, answers, sorted(submission.doubts)
