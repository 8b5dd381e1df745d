"""The mistakes in assigning and updating."""

import re

from plain_kmeans import changed
from plain_mistakes.student import Student, clustering


def city_block(s, a, b):
    return sum(abs(x - y) for x, y in zip(a, b, strict=True))


def placed(said):
    found = re.findall(r"x_\{?(\d+)\}?\$ in cluster (\d+)", said)
    return [(int(i), int(j)) for i, j in found]


def misassigned(said, right):
    t = said.whole("[Ii]n iteration")
    return {"misplaced": [(t, i, j) for i, j in placed(said)]}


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


def one_at_a_time(s, t, before):
    if t > 1:
        return Student.assign(s, t, before)
    labels = list(before.labels)
    for i, point in enumerate(s.points):
        labels[i] = s.nearest(point, clustering(s.points, labels).centers)
    return labels


ASSIGNING = {
    "iteration-early": shifted(-1),
    "iteration-late": shifted(1),
    "borderline-misassigned": misassigned,
    "switch-missed": misassigned,
    "manhattan-assignment": {"gap": city_block},
    "one-at-a-time": {"assign": one_at_a_time},
}

UPDATING = {
    "stale-centers": {
        "centers": lambda s, t: s.step(t - 1).centers,
        "switching": lambda s, t: changed(
            s.labels(t), [s.nearest(p, s.centers(t)) for p in s.points]
        ),
        "wcss": lambda s, t: s.sum_of(s.grouped(s.labels(t), s.centers(t))),
    },
}
