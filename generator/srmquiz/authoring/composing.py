"""Makes one question: draws its keys' places, finds data that suit them, and has it worded."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.own_data import on_own_data
from srmquiz.authoring.topic import Aim, ChoiceDraft, Draft, Draw, PartDraft, Topic
from srmquiz.authoring.wording import QuestionWriter, TopicTemplates
from srmquiz.errors import TooFewQuestions
from srmquiz.exact.storage import store
from srmquiz.quiz.model import LETTERS, Question, Slot

MOST_PARTS = 8
_DATA_SETS, _ATTEMPTS, _AIMS = 80, 12, 4
_TRIES_TO_TEMPT = 12


@dataclass(frozen=True)
class _Found:
    data: object
    draft: Draft
    parts: list[tuple[PartDraft[object], list[ChoiceDraft[object]]]]

    def invites(self, mistake: str | None, slot: Slot) -> bool:
        if mistake is None:
            return True
        if slot.style == "typed":
            return any(wrong.mistake == mistake for part, _ in self.parts for wrong in part.telling)
        options = [option for _, options in self.parts for option in options]
        return any(wrong.mistake == mistake for option in options for wrong in option.wrongs)


def compose(
    topic: Topic,
    slot: Slot,
    number: int,
    rng: Random,
    templates: TopicTemplates,
    taken: set[str],
    setting: int = 0,
) -> Question:
    """A question unlike those `taken`, which it joins."""
    if slot.given is not None:
        data, draft, parts = on_own_data(topic, slot, templates.subject.own_data, rng)
        return QuestionWriter(templates, slot, data, draft, rng).question(number, setting, parts)
    tries = filter(None, (_search(topic, slot, rng, taken) for _ in range(_AIMS)))
    found = next(tries, None)
    if found is None:
        raise TooFewQuestions(
            f"The topic {topic.name} has too few different questions for this quiz: "
            f"none is left for question {number}. Ask for fewer."
        )
    if not found.invites(slot.tempting, slot):
        # A place can rule the mistake out, as when it gives more than a key that is to come last.
        more = filter(None, (_search(topic, slot, rng, taken) for _ in range(_TRIES_TO_TEMPT)))
        found = next((each for each in more if each.invites(slot.tempting, slot)), found)
    taken.update(_facts(slot, found.draft), [_identity(topic, found.draft)])
    writer = QuestionWriter(templates, slot, found.data, found.draft, rng)
    return writer.question(number, setting, found.parts)


def would_invite(topic: Topic, slot: Slot, rng: Random) -> bool:
    """Whether the first question that `compose` finds with `rng` invites the slot's mistake."""
    found = _search(topic, slot, rng, set())
    return found is not None and found.invites(slot.tempting, slot)


def _search(topic: Topic, slot: Slot, rng: Random, taken: set[str]) -> _Found | None:
    """The places outlast every attempt: else those that are easy to meet would be commoner."""
    favoured = (slot.tempting,) if slot.tempting else topic.lessons
    aims: list[Aim[object]] = [
        Aim(rng.randrange(len(LETTERS)), rng.randrange(3), favoured, rng) for _ in range(MOST_PARTS)
    ]
    draw = Draw(slot, rng, tuple(aim.place for aim in aims))
    for attempt in range(_ATTEMPTS):
        drafts = islice(topic.form_named(slot.form).drafts(draw), _DATA_SETS)
        for found in _meeting(drafts, [replace(aim, seed=rng.getrandbits(32)) for aim in aims]):
            is_fresh = attempt > 0 or taken.isdisjoint(_facts(slot, found.draft))
            if is_fresh and _identity(topic, found.draft) not in taken:
                return found
    return None


def _meeting(drafts: Iterator[tuple[object, Draft]], aims: list[Aim[object]]) -> Iterator[_Found]:
    for data, draft in drafts:
        parts = [each.erased() for each in draft.parts]
        with_options = []
        for part, aim in zip(parts, aims, strict=False):
            part = replace(part, quantity=part.quantity.fitted(part.value))
            options = (part.plan or Neighbours()).options(part, aim)
            if options is None:
                break
            with_options.append((part, options))
        else:
            yield _Found(data, draft, with_options)
        aims = [
            replace(aim, earlier_keys=(*aim.earlier_keys, part.value))
            for part, aim in zip(parts, aims, strict=False)
        ]


def _identity(topic: Topic, draft: Draft) -> str:
    return repr((topic.name, draft.identity or store(draft.givens)))


def _facts(slot: Slot, draft: Draft) -> set[str]:
    """Within one entry of a quiz file, so that editing it changes no other's statements."""
    return {f"{slot.draw.partition('/')[0]}/{fact}" for fact in draft.facts}
