"""Learns to pick keys from some parts' options, and is scored on others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from srmquiz.audit.boosting import Flags, Indices, binned, log_odds
from srmquiz.audit.clues import clue_table
from srmquiz.audit.glances import Example
from srmquiz.audit.number_clues import Floats
from srmquiz.quiz.model import LETTERS

FOLDS = 4
Learner: TypeAlias = Callable[[Floats, Flags, Indices], Floats]
"""From each option's clues, whether it is a key and its fold, to a score from the other folds."""


@dataclass(frozen=True)
class Guesses:
    credits: list[float]
    """For each part: 1 or 0, or a share of the mark where the guesser's best options tie."""
    trials: int
    """How many of them count as independent, since repeats stand or fall together."""


def boosted_trees(clues: Floats, is_key: Flags, folds: Indices) -> Floats:
    bins, scores = binned(clues), np.zeros(len(clues))
    for fold in np.unique(folds):
        held = folds == fold
        scores[held] = log_odds(bins[~held], is_key[~held], bins[held])
    return scores


def guess(examples: Sequence[Example], learner: Learner = boosted_trees) -> Guesses:
    clues = clue_table([example.glance for example in examples]).values
    is_key = key_flags(examples)
    scores = learner(np.concatenate(clues), is_key.ravel(), folds_of(examples).ravel())
    trials = {(each.glance.form, source) for each in examples for source in each.sources}
    return Guesses(
        credit(scores.reshape(is_key.shape), is_key).tolist(), min(len(trials), len(examples))
    )


def key_flags(examples: Sequence[Example]) -> Flags:
    return np.eye(len(LETTERS), dtype=bool)[[example.key for example in examples]]


def folds_of(examples: Sequence[Example]) -> Indices:
    """For each option. Those of one source share a fold, so that memory earns nothing."""
    sources = dict.fromkeys(source for example in examples for source in example.sources)
    fold = {source: index % FOLDS for index, source in enumerate(sources)}
    return np.array([[fold[source] for source in example.sources] for example in examples])


def credit(scores: Floats, is_key: Flags) -> Floats:
    best = scores == scores.max(axis=1, keepdims=True)
    return np.asarray((best & is_key).sum(axis=1) / best.sum(axis=1))
