"""Sums up many variants of each topic, and says where one falls short."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

from srmquiz.audit.inspection import Options, Variant, difficulty_of, inspect
from srmquiz.audit.strategies import CHANCE
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.topic import Topic
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import rounded
from srmquiz.parallel import in_processes, unseen
from srmquiz.quiz.model import LETTERS

BLIND_ON_A_TOPIC, BLIND_OVERALL = Fraction(30, 100), Fraction(24, 100)
NAMED_ON_A_TOPIC, NAMED_OVERALL = Fraction(50, 100), Fraction(70, 100)
DISTINCT_GIVENS, COMMONEST_OUTCOME = Fraction(95, 100), Fraction(70, 100)
_STANDARD_ERRORS = 3
_DRAWS_TO_SEE_EVERY_OUTCOME = 200


def beyond(share: Fraction, limit: Fraction, count: int) -> bool:
    """Whether a share of so many draws is above a limit by more than sampling error."""
    return share > limit and (share - limit) ** 2 * count > _STANDARD_ERRORS**2 * limit * (
        1 - limit
    )


@dataclass(frozen=True)
class Shortfall:
    message: str
    seed: int

    @property
    def difficulty(self) -> str:
        return difficulty_of(self.seed)


class Sample:
    """The variants of one topic, or of all."""

    def __init__(self, variants: Sequence[Variant]) -> None:
        self.variants = variants
        self.parts = [part for variant in variants for part in variant.parts]

    @cached_property
    def blind(self) -> tuple[str, Fraction]:
        """The best strategy and its score."""
        totals: dict[str, Fraction] = defaultdict(Fraction)
        gains: dict[str, Fraction] = defaultdict(Fraction)
        for part in self.parts:
            for name, credit in part.credits.items():
                totals[name] += credit
            for index, text in enumerate(part.texts):
                gains[text] += (index == part.key) - CHANCE
        favourite = max(gains, key=gains.__getitem__)
        totals[f"“{favourite}” if offered"] = CHANCE * len(self.parts) + gains[favourite]
        best = max(totals, key=totals.__getitem__)
        return best, totals[best] / len(self.parts)

    @property
    def named(self) -> Fraction:
        return Fraction(
            sum(part.named for part in self.parts), (len(LETTERS) - 1) * len(self.parts)
        )

    def guessable(self, limit: Fraction) -> Iterator[Shortfall]:
        name, score = self.blind

        def wins(part: Options) -> bool:
            return part.credits.get(name, part.texts[part.key] in name) > CHANCE

        if beyond(score, limit, len(self.parts)):
            seed = next(variant.seed for variant in self.variants if any(map(wins, variant.parts)))
            yield Shortfall(f"the blind strategy {name} scores {float(score):.0%}", seed)

    def unexplained(self, least: Fraction) -> Iterator[Shortfall]:
        if beyond(1 - self.named, 1 - least, len(self.parts)):
            worst = min(
                self.variants, key=lambda variant: min(part.named for part in variant.parts)
            )
            yield Shortfall(
                f"only {float(self.named):.0%} of wrong options have a named mistake", worst.seed
            )


class TopicSample(Sample):
    def __init__(self, topic: Topic, variants: Sequence[Variant]) -> None:
        super().__init__(variants)
        self.topic = topic
        self.outcomes = Counter(variant.outcome for variant in variants)
        self.distinct = len({(variant.form, variant.givens) for variant in variants})
        self.most_points = max(variant.points for variant in variants)
        self.most_passes = max(variant.passes for variant in variants)

    def passing(self, check: str) -> int:
        return sum(check not in variant.faults for variant in self.variants)

    @property
    def commonest_outcome(self) -> Fraction:
        return Fraction(max(self.outcomes.values()), len(self.variants))

    @cached_property
    def shortfalls(self) -> list[Shortfall]:
        first_seeds = {
            fault: v.seed for v in reversed(self.variants) for fault in v.faults.values()
        }
        return [
            *(Shortfall(fault, seed) for fault, seed in first_seeds.items()),
            *self.guessable(BLIND_ON_A_TOPIC),
            *self.unexplained(NAMED_ON_A_TOPIC),
            *self._unbalanced(),
            *self._repetitive(),
        ]

    def _unbalanced(self) -> Iterator[Shortfall]:
        commonest, count = self.outcomes.most_common(1)[0][0], len(self.variants)
        seed = next(variant.seed for variant in self.variants if variant.outcome == commonest)
        if len(self.topic.outcomes) > 1 and beyond(
            self.commonest_outcome, COMMONEST_OUTCOME, count
        ):
            yield Shortfall(f"the outcome {commonest!r} is too common", seed)
        for outcome in self.topic.outcomes:
            if outcome not in self.outcomes and count >= _DRAWS_TO_SEE_EVERY_OUTCOME:
                yield Shortfall(f"the outcome {outcome!r} never occurs", seed)

    def _repetitive(self) -> Iterator[Shortfall]:
        count = len(self.variants)
        repeats = 1 - Fraction(self.distinct, count)
        if not self.topic.few_variants and beyond(repeats, 1 - DISTINCT_GIVENS, count):
            commonest = Counter(variant.givens for variant in self.variants).most_common(1)[0][0]
            seed = next(variant.seed for variant in self.variants if variant.givens == commonest)
            yield Shortfall(f"only {self.distinct} of {count} variants have different givens", seed)


@dataclass(frozen=True)
class Audit:
    topics: list[TopicSample]
    overall: Sample
    shortfalls: list[Shortfall]
    """Of the catalogue as a whole."""

    @property
    def passed(self) -> bool:
        return not self.shortfalls and not any(sample.shortfalls for sample in self.topics)

    def as_json(self) -> Stored:
        def figures(sample: Sample, shortfalls: list[Shortfall]) -> dict[str, Stored]:
            return {
                "variants": len(sample.variants),
                "best_blind_strategy": {"name": sample.blind[0], "score": _share(sample.blind[1])},
                "named_mistakes": _share(sample.named),
                "shortfalls": [vars(each) | {"difficulty": each.difficulty} for each in shortfalls],
            }

        topics = [
            {"topic": sample.topic.name, "passed": not sample.shortfalls}
            | figures(sample, sample.shortfalls)
            | {
                "keys_recomputed": sample.passing("keys"),
                "options_distinct": sample.passing("options"),
                "doable_by_hand": sample.passing("work"),
                "most_points": sample.most_points,
                "most_passes": sample.most_passes,
                "outcomes": dict(sample.outcomes),
                "distinct_givens": sample.distinct,
                "statements": sample.topic.statements,
            }
            for sample in self.topics
        ]
        return {
            "passed": self.passed,
            "topics": topics,
            "overall": figures(self.overall, self.shortfalls),
        }


def audit_topics(topics: Sequence[Topic], seeds: range, maker: QuizMaker) -> Audit:
    jobs = [(topic.name, seed) for topic in topics for seed in seeds]
    inspected = in_processes(partial(inspect, replace(maker, track=unseen)), jobs, maker.workers)
    variants = list(maker.track(inspected, len(jobs), "Drawing variants"))
    size = len(seeds)
    samples = [
        TopicSample(topic, variants[i * size : (i + 1) * size]) for i, topic in enumerate(topics)
    ]
    overall = Sample(variants)
    is_whole = {topic.name for topic in topics} == set(maker.catalogue.topics)
    shortfalls = [*overall.guessable(BLIND_OVERALL), *overall.unexplained(NAMED_OVERALL)]
    return Audit(samples, overall, shortfalls if is_whole else [])


def _share(share: Fraction) -> float:
    return float(rounded(share, 4))
