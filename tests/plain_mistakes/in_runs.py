"""The mistakes in working a run: the habits that each replaces, or how to read them from its text.

An entry under (topic, name) is for a topic that words the mistake in its own way.
"""

import re
from itertools import pairwise

from plain_kmeans import changed, mean, square
from plain_mistakes.reading import length, observations, printed_as
from plain_mistakes.student import Student, clustering, sum_of_squares


def city_block(s, a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))


def placed(said):
    found = re.findall(r"x_\{?(\d+)\}?\$ in cluster (\d+)", said)
    return [(int(i), int(j)) for i, j in found]


def misassigned(said, right):
    t = said.whole("[Ii]n iteration")
    return {"misplaced": [(t, i, j) for i, j in placed(said)]}


def misread(said, right):
    labels = dict(enumerate(right.labels(0), 1)) | dict(placed(said))
    return {"table": list(labels.values())}


def shifted(by):
    def habits(said, right):
        # The second of two mistakes has no text, and so cites nothing.
        if "miscounts" in said or (not said and right.t is None):
            assert not said or ("too few" in said) == (by < 0)
            return {"miscount": by}
        cited = said.cites(r"(iteration \d+|at the start|initial)").removeprefix("iteration ")
        t = int(cited) - ("the changes in" in said) if cited.isdigit() else 0
        if "log" in right.givens:
            return {"moves": lambda s, _: Student.moves(s, t)}
        return {"instead": t}

    return habits


def averaging(t, regroup):
    """In iteration t, the means are those of `regroup(j, members)`."""

    def update(s, now, step):
        groups = [regroup(j, group) for j, group in enumerate(step.groups, 1)]
        if now != t:
            return Student.update(s, now, step)
        return [mean(g) if g else old for g, old in zip(groups, step.centers, strict=True)]

    return {"update": update}


def miscopied(said, right):
    t, point = said.whole("In iteration"), right.points[observations(said)[0] - 1]
    j, joins = said.whole("cluster"), " joins " in said
    assert (point in right.step(t).groups[j - 1]) == joins
    assert (point in right.step(t - 1).groups[j - 1]) != joins

    def regroup(own, group):
        wrong = [p for p in group if p != point] if joins else [*group, point]
        return wrong if own == j else group

    return averaging(t, regroup)


def tied_in(homes):
    def habits(said, right):
        point, before = right.points[observations(said)[0] - 1], right.centers(right.t - 1)
        gaps = [square(point, center) for center in before]
        nearest = [j for j, gap in enumerate(gaps, 1) if gap == min(gaps)]
        assert len(nearest) == 2

        def update(s, t, step):
            if t == s.t:
                step.groups = [
                    [p for p in group if p != point] + [point] * (j in homes(said, nearest))
                    for j, group in enumerate(step.groups, 1)
                ]
            return Student.update(s, t, step)

        return {"update": update}

    return habits


def taking(rank):
    """The empty cluster gets the cited observation, which none may outrank."""

    def habits(said, right):
        def to_take(s, step, empty):
            (point,) = (p for p in s.points if printed_as(p, said.cites(r" at (\$.*?\$)")))
            ranks = [rank(s, step, step.centers[empty - 1], said, i) for i in range(len(s.points))]
            assert ranks[s.points.index(point)] == max(ranks), said
            return point

        return {"policy": "farthest", "to_take": to_take}

    return habits


def from_its_new_mean(s, step, old, said, i):
    return square(s.points[i], mean(step.groups[step.labels[i] - 1]))


def in_the_cited_cluster(s, step, old, said, i):
    j = said.whole("only in cluster")
    return step.labels[i] == j, square(s.points[i], step.centers[j - 1])


def donor_not_updated(said, right):
    point = right.points[observations(said)[0] - 1]
    donor = right.nearest(point, right.centers(right.t - 1))
    return averaging(right.t, lambda j, group: [*group, point] if j == donor else group)


def one_at_a_time(s, t, before):
    if t > 1:
        return Student.assign(s, t, before)
    labels = list(before.labels)
    for i, point in enumerate(s.points):
        labels[i] = s.nearest(point, clustering(s.points, labels).centers)
    return labels


def at_the_widest_gaps(s, t):
    gaps = sorted(pairwise(sorted(s.points)), key=lambda ends: -square(*ends))
    cuts = [high for _, high in gaps[: len(s.centers(0)) - 1]]
    return [1 + sum(point >= cut for cut in cuts) for point in s.points]


def in_equal_sizes(s, t):
    size = len(s.points) // len(s.centers(0))
    return [1 + sorted(s.points).index(point) // size for point in s.points]


def one_level(said, right):
    shown = said.cites(r"own, (\$.*?\$)")
    return {"fall": lambda s, *levels: next(each for each in levels if printed_as(each, shown))}


def taken_for_best(said, right):
    taken = clustering(right.points, said.labels())
    return {"best": lambda s, k: taken if k == len(taken.groups) else Student.best(s, k)}


def center_overlooked(said, right):
    j = int(said.cites(r"c_(\d)"))
    return {"moves": lambda s, t: [x for own, x in enumerate(Student.moves(s, t), 1) if own != j]}


def settled_when(believes):
    """Some diagnoses add that the movement is then taken for 0."""

    def habits(said, right):
        def met(s, t, *how):
            return believes(s, t) or Student.met(s, t, *how)

        still = {"met": met} if re.search("and the centers|movement as 0", said) else {}
        return still | {"repeated": lambda s, t: believes(s, t) or s.step(t).same}

    return habits


def cap_means_converged(said, right):
    def at_the_cap(s, t):
        return t == s.givens["cap"]

    unchanged = {"would_change": lambda s, t: not at_the_cap(s, t) and bool(s.switching(t))}
    return settled_when(at_the_cap)(said, right) | unchanged


def one_stop_for_both(said, right):
    unit = said.cites("the stop in (.*?) and gives")
    stop = right.stop_converted() if f"converted to {unit}," in right.stem else right.stop()
    return {"stop_as_given": lambda s: stop, "stop_converted": lambda s: stop}


def in_old_units(s, t):
    return s.wcss(t) / s.factor**2


def to_the_other_members(s, t, i):
    return mean([p for p in s.step(t).groups[s.labels(t)[i] - 1] if p != s.points[i]])


def about_the_grand_mean(s, state):
    return sum(square(point, mean(s.points)) for point in s.points)


ASSIGNING = {
    "iteration-early": shifted(-1),
    "iteration-late": shifted(1),
    "borderline-misassigned": misassigned,
    "two-misassigned": misassigned,
    "cluster-misread": misread,
    "manhattan-assignment": {"gap": city_block},
    "one-coordinate": {"gap": lambda s, a, b: abs(a[0] - b[0])},
    "one-at-a-time": {"assign": one_at_a_time},
    "largest-gap": {"labels": at_the_widest_gaps},
    "equal-sizes": {"labels": in_equal_sizes},
    "tie-reversed": tied_in(lambda said, nearest: [placed(said)[0][1]]),
    "tie-in-both": tied_in(lambda said, nearest: nearest),
    "tie-left-out": tied_in(lambda said, nearest: []),
}
UPDATING = {
    "switcher-left-out": miscopied,
    "switcher-counted-twice": miscopied,
    "divided-by-all": {
        "mean": lambda s, group: [sum(axis) / len(s.points) for axis in zip(*group, strict=True)]
    },
    "stale-centers": {
        "centers": lambda s, t: s.step(t - 1).centers,
        "switching": lambda s, t: changed(
            s.labels(t), [s.nearest(p, s.centers(t)) for p in s.points]
        ),
        "wcss": lambda s, t: s.sum_of(s.grouped(s.labels(t), s.centers(t))),
    },
    "cluster-it-left": lambda said, right: {
        "own_center": lambda s, t, i: s.centers(t)[said.whole("of cluster") - 1]
    },
    "left-out-of-own-mean": {"own_center": to_the_other_members},
    "other-empty-policy": lambda said, right: {
        "policy": "keep" if "leaves" in said else "farthest"
    },
    "empty-to-origin": lambda said, right: averaging(
        right.t, lambda j, group: group or [[0 * x for x in right.points[0]]]
    ),
    "empty-to-grand-mean": lambda said, right: averaging(
        right.t, lambda j, group: group or right.points
    ),
    "donor-not-updated": donor_not_updated,
    "empty-takes-nearest": taking(lambda s, step, old, said, i: -square(s.points[i], old)),
    "farthest-from-empty": taking(lambda s, step, old, said, i: square(s.points[i], old)),
    "farthest-after-update": taking(from_its_new_mean),
    "farthest-in-one-cluster": taking(in_the_cited_cluster),
}
MEASURING = {
    "total-for-max": {"max_as": "total"},
    "max-for-total": {"total_as": "max"},
    "squared-move": {"length": lambda s, a, b: square(a, b)},
    "manhattan": {"length": city_block},
    "move-from-start": {"moves": lambda s, t: list(map(length, s.centers(0), s.centers(t)))},
    "center-overlooked": center_overlooked,
    "square-of-total": {"squared_movement": lambda s, t: sum(s.moves(t)) ** 2},
    "squares-left-out": {"squared_movement": lambda s, t: sum(s.moves(t))},
    "largest-square-only": {"squared_movement": lambda s, t: max(s.moves(t)) ** 2},
    "last-move-only": lambda said, right: {
        "least_tolerance": lambda s, measures: measures[said.whole("in iteration") - 1]
    },
    "every-move-within": {"least_tolerance": lambda s, measures: max(measures)},
}
STOPPING = {
    "strict-tolerance": {"within": lambda s, measured: measured < s.given("tol")},
    "tolerance-ignored": {"within": lambda s, measured: False},
    "repeat-overlooked": {"repeated": lambda s, t: False},
    "repeat-awaited": {"stops": lambda s, t: s.repeated(t) or s.capped(t)},
    "runs-to-the-cap": {"stops": lambda s, t: s.capped(t)},
    "cap-overrun": {"capped": lambda s, t: t > s.givens["cap"]},
    "one-rule-only": [{"named": lambda s, rules, i=i: [rules[i]]} for i in (0, -1)],
    "stable-too-soon": settled_when(lambda s, t: not s.would_change(t)),
    "cap-means-converged": cap_means_converged,
    "cap-means-unstable": {
        "would_change": lambda s, t: t == s.givens["cap"] or bool(s.switching(t))
    },
    "small-move-means-stable": {
        "repeated": lambda s, t: s.met(t) or s.step(t).same,
        "switching": lambda s, t: [] if s.met(t) else Student.switching(s, t),
    },
    "moved-means-unstable": {"would_change": lambda s, t: any(s.moves(t))},
    "first-iteration-untested": {"first_tested": 2},
    "tolerance-scaled-too": one_stop_for_both,
    "movement-scaled-squared": lambda said, right: {
        "stop_converted": lambda s: s.stop("max", said.figure("each movement by"))
    },
}
SUMMING = {
    "reassigned-first": {"wcss": lambda s, t: s.sum_of(s.grouped(s.labels(t + 1), s.centers(t)))},
    "unsquared-wcss": {"sum_of": lambda s, state: sum_of_squares(state, length)},
    "averaged-wcss": {"sum_of": lambda s, state: sum_of_squares(state) / len(s.points)},
    "cluster-variances": {
        "sum_of": lambda s, state: sum(square(p, mean(g)) / len(g) for g in state.groups for p in g)
    },
    "factor-two": {"sum_of": lambda s, state: 2 * sum_of_squares(state)},
    "grand-mean": {"sum_of": about_the_grand_mean},
    "level-for-fall": one_level,
    "best-split-missed": taken_for_best,
    "optimum-overlooked": taken_for_best,
    "stable-means-optimal": {"best": lambda s, k: s.step(0)},
    "relative-to-new": {"relative_improvement": lambda s, t: s.wcss(t - 1) / s.wcss(t) - 1},
    "relative-to-start": {
        "relative_improvement": lambda s, t: (s.wcss(t - 1) - s.wcss(t)) / s.wcss(0)
    },
    "complement": {"relative_improvement": lambda s, t: s.wcss(t) / s.wcss(t - 1)},
    "wcss-scaled-linearly": {"scaled_wcss": lambda s, t: in_old_units(s, t) * s.factor},
    "scale-ignored": {"scaled_wcss": in_old_units},
    "converted-twice": {"scaled_wcss": lambda s, t: s.wcss(t) * s.factor**2},
    "size-not-divided": {"pair_term": lambda s, a, b, group: square(a, b)},
    "size-less-one": {"pair_term": lambda s, a, b, group: square(a, b) / (len(group) - 1)},
    ("variation", "factor-two"): {"pair_term": lambda s, a, b, g: (a < b) * square(a, b) / len(g)},
    ("variation", "averaged-wcss"): {"pair_term": lambda s, a, b, g: square(a, b) / len(s.points)},
    ("variation", "unsquared-wcss"): {"pair_term": lambda s, a, b, g: length(a, b) / len(g)},
    ("variation", "grand-mean"): {"variation": lambda s, t: 2 * about_the_grand_mean(s, None)},
}
RUN = Student, ASSIGNING | UPDATING | MEASURING | STOPPING | SUMMING
