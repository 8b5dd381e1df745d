"""The mistakes with a tie, with an empty cluster, and in a run from initial clusters."""

from plain_kmeans import mean, square
from plain_mistakes.in_runs import city_block, misassigned, placed
from plain_mistakes.reading import length, observations, printed_as
from plain_mistakes.student import Student


def close_call_taken(said, right):
    t, ((i, other),) = said.whole("In iteration"), placed(said)
    own, point = right.labels(t - 1)[i - 1], right.points[i - 1]
    gap = square if "squared" in said else length
    gaps = [gap(point, right.centers(t - 1)[j - 1]) for j in (own, other)]
    assert printed_as(gaps, said.cites(r"(?s)distance(.*)\.\s+(?:The one|No obs)"))
    assert gaps[0] < gaps[1] < 1.42 * gaps[0]
    return {"misplaced": [(t, i, other), *switch_overlooked(said, right, t)]}


def switch_overlooked(said, right, t=1):
    cited = observations(said)[-1:] if "that changes is" in said else []
    return [(t, i, right.labels(t - 1)[i - 1]) for i in cited]


def tie_reversed(said, right):
    for i, j in placed(said):
        squares = [square(right.points[i - 1], center) for center in right.centers(right.t - 1)]
        assert squares[j - 1] == min(squares)
    return {"misplaced": misassigned(said, right)["misplaced"] + switch_overlooked(said, right)}


def taking(measure, share=1):
    """The empty cluster gets the cited observation, whose figure is that share of the most."""

    def habits(said, right):
        def to_take(s, step, empty):
            (point,) = (p for p in s.points if printed_as(p, said.cites(r" at (\$.*?\$)")))
            pairs = zip(s.points, step.labels, strict=True)
            figures = [measure(step, p, own - 1, empty - 1) for p, own in pairs]
            assert figures[s.points.index(point)] >= share * max(figures), said
            return point

        return {"policy": "farthest", "to_take": to_take}

    return habits


def donor_not_updated(said, right):
    point = right.points[observations(said)[0] - 1]
    donor = right.nearest(point, right.centers(right.t - 1)) - 1

    def update(s, t, step):
        centers = Student.update(s, t, step)
        if t == s.t:
            centers[donor] = mean([*step.groups[donor], point])
        return centers

    return {"update": update}


def divided_by_all(s, t):
    groups = s.step(t).groups
    return [[sum(axis) / len(s.points) for axis in zip(*group, strict=True)] for group in groups]


HABITS = {
    "divided-by-all": {"centers": divided_by_all},
    "close-call-taken": close_call_taken,
    "tie-reversed": tie_reversed,
    "other-empty-policy": lambda said, right: {
        "policy": "keep" if "leaves" in said else "farthest"
    },
    "donor-not-updated": donor_not_updated,
    "nearly-farthest": taking(lambda step, p, own, empty: square(p, step.centers[own]), 0.85),
    "farthest-from-empty": taking(lambda step, p, own, empty: square(p, step.centers[empty])),
    "farthest-after-update": taking(lambda step, p, own, empty: square(p, mean(step.groups[own]))),
    "farthest-by-city-blocks": taking(
        lambda step, p, own, empty: city_block(None, p, step.centers[own])
    ),
}
