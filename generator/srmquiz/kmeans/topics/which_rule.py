"""All three rules on one run: when it stops, and by which."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from srmquiz.authoring.topic import Draft, Draw, Form, Given, Topic, sized
from srmquiz.authoring.work import BANDS, READING
from srmquiz.kmeans import quantities, work
from srmquiz.kmeans.mistakes import in_rules, in_runs
from srmquiz.kmeans.mistakes.working import Mistakes
from srmquiz.kmeans.own_data import workable
from srmquiz.kmeans.own_runs import measuring, own_run
from srmquiz.kmeans.parts.data import RunAt
from srmquiz.kmeans.parts.stops import stop_and_rules, testing
from srmquiz.kmeans.sampling import tolerances
from srmquiz.kmeans.sampling.movements import first_within, runs_within
from srmquiz.kmeans.sampling.runs import settling_after, settling_at
from srmquiz.kmeans.sampling.stops import STOPS, last_stops, outcome_of
from srmquiz.kmeans.stopping import Measure, Rules

MISTAKES: Mistakes = (
    in_rules.StillTooSoon,
    in_runs.MoveFromStart,
    in_runs.Manhattan,
    in_runs.SquaredMove,
    *in_runs.IN_ASSIGNING,
    in_rules.CenterOverlooked,
)


@dataclass(frozen=True)
class Resumed(RunAt):
    done: int = 0
    """The iterations that the stem works for the student."""
    is_own: bool = False

    @property
    def seconds(self) -> int:
        passes = work.iterating(self.run, self.t) - work.iterating(self.run, self.done)
        return passes + testing(self.run, range(self.done + 1, self.t + 1)) + work.TEST


def sample(measure: Measure, draw: Draw) -> Iterator[Resumed]:
    cap = draw.by_difficulty(3, 3, 4) if draw.slot.dim == 1 else 3
    rules = Rules(tol := tolerances.typical(draw, measure), measure, cap)
    _, held = last_stops(cap)[draw.places[0]]
    t = cap if "cap" in held else cap - 1
    settles = settling_at(t) if "assignments" in held else settling_after(t)
    bounds = first_within(tol, measure, t if "movement" in held else t + 1, t)
    return (Resumed(run.under(rules), t) for run in runs_within(draw, settles, bounds))


def sample_in_the_plane(draw: Draw) -> Iterator[Resumed]:
    found = sample(draw.rng.choice(("max", "total")), draw)
    if draw.slot.difficulty != "hard":
        return (replace(data, done=1) for data in found)
    return (data for data in found if READING + data.seconds in BANDS["hard"])


def ask(data: Resumed, rng: Random) -> Draft:
    run, rules = data.run, data.run.problem.rules
    frame = last_stops(rules.cap) if rules.cap and not data.is_own else ()
    part = stop_and_rules(run, () if data.done else MISTAKES, frame)
    return replace(data.draft(outcome_of(run.stopped_by), part), seconds=data.seconds)


def adopt(given: Given) -> Resumed:
    run = own_run(given).run
    return Resumed(run, workable(run.last.number), is_own=True)


def adopt_by(measure: Measure, given: Given) -> Resumed:
    is_settled = "tol" not in given or given.get("measure") in ("squared", "relative")
    return adopt(given if is_settled and measure == "max" else measuring(measure, given))


on_a_line = sized((6, 2), (8, 3), (8, 3))
in_the_plane = sized((5, 2), (5, 2), (5, 2))

TOPIC = Topic(
    "which-rule",
    "All three stopping rules on one run: when it stops, and by which",
    forms=[
        Form("max", partial(sample, "max"), ask, on_a_line, 1, adopt=partial(adopt_by, "max")),
        Form(
            "total", partial(sample, "total"), ask, on_a_line, 1, adopt=partial(adopt_by, "total")
        ),
        Form("plane", sample_in_the_plane, ask, in_the_plane, 2, ("hard",), adopt),
    ],
    quantities=[quantities.STOP_AND_RULES],
    outcomes=tuple(STOPS),
    lessons=("small-move-means-stable", "cap-means-converged"),
    with_any_k=("max", "total"),
    group="stopping rules",
    position=8,
)
