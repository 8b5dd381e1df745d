"""Runs an audit, and gives its findings as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial

from srmquiz.audit.guesser import guess
from srmquiz.audit.inspection import inspect
from srmquiz.audit.samples import CatalogueSample, TopicSample
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.authoring.topic import Topic
from srmquiz.exact.storage import Stored
from srmquiz.exact.surd import rounded
from srmquiz.parallel import in_processes, unseen
from srmquiz.quiz.model import LETTERS

_MOST_VARIANTS_TO_GUESS = 2000
"""Of a topic. The guesser holds all their clues in memory."""


@dataclass(frozen=True)
class Audit:
    topics: list[TopicSample]
    overall: CatalogueSample

    @property
    def passed(self) -> bool:
        return not self.overall.shortfalls and not any(each.shortfalls for each in self.topics)

    def as_json(self) -> Stored:
        return {
            "passed": self.passed,
            "topics": list(map(_topic_figures, self.topics)),
            "overall": _figures(self.overall),
        }


def audit_topics(topics: Sequence[Topic], seeds: range, maker: QuizMaker) -> Audit:
    jobs = [(topic.name, seed) for topic in topics for seed in seeds]
    inspected = in_processes(partial(inspect, replace(maker, track=unseen)), jobs, maker.workers)
    variants = list(maker.track(inspected, len(jobs), "Drawing variants"))
    by_topic = [variants[start : start + len(seeds)] for start in range(0, len(jobs), len(seeds))]
    examples = [
        [part for variant in each[:_MOST_VARIANTS_TO_GUESS] for part in variant.parts]
        for each in by_topic
    ]
    guesses = maker.track(in_processes(guess, examples, maker.workers), len(topics), "Guessing")
    samples = [TopicSample(*each) for each in zip(topics, by_topic, guesses, strict=True)]
    is_whole = {topic.name for topic in topics} == set(maker.catalogue.topics)
    return Audit(samples, CatalogueSample(samples, is_whole))


def _figures(sample: TopicSample | CatalogueSample) -> dict[str, Stored]:
    return {
        "variants": len(sample.variants),
        "best_blind_strategy": {"name": "boosted trees", "score": _share(sample.blind)},
        "named_mistakes": _share(sample.named),
        "ranges": _share(sample.ranges),
        "key_letters": {letter: sample.letters[letter] for letter in LETTERS},
        "median_work_seconds": sample.median_work,
        "shortfalls": [vars(each) | {"difficulty": each.difficulty} for each in sample.shortfalls],
    }


def _topic_figures(sample: TopicSample) -> dict[str, Stored]:
    return {
        "topic": sample.topic.name,
        "passed": not sample.shortfalls,
        **_figures(sample),
        "keys_recomputed": sample.passing("keys"),
        "options_distinct": sample.passing("options"),
        "doable_by_hand": sample.passing("work"),
        "most_points": sample.most_points,
        "most_passes": sample.most_passes,
        "outcomes": dict(sample.outcomes),
        "with_a_lesson": _share(sample.with_lesson) if sample.lessons else None,
        "lessons": {lesson: _share(share) for lesson, share in sample.lessons.items()},
        "distinct_givens": sample.distinct,
        "statements": sample.topic.statements,
    }


def _share(share: Fraction) -> float:
    return float(rounded(share, 4))
