"""From initial labels: centroids, reassignment, the smallest cluster, a distance at the end."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from srmquiz.authoring import mistakes, sampling
from srmquiz.authoring.parts import centers_after
from srmquiz.authoring.quantities import compound, count, givens_of, number, point
from srmquiz.authoring.topic import Ask, Draft, Draw, Topic
from srmquiz.authoring.working import LeadsNowhere, Reworking, Working, worked
from srmquiz.kmeans import geometry
from srmquiz.kmeans.geometry import Point, Points
from srmquiz.kmeans.lloyd import Run
from srmquiz.quiz.model import Difficulty
from srmquiz.quiz.values import Quantity, Value


class DividedByAll(Reworking):
    name = "divided-by-all"

    class Altered(Run):
        def update(self, members: Points, old_center: Point) -> Point:
            share = Fraction(len(members), len(self.problem.points))
            return tuple(share * x for x in geometry.mean(members))


class OneAtATime(Reworking):
    """Recomputes the centroids after each observation that it moves."""

    name = "one-at-a-time"

    class Altered(Run):
        def distances(self, centers: Points) -> geometry.Grid:
            labels, rows = list(self.problem.labels or ()), []
            if centers != self.start.centers:
                return super().distances(centers)
            for index in range(len(labels)):
                if len(set(labels)) < len(centers):
                    raise LeadsNowhere
                rows.append(
                    super().distances(geometry.means(self.problem.points, tuple(labels)))[index]
                )
                labels[index] = rows[-1].index(min(rows[-1])) + 1
            return rows


REWORKINGS: mistakes.Mistakes = (OneAtATime, *mistakes.IN_ASSIGNING, *mistakes.IN_UPDATING)


def drafts(draw: Draw) -> Iterator[Draft]:
    form = draw.slot.form
    settles = sampling.settling_after(1)
    if form == "distance":
        settles = sampling.settling_at(draw.by_difficulty(2, 2, 3))
    for run in sampling.runs(draw, settles, from_labels=True):
        givens, observation = givens_of(run.problem), draw.rng.randint(1, draw.slot.size)
        try:
            match form:
                case "centroids":
                    ask, passes = centers_after(run, 0, DividedByAll), 0
                case "reassign":
                    ask, passes = _reassigned(run), 1
                case "smallest":
                    ask, passes = _smallest(run), 1
                case _:
                    ask, passes = _distance(run, observation), run.last.number
                    givens["observation"] = observation
        except LeadsNowhere:
            continue
        yield Draft(form, givens, [ask], {"run": run, "observation": observation}, passes)


def _reassigned(run: Run) -> Ask:
    start, numbers = run.start.labels, range(1, len(run.problem.points) + 1)
    moved = geometry.switched(start, run[1].labels)
    sizes = range(max(len(moved) - 1, 1), len(moved) + 2)
    return worked(
        Quantity(kind="observations", asks="reassigned"),
        run,
        lambda w: geometry.switched(start, w.labels(w.iteration(1))),
        (*REWORKINGS, mistakes.IterationLate),
        1,
        slips=[s for n in sizes for s in combinations(numbers, n) if len({*s} ^ {*moved}) <= 3],
        ascending=False,
    )


def _smallest(run: Run) -> Ask:
    def answer(w: Working) -> Value:
        labels = w.labels(w.iteration(1))
        (least, cluster), (second, _), *_ = sorted((labels.count(j), j) for j in set(labels))
        if least == second:
            raise LeadsNowhere
        return Fraction(least), w.centers(w.iteration(1))[cluster - 1]

    def plausible(value: Value) -> bool:
        (size, centroid), points = value, run.problem.points
        return bool(1 <= size * run.problem.k < len(points) and (size > 1 or centroid in points))

    return worked(
        compound(count("smallest_size"), point("smallest_centroid")),
        run,
        answer,
        (mistakes.StaleCenters, *mistakes.IN_COUNTING, *REWORKINGS),
        1,
        plausible=plausible,
    )


def _distance(run: Run, observation: int) -> Ask:
    def answer(w: Working) -> Value:
        t = w.last()
        # The last iteration only confirms the one before, so being behind means being behind that.
        t = t if w.iteration(t) == t else t - 2
        center = w.centers(t)[w.labels(t)[observation - 1] - 1]
        return w.length(run.problem.points[observation - 1], center)

    if answer(Working(run)) == 0:
        raise LeadsNowhere
    lengths = (mistakes.SquaredMove, mistakes.Manhattan, mistakes.OneAxisMove)
    traps: mistakes.Mistakes = (mistakes.IterationEarly, *lengths, *REWORKINGS)
    distance = number("distance_to_centroid")
    return worked(distance, run, answer, traps, run.last.number - 1, iteration=None)


def size(difficulty: Difficulty, dim: int, form: str) -> tuple[int, int]:
    if form == "smallest":
        return {"easy": (7, 2), "medium": (8, 3), "hard": (9, 3)}[difficulty]
    if form == "centroids":
        return {"easy": (6, 2), "medium": (8, 2), "hard": (9, 3)}[difficulty]
    return {"easy": (5, 2), "medium": (6, 2), "hard": (7, 2)}[difficulty]


TOPIC = Topic(
    "random-start",
    "From random initial clusters: centroids, reassignment, the smallest cluster, a final distance",
    forms=("centroids", "reassign", "smallest", "distance"),
    drafts=drafts,
    outcomes=("centroids", "reassign", "smallest", "distance"),
    group="exam forms",
    position=12,
    size=size,
)
