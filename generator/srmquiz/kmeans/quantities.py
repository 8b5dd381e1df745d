"""The quantities that several topics ask for, and the words that students use for them."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TypeAlias, TypeVar

from srmquiz.answers.centers import Centers
from srmquiz.answers.clusters import Clusters
from srmquiz.answers.labels import Vocabulary
from srmquiz.answers.number import Number
from srmquiz.answers.observations import Observations
from srmquiz.answers.point import OnePoint
from srmquiz.answers.rules import RuleSet
from srmquiz.answers.verdict import Verdict
from srmquiz.exact.surd import Exact
from srmquiz.kmeans.follow_through import StudentsIteration
from srmquiz.kmeans.geometry import switched
from srmquiz.kmeans.givens import Givens
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.stopping import Measure
from srmquiz.quiz.model import Part, Question
from srmquiz.quiz.quantity import EarlierAnswers, Quantity, compound

V = TypeVar("V")
Recomputation: TypeAlias = Callable[[Question, Part], V]

COUNT, NUMBER, CHANCE = Number(0), Number(2), Number(3)
# Tags. templates/mistakes.md.j2 chooses its words by them.
STOP, RULES_HELD, MOVEMENT = frozenset({"stop"}), frozenset({"rules"}), frozenset({"movement"})
DIFFERENCE, OVER_AN_ITERATION = frozenset({"difference"}), frozenset({"over an iteration"})

STOP_WORDS = "iteration iterations iter t stop stops stopped stopping run algorithm on end"
SQUARES_WORDS = "wcss wss ss sse sum squares within cluster total square squared sq iteration stop"
MOVE_WORDS = "movement movements move moves moved shift distance center centers iteration"
CHANCE_WORDS = "p pr prob probability chance"
MEMBER_WORDS = "observation observations obs point points cluster clusters x any some one them"
_CHANGE_WORDS = "change changes changed switch switches switched move moves moved swap reassigned"
MEASURE_NAMES = {"max": r"max\w*|largest", "total": "total|tot|sum", "squared": "squared?|sq"}

OF_CLUSTERS = Vocabulary(words=f"{MEMBER_WORDS} fixed clustering")
OF_CENTERS = Vocabulary(words="c center centers mean cluster")
OF_SWITCHERS = Vocabulary(words=f"{_CHANGE_WORDS} {MEMBER_WORDS} go goes")
OF_WCSS = Vocabulary("wcss", f"{SQUARES_WORDS} each ending end")
OF_EXPECTED_WCSS = Vocabulary(r"e|expect\w+|mean|average", SQUARES_WORDS)
OF_A_FALL = Vocabulary(
    r"falls?|drops?|decreases?|reduction|diff\w*|gain|excess|gap|improvement|δ\w*",
    f"{SQUARES_WORDS} further more lower higher",
)
OF_A_MISS = Vocabulary(
    r"miss\w*|fail\w*|bad|not (?:the )?(?:global )?optim\w+", f"{CHANCE_WORDS} all"
)
OF_RULES = Vocabulary(
    words="rule rules criterion condition hold holds met reached reaches hit hits satisfied "
    "apply applies both alone stop stops stopped stopping triggered them",
    members={
        "assignments": r"(?:(?:stable|unchanged|repeated|same) )?(?:assignments?|labels)"
        r"(?: (?:repeat(?:ed)?|unchanged|stable))?|stability",
        "movement": r"(?:(?:max(?:imum)?|total) )?movements?(?: tolerance)?|tolerance|tol",
        "cap": r"iterations?[ -](?:cap|limit)|limit"
        r"|max(?:imum)?[ _.-]*(?:number of )?iter(?:ations?|s)?",
    },
)


def of_a_rule_holding(words: str = "") -> Vocabulary:
    own = f"rule rules movement tolerance does do {words}"
    return Vocabulary("holds?|stops?|met|satisfied", own, "fails?|failed|continues|unmet")


def from_run(work: Callable[[Run, int], V]) -> Recomputation[V]:
    """`work` gets the run that the question states, and the iteration that the part names."""
    return lambda question, part: work(Givens(question.givens).run, part.iteration or 0)


def from_givens(work: Callable[[Givens], V]) -> Recomputation[V]:
    return lambda question, part: work(Givens(question.givens))


def as_answered(question: Question, part: Part, earlier: EarlierAnswers) -> StudentsIteration:
    step = Givens(question.givens).run[part.iteration or 1]
    return StudentsIteration(step, earlier.to(CLUSTERS), earlier.to(CENTERS))


def _movement(name: str, measure: Measure) -> Quantity[Exact]:
    return Quantity(
        name,
        NUMBER,
        from_run(lambda run, t: run[t].measured(measure)),
        Vocabulary(MEASURE_NAMES[measure], MOVE_WORDS),
        MOVEMENT | {measure},
        lambda *known: as_answered(*known).measured(measure),
    )


def _tolerance_met(question: Question, part: Part, earlier: EarlierAnswers) -> Iterator[bool]:
    rules = Givens(question.givens).rules
    movement = MOVEMENTS[rules.measure]
    for measured in earlier.to(movement) or movement.follow(question, part, earlier):
        if measured > 0:
            yield rules.tol is not None and measured <= rules.tol


CLUSTERS = Quantity("labels", Clusters(), from_run(lambda run, t: run.state(t).labels), OF_CLUSTERS)
CENTERS = Quantity(
    "centers",
    Centers(2),
    from_run(lambda run, t: run.state(t).centers),
    OF_CENTERS,
    follow=lambda *known: as_answered(*known).means(),
)
FINAL_CENTER = Quantity(
    "final_center",
    OnePoint(2),
    from_givens(lambda givens: givens.run.last.centers[givens.whole("cluster") - 1]),
    OF_CENTERS,
)
MOVEMENTS: dict[Measure, Quantity[Exact]] = {
    "max": _movement("max_movement", "max"),
    "total": _movement("total_movement", "total"),
    "squared": _movement("squared_movement", "squared"),
}
WCSS = Quantity(
    "wcss",
    NUMBER,
    from_run(lambda run, t: run.state(t).wcss),
    OF_WCSS,
    follow=lambda *known: as_answered(*known).wcss(),
)
SWITCHING = Quantity(
    "switching",
    Observations(),
    from_run(Run.switching),
    OF_SWITCHERS,
    frozenset({"switching"}),
    lambda *known: as_answered(*known).switching(),
)
REASSIGNED = Quantity(
    "reassigned",
    Observations(),
    from_run(lambda run, t: switched(run.start.labels, run[1].labels)),
    OF_SWITCHERS,
)
TOLERANCE_MET = Quantity(
    "tolerance_met",
    Verdict(),
    from_run(lambda run, t: "movement" in run.rules_holding(t)),
    of_a_rule_holding(),
    follow=_tolerance_met,
)
WOULD_CHANGE = Quantity(
    "would_change",
    Verdict(),
    from_run(lambda run, t: bool(run.switching(run.last.number))),
    Vocabulary(
        _CHANGE_WORDS.replace(" ", "|") + "|unstable|reassignments?",
        f"{MEMBER_WORDS} assignments does do further more still yet next same least",
        "stable|converged|unchanged|stays?",
    ),
)
STOP_ITERATION = Quantity(
    "stop_iteration",
    COUNT,
    from_givens(lambda givens: Fraction(givens.stop[0])),
    Vocabulary(words=f"{STOP_WORDS} repeat repeats"),
    STOP,
)
STOPPED_BY = Quantity(
    "stopped_by", RuleSet(), from_givens(lambda givens: givens.stop[1]), OF_RULES, STOP | RULES_HELD
)
STOP_AND_RULES = compound(STOP_ITERATION, STOPPED_BY)
WCSS_AND_STABILITY = compound(WCSS, WOULD_CHANGE)
