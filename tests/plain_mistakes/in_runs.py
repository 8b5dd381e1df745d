"""The mistakes in assigning and updating."""

import re

from plain_kmeans import changed, mean, square
from plain_mistakes.reading import observations, printed_as
from plain_mistakes.student import Student, clustering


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
        if "miscounts" in said:
            assert ("too few" in said) == (by < 0)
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


def to_the_other_members(s, t, i):
    return mean([p for p in s.step(t).groups[s.labels(t)[i] - 1] if p != s.points[i]])


def to_the_cited_centroid(said, right):
    return {"own_center": lambda s, t, i: s.centers(t)[said.whole("of cluster") - 1]}


ASSIGNING = {
    "iteration-early": shifted(-1),
    "iteration-late": shifted(1),
    "borderline-misassigned": misassigned,
    "switch-missed": misassigned,
    "cluster-misread": misread,
    "manhattan-assignment": {"gap": city_block},
    "one-at-a-time": {"assign": one_at_a_time},
    "tie-reversed": tied_in(lambda said, nearest: [placed(said)[0][1]]),
    "tie-in-both": tied_in(lambda said, nearest: nearest),
    "tie-left-out": tied_in(lambda said, nearest: []),
}

UPDATING = {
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
    "cluster-it-left": to_the_cited_centroid,
    "other-centroid": to_the_cited_centroid,
    "initial-centroid": {"own_center": lambda s, t, i: s.centers(0)[s.labels(t)[i] - 1]},
    "column-misread": lambda said, right: {
        "givens": right.givens | {"observation": observations(said)[0]}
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
