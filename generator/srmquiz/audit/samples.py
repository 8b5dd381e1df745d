"""Sums up many variants, and says where they fall short."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import chain
from statistics import median_low
from typing import get_args

from srmquiz.audit.guesser import Guesses
from srmquiz.audit.inspection import Variant, difficulty_of
from srmquiz.authoring.topic import Topic
from srmquiz.quiz.model import LETTERS, Difficulty

BLIND_ON_A_TOPIC, BLIND_OVERALL = Fraction(40, 100), Fraction(30, 100)
NAMED_ON_A_TOPIC, NAMED_OVERALL = Fraction(40, 100), Fraction(60, 100)
RAREST_LETTER, COMMONEST_LETTER = Fraction(15, 100), Fraction(25, 100)
DISTINCT_GIVENS, COMMONEST_OUTCOME = Fraction(95, 100), Fraction(70, 100)
RANGES_OVERALL, LESSON_ON_OFFER = Fraction(1, 3), Fraction(1, 2)
_STANDARD_ERRORS = 3
_DRAWS_TO_SEE_EVERY_OUTCOME, _PARTS_TO_JUDGE_LETTERS = 200, 100


def above(share: Fraction, limit: Fraction, count: int) -> bool:
    """Whether a share of so many draws is above a limit by more than sampling error."""
    variance = limit * (1 - limit) / count
    return share > limit and (share - limit) ** 2 > _STANDARD_ERRORS**2 * variance


def below(share: Fraction, limit: Fraction, count: int) -> bool:
    return above(1 - share, 1 - limit, count)


@dataclass(frozen=True)
class Shortfall:
    message: str
    seed: int

    @property
    def difficulty(self) -> str:
        return difficulty_of(self.seed)


class Sample:
    """The variants of one topic, or of all."""

    def __init__(self, variants: Sequence[Variant], guesses: Guesses, guessed_seed: int) -> None:
        self.variants, self.guesses, self.guessed_seed = variants, guesses, guessed_seed
        self.letters = Counter(LETTERS[part.key] for each in variants for part in each.parts)
        self.parts = self.letters.total()
        self.blind = Fraction(sum(guesses.credits)) / len(guesses.credits)
        self.ranges = Fraction(sum(each.parts_with_ranges for each in variants), self.parts)
        wrong_options = (len(LETTERS) - 1) * self.parts
        self.named = Fraction(sum(each.named_options for each in variants), wrong_options)

    def work_seconds(self, difficulty: Difficulty) -> list[int]:
        return [v.work_seconds for v in self.variants if difficulty_of(v.seed) == difficulty]

    @property
    def median_work(self) -> dict[str, int]:
        """In seconds, by difficulty."""
        work = {level: self.work_seconds(level) for level in get_args(Difficulty)}
        return {level: median_low(seconds) for level, seconds in work.items() if seconds}

    def guessable(self, limit: Fraction) -> Iterator[Shortfall]:
        if above(self.blind, limit, self.guesses.trials):
            message = f"a guesser that skips the data scores {float(self.blind):.0%}"
            yield Shortfall(message, self.guessed_seed)

    def unexplained(self, least: Fraction) -> Iterator[Shortfall]:
        if below(self.named, least, self.parts):
            worst = min(self.variants, key=lambda each: each.named_options / len(each.parts))
            message = f"only {float(self.named):.0%} of wrong options have a named mistake"
            yield Shortfall(message, worst.seed)

    def uneven_letters(self) -> Iterator[Shortfall]:
        if self.parts < _PARTS_TO_JUDGE_LETTERS:
            return
        for letter in LETTERS:
            share = Fraction(self.letters[letter], self.parts)
            if above(share, COMMONEST_LETTER, self.parts) or below(
                share, RAREST_LETTER, self.parts
            ):
                message = f"{float(share):.0%} of keys are {letter}"
                yield Shortfall(message, self._seed_of_commonest_letter())

    def too_many_ranges(self) -> Iterator[Shortfall]:
        if above(self.ranges, RANGES_OVERALL, len(self.variants)):
            seed = next(each.seed for each in self.variants if each.parts_with_ranges)
            yield Shortfall(f"{float(self.ranges):.0%} of parts offer ranges", seed)

    def _seed_of_commonest_letter(self) -> int:
        key = LETTERS.index(self.letters.most_common(1)[0][0])
        return next(each.seed for each in self.variants for part in each.parts if part.key == key)


class TopicSample(Sample):
    def __init__(self, topic: Topic, variants: Sequence[Variant], guesses: Guesses) -> None:
        seeds = [variant.seed for variant in variants for _ in variant.parts]
        super().__init__(variants, guesses, seeds[guesses.credits.index(max(guesses.credits))])
        self.topic = topic
        self.outcomes = Counter(variant.outcome for variant in variants)
        self.distinct = len({variant.identity for variant in variants})
        self.most_points = max(variant.points for variant in variants)
        self.most_passes = max(variant.passes for variant in variants)
        self.lessons = {lesson: self._offering(lesson) for lesson in topic.lessons}
        self.without_lesson = [each for each in variants if each.on_offer.isdisjoint(topic.lessons)]
        self.with_lesson = 1 - Fraction(len(self.without_lesson), len(variants))

    def _open_to(self, mistake: str) -> list[Variant]:
        return [variant for variant in self.variants if mistake in variant.possible]

    def _offering(self, mistake: str) -> Fraction:
        """Of those where it can be made: no one takes the total for the maximum in a total."""
        variants = self._open_to(mistake)
        return Fraction(sum(mistake in each.on_offer for each in variants), len(variants) or 1)

    def passing(self, check: str) -> int:
        return sum(not variant.faults[check] for variant in self.variants)

    @property
    def commonest_outcome(self) -> Fraction:
        return Fraction(max(self.outcomes.values()), len(self.variants))

    @cached_property
    def shortfalls(self) -> list[Shortfall]:
        return [
            *self._faulty(),
            *self.guessable(BLIND_ON_A_TOPIC),
            *self.unexplained(NAMED_ON_A_TOPIC),
            *self.uneven_letters(),
            *self._lessons_missed(),
            *self._unbalanced(),
            *self._repetitive(),
        ]

    def _faulty(self) -> list[Shortfall]:
        first_seeds: dict[str, int] = {}
        for variant in self.variants:
            for fault in chain.from_iterable(variant.faults.values()):
                first_seeds.setdefault(fault, variant.seed)
        return [Shortfall(fault, seed) for fault, seed in first_seeds.items()]

    def _lessons_missed(self) -> Iterator[Shortfall]:
        if self.lessons and below(self.with_lesson, LESSON_ON_OFFER, len(self.variants)):
            message = f"only {float(self.with_lesson):.0%} of variants offer one of its lessons"
            yield Shortfall(message, self.without_lesson[0].seed)
        for lesson, share in self.lessons.items():
            variants = self._open_to(lesson)
            if variants and below(share, LESSON_ON_OFFER, len(variants)):
                seed = next(each.seed for each in variants if lesson not in each.on_offer)
                message = (
                    f"{lesson!r} is on offer in only {float(share):.0%} of variants open to it"
                )
                yield Shortfall(message, seed)
            elif not variants and len(self.variants) >= _DRAWS_TO_SEE_EVERY_OUTCOME:
                yield Shortfall(f"no variant is open to {lesson!r}", self.variants[0].seed)

    def _unbalanced(self) -> Iterator[Shortfall]:
        commonest, count = self.outcomes.most_common(1)[0][0], len(self.variants)
        seed = next(variant.seed for variant in self.variants if variant.outcome == commonest)
        if len(self.topic.outcomes) > 1 and above(self.commonest_outcome, COMMONEST_OUTCOME, count):
            yield Shortfall(f"the outcome {commonest!r} is too common", seed)
        for outcome in self.topic.outcomes:
            if outcome not in self.outcomes and count >= _DRAWS_TO_SEE_EVERY_OUTCOME:
                yield Shortfall(f"the outcome {outcome!r} never occurs", seed)

    def _repetitive(self) -> Iterator[Shortfall]:
        count = len(self.variants)
        share = Fraction(self.distinct, count)
        if not self.topic.few_variants and below(share, DISTINCT_GIVENS, count):
            commonest = Counter(each.identity for each in self.variants).most_common(1)[0][0]
            seed = next(each.seed for each in self.variants if each.identity == commonest)
            yield Shortfall(f"only {self.distinct} of {count} variants have different givens", seed)


class CatalogueSample(Sample):
    def __init__(self, topics: Sequence[TopicSample], is_whole: bool) -> None:
        guesses = Guesses(
            [credit for topic in topics for credit in topic.guesses.credits],
            sum(topic.guesses.trials for topic in topics),
        )
        variants = [variant for topic in topics for variant in topic.variants]
        super().__init__(variants, guesses, max(topics, key=lambda each: each.blind).guessed_seed)
        self.is_whole = is_whole

    @cached_property
    def shortfalls(self) -> list[Shortfall]:
        """The catalogue's limits say nothing of a few topics."""
        if not self.is_whole:
            return []
        return [
            *self.guessable(BLIND_OVERALL),
            *self.unexplained(NAMED_OVERALL),
            *self.uneven_letters(),
            *self.too_many_ranges(),
        ]
