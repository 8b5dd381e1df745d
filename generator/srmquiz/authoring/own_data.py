"""Asks about an instructor's own data, which cannot be passed over for others that suit better.

Options still need the keys of other data sets, so those come from variations on the same data.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from srmquiz.authoring.entries import Entry
from srmquiz.authoring.options import Neighbours
from srmquiz.authoring.topic import (
    APART,
    Aim,
    AnyForm,
    ChoiceDraft,
    Draft,
    Given,
    NotThisForm,
    OptionPlan,
    PartDraft,
    Topic,
    UnsuitableData,
    count_named,
)
from srmquiz.errors import UserError
from srmquiz.quiz.model import LETTERS, Slot
from srmquiz.quiz.quantity import Quantity, compound_of

_VARIATIONS, _TRIES_AT_A_PLACE = 120, 8
_KEYS_WANTED, _NAMED_WANTED = 24, 2


@dataclass(frozen=True)
class OwnDataRules:
    """How a subject takes an instructor's data."""

    keys: tuple[str, ...]
    """Those of a quiz file's entry that it reads."""
    read: Callable[[Entry], Given]
    shape: Callable[[Given], tuple[int, int, int]]
    """The numbers of dimensions, of points and of clusters."""
    checked: Callable[[Given, Draft], Draft]
    """With whatever any topic must add to its givens. Raises UnsuitableData for any topic."""
    varied: Callable[[Given, Random], Iterator[Given]]
    """Data like these, and then less and less like them."""
    places: Callable[[Given], int]
    """The decimal places that answers and working need; 0 if fractions are short enough."""

    def draft(self, form: AnyForm, given: Given, rng: Random) -> tuple[object, Draft]:
        data, draft = form.draft_on(given, rng)
        return data, self.checked(given, draft)


def form_for(forms: Sequence[AnyForm], given: Given, rules: OwnDataRules) -> AnyForm:
    """The first that can ask about the data. If none can, the first says why."""
    refusals = []
    for form in [form for form in forms if form.adopt] or forms:
        try:
            rules.draft(form, given, Random(0))
        except UnsuitableData as refusal:
            refusals.append(refusal)
        else:
            return form
    raise min(refusals, key=lambda refusal: isinstance(refusal, NotThisForm))


def on_own_data(
    topic: Topic, slot: Slot, rules: OwnDataRules | None, rng: Random
) -> tuple[object, Draft, list[tuple[PartDraft[object], list[ChoiceDraft[object]]]]]:
    assert rules and slot.given is not None
    form = topic.form_named(slot.form)
    data, draft = rules.draft(form, slot.given, rng)
    others = list(islice(_drafts_on_variations(form, slot.given, rules, rng), _KEYS_WANTED))
    parts = []
    for index, each in enumerate(part.erased() for part in draft.parts):
        quantity = _to_places(each.quantity, rules.places(slot.given))
        part = replace(each, quantity=quantity.fitted(each.value))
        keys = [other.parts[index].erased().value for other in others]
        parts.append((part, _options(part, keys, topic.lessons, rng)))
    return data, draft, parts


def _to_places(quantity: Quantity[object], least: int) -> Quantity[object]:
    if quantity.fields:
        return compound_of([_to_places(field, least) for field in quantity.fields]).erased()
    if not quantity.kind.places or quantity.kind.places >= least:
        return quantity
    return replace(quantity, kind=replace(quantity.kind, places=least))


def _drafts_on_variations(
    form: AnyForm, given: Given, rules: OwnDataRules, rng: Random
) -> Iterator[Draft]:
    for varied in islice(rules.varied(given, rng), _VARIATIONS):
        with suppress(UserError):
            yield rules.draft(form, varied, rng)[1]


def _options(
    part: PartDraft[object], other_keys: list[object], favoured: tuple[str, ...], rng: Random
) -> list[ChoiceDraft[object]]:
    """In their usual order if that puts the key at the place drawn for it, and else shuffled."""
    wanted, *other_places = rng.sample(range(len(LETTERS)), len(LETTERS))
    options = _in_order(part, other_keys, [wanted, *other_places], favoured, rng)
    if len(options) == len(LETTERS) and options[wanted].is_key(part.value):
        return options
    return _with_key_at(wanted if len(options) == len(LETTERS) else None, part, options, rng)


def _with_key_at(
    place: int | None, part: PartDraft[object], options: list[ChoiceDraft[object]], rng: Random
) -> list[ChoiceDraft[object]]:
    """Fixed data can have a key that is always the least, which would make it A on every paper."""
    others = [option for option in options if not option.is_key(part.value)]
    (key,) = (option for option in options if option.is_key(part.value))
    rng.shuffle(others)
    others.insert(rng.randrange(len(options)) if place is None else place, key)
    return others


def _in_order(
    part: PartDraft[object],
    other_keys: list[object],
    places: list[int],
    favoured: tuple[str, ...],
    rng: Random,
) -> list[ChoiceDraft[object]]:
    """At the first of the places that leaves room for some mistakes, or else for the most."""
    found: list[list[ChoiceDraft[object]]] = []
    plans: list[OptionPlan[object]] = [part.plan or Neighbours(), Neighbours(other_keys)]
    for place in places:
        for plan in plans:
            for _ in range(_TRIES_AT_A_PLACE):
                earlier = rng.sample(other_keys, len(other_keys))
                aim = Aim(place, rng.randrange(3), favoured, rng, rng.getrandbits(32), earlier)
                options = plan.options(part, aim)
                # Ranges out of order are hard to read.
                if options and (place == places[0] or not options[0].range):
                    found.append(options)
                    break
            if found and count_named(found[-1]) >= min(_NAMED_WANTED, len(part.telling)):
                return found[-1]
    return max(found, key=count_named, default=[]) or _as_many_as_there_are(
        part, other_keys, Aim(0, 0, favoured, rng)
    )


def _as_many_as_there_are(
    part: PartDraft[object], other_keys: list[object], aim: Aim[object]
) -> list[ChoiceDraft[object]]:
    """Four points on a line, for one, can be split in only three ways."""
    kind, values = part.quantity.kind, [part.value]
    for value in filter(part.plausible, [*(w.value for w in part.telling), *other_keys]):
        if len(values) < len(LETTERS) and not any(kind.close(value, v, APART) for v in values):
            values.append(value)
    if len(values) == 1:
        raise UnsuitableData("No mistake leads to another answer on these data. Spread them out.")
    return [part.explained(value, aim) for value in values]
