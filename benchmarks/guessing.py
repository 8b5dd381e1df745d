"""How well scikit-learn guesses keys without the data: an outside check on `srmquiz audit`.

    python benchmarks/guessing.py movement wcss [-n 600] [--form F] [--why]
    python benchmarks/guessing.py --key answer_keys/NAME [TOPIC...]

It shares the audit's clues, but not its learner. Chance is 20%, and ± is one standard error.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean, median

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from srmquiz.audit.clues import clue_table
from srmquiz.audit.faults import has_ranges
from srmquiz.audit.glances import examples, identity
from srmquiz.audit.guesser import FOLDS, credit, folds_of, guess, key_flags
from srmquiz.audit.inspection import difficulty_of, on_offer, possible
from srmquiz.authoring.planning import QuestionRequest, plan
from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.errors import UserError
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import LETTERS, SLIP
from srmquiz.subjects import CATALOGUE


def drawn(topic, seeds, form):
    """The questions, and why any could not be made."""
    maker, questions, failures = QuizMaker(CATALOGUE), [], Counter()
    for seed in seeds:
        difficulty = difficulty_of(seed)
        slots = plan([QuestionRequest([topic], 1, difficulty, form=form)], seed, CATALOGUE)
        try:
            questions += maker.questions(slots, seed, "A")
        except UserError as error:
            failures[f"{slots[0].form}, {difficulty}, {slots[0].dim}-D: {error}"] += 1
    return questions, failures


def scikit_learn(clues, is_key, folds):
    """Each option's score, from a classifier that was fitted to the other folds."""
    scores = np.zeros(len(clues))
    for fold in np.unique(folds) if folds.any() else ():
        held = folds == fold
        model = HistGradientBoostingClassifier(
            max_iter=50,
            learning_rate=0.12,
            max_leaf_nodes=12,
            max_bins=48,
            l2_regularization=1,
            early_stopping=False,
            random_state=0,
        )
        scores[held] = model.fit(clues[~held], is_key[~held]).decision_function(clues[held])
    return scores


def leaks(seen):
    """The clues that score best alone, each with the values that mark a key."""
    table = clue_table([example.glance for example in seen])
    is_key, folds, found = key_flags(seen), folds_of(seen), []
    for name, column in zip(table.names, np.moveaxis(table.values, -1, 0), strict=True):
        cuts = np.unique(column)
        if len(cuts) > 8:
            cuts = np.unique(np.quantile(column, np.arange(8) / 8, method="lower"))
        bins = np.searchsorted(cuts, column, side="right") - 1

        def rates(rows, bins=bins, size=cuts.size):
            hits = np.bincount(bins[rows].ravel(), is_key[rows].ravel(), size)
            return (hits + 2) / (np.bincount(bins[rows].ravel(), minlength=size) + 10)

        scores = np.zeros(is_key.shape)
        for fold in range(FOLDS):
            scores[folds == fold] = rates(folds != fold)[bins[folds == fold]]
        shown = [f"{cut:.3g}: {rate:.0%}" for cut, rate in zip(cuts, rates(...), strict=True)]
        found.append((credit(scores, is_key).mean(), name, "  ".join(shown)))
    return sorted(found, key=lambda each: -each[0])[:4]


def line(name, parts, credits):
    wrong = [choice for part in parts for choice in part.choices if choice.mistake]
    letters = Counter(part.right_choice.letter for part in parts)
    shares = " ".join(f"{100 * letters[letter] / len(parts):2.0f}" for letter in LETTERS)
    return (
        f"{name:<26} guessed {credits.mean():4.0%} ±{credits.std() / len(parts) ** 0.5:<3.0%}"
        f" of {len(parts):<5} A-E {shares}"
        f"  named {mean(choice.mistake != SLIP for choice in wrong):4.0%}"
        f"  ranges {mean(map(has_ranges, parts)):4.0%}"
    )


def offered(parts):
    """The share of the wrong options that each mistake gives."""
    counts = Counter(choice.mistake for part in parts for choice in part.choices if choice.mistake)
    return ", ".join(f"{name} {n / counts.total():.0%}" for name, n in counts.most_common())


def report(topic, questions, asked):
    """Prints a topic's figures, and returns its parts with the credit for each."""
    parts = [part for question in questions for part in question.parts]
    seen = [example for question in questions for example in examples(question)]
    credits = np.array(guess(seen, scikit_learn).credits)
    print(line(topic, parts, credits))
    for form in sorted({example.glance.form for example in seen}):
        rows = np.flatnonzero([example.glance.form == form for example in seen])
        print(line(f"  {form}", [parts[row] for row in rows], credits[rows]))
        print("      " + offered([parts[row] for row in rows]))
        for score, name, rates in leaks([seen[row] for row in rows]) if asked.why else ():
            print(f"      {score:.0%} by {name} | {rates}")
    if asked.audit:
        print(f"  the audit's own guesser: {mean(guess(seen).credits):.1%}")
    report_lessons(topic, questions)
    report_work(questions)
    return parts, credits


def report_lessons(topic, questions):
    lessons = set(CATALOGUE.topics[topic].lessons)
    for lesson in sorted(lessons):
        offers = [lesson in on_offer(each) for each in questions if lesson in possible(each)]
        print(
            f"  lesson {lesson}: on offer in {sum(offers) / len(questions):.0%},"
            f" and {mean(offers or [0]):.0%} of those where it can be made"
        )
    if len(lessons) > 1:
        print(f"  some lesson: {mean(bool(lessons & on_offer(each)) for each in questions):.0%}")


def report_work(questions):
    for difficulty in ("easy", "medium", "hard"):
        work = [q.work_seconds for q in questions if q.difficulty == difficulty]
        if any(work):
            print(f"  work, {difficulty}: median {median(work):.0f} s, {min(work)} to {max(work)}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help="all, if none is given")
    parser.add_argument("-n", type=int, default=600, help="variants of each topic")
    parser.add_argument("--seed", type=int, default=1, help="the first of the seeds")
    parser.add_argument("--form", help="draw only this form")
    parser.add_argument("--why", action="store_true", help="name the clues that score best alone")
    parser.add_argument("--audit", action="store_true", help="score the audit's guesser too")
    parser.add_argument("--key", type=Path, action="append", help="score a stored key's questions")
    asked = parser.parse_args()

    stored = defaultdict(list)
    for path in asked.key or ():
        for version in read_key(path).versions:
            for question in version.questions:
                if asked.form in (None, question.form):
                    stored[question.topic].append(question)
    if asked.why:
        print("Under each form: a clue's score alone | from each value up, how many are keys")
    results = []
    for topic in CATALOGUE.topics_named(asked.topics or list(stored) or ["all"]):
        start = time.process_time()
        if asked.key:
            questions, failures = stored[topic.name], Counter()
        elif asked.form in (None, *(form.name for form in topic.forms)):
            questions, failures = drawn(
                topic.name, range(asked.seed, asked.seed + asked.n), asked.form
            )
        else:
            parser.error(f"{topic.name} has no form {asked.form}")
        drawing = time.process_time() - start
        if questions:
            results.append(report(topic.name, questions, asked))
            speed = "" if asked.key else f" {1000 * drawing / len(questions):.0f} ms a question;"
            print(
                f"  {len(set(map(identity, questions)))} different of {len(questions)};{speed}"
                f" {time.process_time() - start - drawing:.1f} s to guess",
                flush=True,
            )
        for failure, count in failures.items():
            print(f"  NOT MADE, {count} times: {failure}")
    if len(results) > 1:
        all_parts = [part for parts, _ in results for part in parts]
        print(line("all parts", all_parts, np.concatenate([credits for _, credits in results])))
        print(f"mean over topics: {mean(credits.mean() for _, credits in results):.1%}")


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        raise SystemExit(error) from None
