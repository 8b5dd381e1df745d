"""More mistakes in a run: clusterings."""

from itertools import pairwise

from plain_kmeans import square
from plain_mistakes.reading import printed_as
from plain_mistakes.student import Student


def at_the_widest_gaps(s, t, before):
    if t != s.t:
        return Student.assign(s, t, before)
    gaps = sorted(pairwise(sorted(s.points)), key=lambda ends: -square(*ends))
    cuts = [high for _, high in gaps[: len(before.centers) - 1]]
    centers = [sorted(before.centers)[sum(point >= cut for cut in cuts)] for point in s.points]
    return [before.centers.index(center) + 1 for center in centers]


def to_the_end(said, right):
    t = said.whole("settle, in iteration")
    assert right.switching(t - 1)
    assert not right.switching(t)
    return {"instead": t}


def with_an_old_midpoint(said, right):
    at, j = said.whole("In iteration"), int(said.cites(r"between \$c_(\d)"))

    def assign(s, t, before):
        if t != at:
            return Student.assign(s, t, before)
        cuts, old = ([(a + b) / 2 for (a,), (b,) in pairwise(s.centers(t - n))] for n in (1, 2))
        assert printed_as([old[j - 1], cuts[j - 1]], said.cites(r"(?s)\$,(.*), past"))
        cuts[j - 1] = old[j - 1]
        return [1 + sum(x > cut for cut in cuts) for (x,) in s.points]

    return {"assign": assign}


HABITS = {
    "runner-up-for-max": {"measured": lambda s, t, measure=None: sorted(s.moves(t))[-2]},
    "old-boundary": with_an_old_midpoint,
    "largest-gap": {"assign": at_the_widest_gaps},
    "runs-to-the-end": to_the_end,
}
