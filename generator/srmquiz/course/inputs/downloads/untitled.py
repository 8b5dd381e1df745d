"""Places the columns of a Moodle report that lacks the question text, by what they hold."""

from collections.abc import Mapping, Sequence

from srmquiz.course.inputs.downloads.attempts import Reply, decimal_in
from srmquiz.course.inputs.downloads.items import Bank, Item
from srmquiz.course.inputs.downloads.layouts import NOTHING
from srmquiz.errors import UserError

_TICK = 'In Moodle\'s Responses report tick "question text", and download it again.'


def items_by_column(bank: Bank, replies: Sequence[Reply]) -> dict[int, Item]:
    """The site's order proves nothing, so a column that could be two questions is refused."""
    if len(bank.items) > len(bank.quiz.plan):
        raise UserError(f"It does not show which version of each question a student had. {_TICK}")
    cells: dict[int, list[str]] = {reply.column: [] for reply in replies}
    for reply in replies:
        cells[reply.column] += {reply.response, reply.right_answer} - {"", NOTHING}
    fitting = {
        column: [item for item in bank.items if _fits(bank, item, texts)]
        for column, texts in cells.items()
        if texts
    }
    # Beside questions that are not ours, the only column of numbers need not be ours either.
    placed = _by_elimination(fitting) if len(cells) == len(bank.items) else {}
    recognised = {
        column: [
            item
            for item in items
            if item not in placed.values() and _is_recognised(bank, item, cells[column])
        ]
        for column, items in fitting.items()
        if column not in placed
    }
    placed |= {column: items[0] for column, items in recognised.items() if len(items) == 1}
    unplaced = [column for column in fitting if column not in placed]
    left = [item for item in bank.items if item not in placed.values()]
    if len(placed) + len(left) > len(bank.items) or (unplaced and left):
        raise UserError(f"The responses alone do not show which question each column is. {_TICK}")
    # Nobody answered these, so it does not matter which is which.
    return placed | dict(zip((c for c in cells if c not in fitting), left, strict=False))


def _by_elimination(fitting: Mapping[int, list[Item]]) -> dict[int, Item]:
    placed: dict[int, Item] = {}
    for _ in fitting:
        for column, items in fitting.items():
            free = [item for item in items if item not in placed.values()]
            if column not in placed and len(free) == 1:
                placed[column] = free[0]
    return placed


def _fits(bank: Bank, item: Item, cells: Sequence[str]) -> bool:
    """Whether half or more of the answers are its options, or numbers where it asks for one."""
    given = [each for cell in cells for each in bank.site.answers(item.question, cell) if each.text]
    fit = [a for a in given if a.choice or (not a.doubt and decimal_in(a.text) is not None)]
    return 2 * len(fit) >= len(given)


def _is_recognised(bank: Bank, item: Item, cells: Sequence[str]) -> bool:
    """Whether someone gave one of its options or keys. A bare count could answer anything."""
    for cell in cells:
        answers = bank.site.answers(item.question, cell)
        for part, answer in zip(item.question.parts, answers, strict=True):
            value = decimal_in(answer.text)
            if answer.choice and value is None:
                return True
            is_typed = value is not None and not (answer.choice or answer.doubt)
            if is_typed and part.places and part.is_value(value, part.value):
                return True
    return False
