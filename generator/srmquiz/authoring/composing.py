"""Makes one question: draws its keys' places, finds data that suit them, and has it worded."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from operator import attrgetter
from random import Random

from msgspec import structs

from srmquiz.authoring.options import Neighbours, Prescribed
from srmquiz.authoring.own_data import on_own_data
from srmquiz.authoring.topic import Aim, ChoiceDraft, Draft, Draw, PartDraft, Topic, count_named
from srmquiz.authoring.wording import QuestionWriter, TopicTemplates
from srmquiz.errors import TooFewQuestions
from srmquiz.exact.storage import store
from srmquiz.quiz.model import LETTERS, Question, Slot, Style

MOST_PARTS = 8
_DATA_SETS, _ATTEMPTS, _AIMS = 80, 12, 8
_AIMS_TO_TEMPT, _OUTCOMES_TO_TEMPT, _DATA_TO_TEMPT = 12, 6, 5
_SHUT_OUT_TO_GIVE_UP = 3
_DATA_WITH_SLIPS = 16
_SLIPS = attrgetter("slips")


@dataclass(frozen=True)
class _Found:
    data: object
    draft: Draft
    parts: list[tuple[PartDraft[object], list[ChoiceDraft[object]]]]

    @property
    def slips(self) -> int:
        return sum(len(options) - 1 - count_named(options) for _, options in self.parts)

    def invites(self, slot: Slot) -> bool:
        return slot.tempting is None or any(_invites(*each, slot) for each in self.parts)

    def shuts_out(self, slot: Slot) -> bool:
        """Whether the mistake is made, but only ever leads past a key that is at an end."""
        beyond = [
            _is_beyond(wrong.value, part, options)
            for part, options in self.parts
            for wrong in part.telling
            if wrong.mistake == slot.tempting
        ]
        return bool(beyond) and all(beyond)


def _is_beyond(value: object, part: PartDraft[object], options: list[ChoiceDraft[object]]) -> bool:
    numbers = part.quantity.kind.numbers
    sizes = [list(each.range or numbers(each.value)) for each in options]
    if sizes != sorted(sizes):
        return False
    size, key = list(numbers(value)), list(numbers(part.value))
    return (size < key and options[0].is_key(part.value)) or (
        size > key and options[-1].is_key(part.value)
    )


def _invites(part: PartDraft[object], options: list[ChoiceDraft[object]], slot: Slot) -> bool:
    """An option that takes a second mistake as well would not catch one who makes this alone."""
    if slot.style == "typed":
        return any(wrong.mistake == slot.tempting for wrong in part.telling)
    return any(
        (all if option.combined else any)(wrong.mistake == slot.tempting for wrong in option.wrongs)
        for option in options
        if option.wrongs
    )


def compose(
    topic: Topic,
    slot: Slot,
    number: int,
    rng: Random,
    templates: TopicTemplates,
    taken: set[str],
    setting: int = 0,
    paper: str = "",
) -> Question:
    """A question unlike those `taken`, which it joins."""
    if slot.given is not None:
        data, draft, parts = on_own_data(topic, slot, templates.subject.own_data, rng)
        return QuestionWriter(templates, slot, data, draft, rng).question(number, setting, parts)
    if slot.form in topic.resized:
        size, k = topic.form_named(slot.form).size(slot.difficulty, slot.dim)
        size = size if slot.k in (0, k) else max(slot.size, size)
        slot = structs.replace(slot, size=size, k=slot.k or k)
    found = _tempting(topic, slot, rng, taken, paper) if slot.tempting else None
    tries = (_search(topic, slot, _aims(topic, slot, rng, paper), rng, taken) for _ in range(_AIMS))
    found = found or next(filter(None, tries), None)
    if found is None:
        raise TooFewQuestions(
            f"The topic {topic.name} has too few different questions for this quiz: "
            f"none is left for question {number}. Ask for fewer."
        )
    taken.update((_fact(slot, each) for each in found.draft.facts), [_identity(topic, found.draft)])
    writer = QuestionWriter(templates, slot, found.data, found.draft, rng)
    return writer.question(number, setting, found.parts)


def would_invite(topic: Topic, slot: Slot, rng: Random) -> bool:
    """Whether the first question that `compose` finds with `rng` invites the slot's mistake."""
    return _inviting(topic, slot, _aims(topic, slot, rng), rng, set(), outcomes=1) is not None


def mistakes_met(topic: Topic, slot: Slot, draws: int, rng: Random) -> dict[Style, set[str]]:
    """Those that a few data sets bring up in each style. A quick look, it lays out no options."""
    met: dict[Style, set[str]] = {"choice": set(), "typed": set()}
    for _ in range(draws):
        draw = Draw(slot, rng, tuple(aim.place for aim in _aims(topic, slot, rng)))
        for _, draft in islice(topic.form_named(slot.form).drafts(draw), 2):
            for part in (each.erased() for each in draft.parts):
                laid_out = part.plan.choices if isinstance(part.plan, Prescribed) else ()
                met["typed"].update(wrong.mistake for wrong in part.telling)
                met["choice"].update(wrong.mistake for each in laid_out for wrong in each.wrongs)
                met["choice"].update(w.mistake for w in part.telling if not w.points_to_key)
    return met


def key_place_when_inviting(topic: Topic, slot: Slot, place: int, rng: Random) -> int | None:
    """Where the key lands if aimed at `place`. None if the mistake is not then invited."""
    aims = [replace(aim, place=place, third=place % 3) for aim in _aims(topic, slot, rng)]
    found = _inviting(topic, slot, aims, rng, set(), _OUTCOMES_TO_TEMPT // 2)
    if found is None:
        return None
    part, options = next(each for each in found.parts if _invites(*each, slot))
    return next(at for at, option in enumerate(options) if option.is_key(part.value))


def _tempting(topic: Topic, slot: Slot, rng: Random, taken: set[str], paper: str) -> _Found | None:
    """A place is given up only after many tries, so that the key is as often at each that is left.

    It goes sooner if it shuts the mistake out, as when that gives more than a key that comes last.
    """
    tries = (
        _inviting(topic, slot, _aims(topic, slot, rng, paper), rng, taken, _OUTCOMES_TO_TEMPT)
        for _ in range(_AIMS_TO_TEMPT)
    )
    return next(filter(None, tries), None)


def _inviting(
    topic: Topic, slot: Slot, aims: list[Aim[object]], rng: Random, taken: set[str], outcomes: int
) -> _Found | None:
    attempts = (islice(_attempt(topic, slot, aims, rng), _DATA_TO_TEMPT) for _ in range(outcomes))
    is_shut_out = True
    for tried, found in enumerate(chain.from_iterable(attempts), 1):
        if found.invites(slot) and _identity(topic, found.draft) not in taken:
            return found
        is_shut_out = is_shut_out and found.shuts_out(slot)
        if is_shut_out and tried == _SHUT_OUT_TO_GIVE_UP:
            break
    return None


def _aims(topic: Topic, slot: Slot, rng: Random, paper: str = "") -> list[Aim[object]]:
    favoured = (slot.tempting,) if slot.tempting else topic.lessons
    return [
        Aim(rng.randrange(len(LETTERS)), rng.randrange(3), favoured, rng, paper=paper)
        for _ in range(MOST_PARTS)
    ]


def _attempt(
    topic: Topic, slot: Slot, aims: list[Aim[object]], rng: Random, taken: Container[str] = ()
) -> Iterator[_Found]:
    places = tuple(aim.place for aim in aims)
    draw = Draw(slot, rng, places, aims[0].paper, lambda fact: _fact(slot, fact) in taken)
    drafts = islice(topic.form_named(slot.form).drafts(draw), _DATA_SETS)
    seeded = [replace(aim, seed=rng.getrandbits(32)) for aim in aims]
    return _fewest_slips_first(_meeting(drafts, seeded))


def _fewest_slips_first(candidates: Iterator[_Found]) -> Iterator[_Found]:
    """An option that no mistake gives tempts nobody, so data with one wait to see if others do."""
    waiting: list[_Found] = []
    for found in candidates:
        if not found.slips:
            yield found
            continue
        waiting.append(found)
        if len(waiting) == _DATA_WITH_SLIPS:
            yield from sorted(waiting, key=_SLIPS)
            waiting = []
    yield from sorted(waiting, key=_SLIPS)


def _search(
    topic: Topic, slot: Slot, aims: list[Aim[object]], rng: Random, taken: set[str]
) -> _Found | None:
    """The places outlast every attempt: else those that are easy to meet would be commoner."""
    for _ in range(_ATTEMPTS):
        for found in _attempt(topic, slot, aims, rng, taken):
            if _identity(topic, found.draft) not in taken:
                return found
    return None


def _meeting(drafts: Iterator[tuple[object, Draft]], aims: list[Aim[object]]) -> Iterator[_Found]:
    for data, draft in drafts:
        parts = [each.erased() for each in draft.parts]
        with_options = []
        for part, aim in zip(parts, aims, strict=False):
            if (fitted := part.quantity.fitted(part.value)) is not part.quantity:
                part = replace(part, quantity=fitted)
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


def _fact(slot: Slot, fact: str) -> str:
    """Within one entry of a quiz file, so that editing it changes no other's statements."""
    return f"{slot.draw.partition('/')[0]}/{fact}"
