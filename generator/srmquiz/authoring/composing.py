"""Makes one question: aims its keys, looks for data that suits them, and has it worded."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from random import Random

from srmquiz.authoring.options import SLIP_FLAW, Aim, Selection, choose
from srmquiz.authoring.topic import Draft, Draw, PartDraft, Topic
from srmquiz.authoring.wording import QuestionWriter, TopicTemplates
from srmquiz.errors import TooFewQuestions
from srmquiz.exact.storage import store
from srmquiz.quiz.model import Question, Slot

MOST_PARTS = 8
_DRAFTS, _OUTCOMES, _AIMS = 40, 4, 8


@dataclass(frozen=True)
class _Candidate:
    writer: QuestionWriter
    parts: list[PartDraft[object]]
    selections: list[Selection]
    flaws: int


def compose(
    topic: Topic,
    slot: Slot,
    number: int,
    rng: Random,
    templates: TopicTemplates,
    taken: set[str],
    first_setting: int = 0,
) -> Question:
    """A question unlike those `taken`, which it joins. Neighbours take the stories in turn."""
    found = _for_fresh_aims(topic, slot, rng, templates, taken)
    best = next(found, None)
    if best is None:
        raise TooFewQuestions(
            f"The topic {topic.name} has too few different questions for this quiz: "
            f"none is left for question {number}. Ask for fewer."
        )
    if not _invites(best, slot.tempting):
        # An aim can rule the mistake out, as when it gives more than a key that is to come last.
        best = next((each for each in found if _invites(each, slot.tempting)), best)
    taken.add(_identity(topic, best.writer.draft))
    parts = list(zip(best.parts, (each.options for each in best.selections), strict=True))
    return best.writer.question(number, first_setting + number, parts)


def _for_fresh_aims(
    topic: Topic, slot: Slot, rng: Random, templates: TopicTemplates, taken: set[str]
) -> Iterator[_Candidate]:
    for _ in range(_AIMS):
        # The aims outlast the outcomes: else ranks that are easy to meet would be commoner.
        aims = [Aim.drawn(rng, slot.tempting) for _ in range(MOST_PARTS)]
        draw = Draw(slot, rng, tuple(aim.rank for aim in aims))
        for _ in range(_OUTCOMES):
            drafts = islice(topic.form_named(slot.form).drafts(draw), _DRAFTS)
            fresh = (each for each in drafts if _identity(topic, each[1]) not in taken)
            if best := _good_enough(_candidates(fresh, draw, aims, templates), slot.tempting):
                yield best
                break


def _identity(topic: Topic, draft: Draft) -> str:
    return repr((topic.name, draft.identity or store(draft.givens)))


def _candidates(
    drafts: Iterator[tuple[object, Draft]], draw: Draw, aims: list[Aim], templates: TopicTemplates
) -> Iterator[_Candidate]:
    for data, draft in drafts:
        parts = [each.erased() for each in draft.parts]
        parts = [replace(part, quantity=part.quantity.fitted(part.value)) for part in parts]
        writer = QuestionWriter(templates, draw.slot, data, draft, Random(draw.rng.getrandbits(32)))
        selections = []
        for part, aim in zip(parts, aims, strict=False):
            selection = choose(part, aim, draw.rng, partial(writer.printed, part.quantity.spec))
            if selection is None:
                break
            selections.append(selection)
        else:
            yield _Candidate(writer, parts, selections, sum(each.flaws for each in selections))


def _good_enough(candidates: Iterator[_Candidate], tempting: str | None) -> _Candidate | None:
    """The best so far, as soon as it meets a standard that eases with each try."""
    best, least = None, 0
    for tried, candidate in enumerate(candidates):
        parts = len(candidate.selections)
        flaws = candidate.flaws + 20 * parts * (not _invites(candidate, tempting))
        if best is None or flaws < least:
            best, least = candidate, flaws
        if least <= (SLIP_FLAW + tried + max(tried - 2, 0)) * parts:
            break
    return best


def _invites(candidate: _Candidate, mistake: str | None) -> bool:
    options = [option for selection in candidate.selections for option in selection.options]
    offered = {wrong.mistake for option in options for wrong in option.wrongs}
    return mistake is None or mistake in offered
