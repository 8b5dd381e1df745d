"""An instructor's own points, for the questions that search every split or start with K = 2."""

from collections.abc import Sequence
from itertools import combinations

from srmquiz import limits
from srmquiz.answers.clusters import by_first_appearance
from srmquiz.authoring.topic import Given, NotThisForm, UnsuitableData
from srmquiz.exact.points import Labels, Points
from srmquiz.kmeans.landscape import Landscape
from srmquiz.kmeans.lloyd import State
from srmquiz.kmeans.own_data import OwnData
from srmquiz.kmeans.partitions import clustering, fixed_points
from srmquiz.kmeans.parts.seeded import SeededRuns
from srmquiz.kmeans.sampling.landscapes import run_of

FOR_A_BAD_END = 'Three groups, or the corners of a rectangle such as "(0,0) (0,2) (3,0) (3,2)", do.'


def unstarted(given: Given, *keys: str) -> OwnData:
    """For a question that finds its own starts, and uses only these further keys."""
    own = OwnData(given).using(*keys)
    for key in ("centers", "labels", "ties", "empty"):
        if key in own and key not in keys:
            column = ", or out of the `data` file" if key == "labels" else ""
            raise NotThisForm(f"This question makes no use of `{key}`. Leave it out{column}.")
    return own


def searchable(own: OwnData, most: int = limits.OWN_SPLIT_POINTS, fewest: int = 3) -> Points:
    points = own.points
    if len(points) > most:
        raise UnsuitableData(
            f"This question tries every case, so it takes at most {most} points, not {len(points)}."
        )
    if len(set(points)) < fewest:
        raise UnsuitableData(f"This question needs {fewest} or more different points.")
    return points


def drawable(own: OwnData, most: int = limits.OWN_PAIR_POINTS) -> Points:
    """Points of which any two can be the initial centers."""
    points = searchable(own, most)
    if len(set(points)) < len(points):
        raise UnsuitableData(
            "Two observations are equal, so they could not be the two centers. Move or remove one."
        )
    return points


def has_tie(points: Points, labels: Labels) -> bool:
    return bool(run_of(clustering(points, labels))[1].tied)


def clear_fixed_points(points: Points) -> list[State]:
    """Those that need no rule for ties, from the optimum up. The optimum never does."""
    return [state for state in fixed_points(points, 2) if not has_tie(points, state.labels)]


def as_entries(states: Sequence[State]) -> str:
    return " or ".join(f'labels = "{", ".join(map(str, state.labels))}"' for state in states[:3])


def fixed_point(own: OwnData, points: Points) -> State:
    """The one that `labels` gives, or else the worst."""
    found = clear_fixed_points(points)
    if "labels" not in own:
        return found[-1]
    labels = own.run.start.labels
    if by_first_appearance(labels) not in [state.labels for state in found]:
        raise UnsuitableData(
            "`labels` must give a fixed point with two clusters and no tie, such as "
            f"{as_entries(found[::-1])}."
        )
    return clustering(points, labels)


def seeded(own: OwnData) -> SeededRuns:
    how = own.settings.seeding if "seeding" in own else "kmeans++"
    if how == "greedy":
        raise UnsuitableData(
            "Greedy seeding's chance to miss is too long to work by hand. "
            'Use seeding = "kmeans++" or "random".'
        )
    points = drawable(own)
    landscape, bad = Landscape(points, 2), {}
    best = landscape.optimum
    for a, b in combinations(range(len(points)), 2):
        end = landscape.end((a, b))
        if end.wcss != landscape.end((b, a)).wcss:
            raise UnsuitableData(
                f"From observations {a + 1} and {b + 1}, a tie decides where the run ends. "
                "Move one of them a little."
            )
        if end.wcss > best.wcss:
            bad[a, b] = end
    if len(bad) in (0, len(landscape.starts) // 2):
        raise UnsuitableData(
            f"{'No' if bad else 'Every'} pair of these observations leads to the global optimum. "
            f"The points must give both good and bad starts. {FOR_A_BAD_END}"
        )
    worst = max(bad.values(), key=lambda end: end.wcss)
    return SeededRuns(
        points,
        best.labels,
        worst.labels,
        worst.wcss - best.wcss,
        tuple(bad),
        how,
        has_one_cost=all(end.wcss == worst.wcss for end in bad.values()),
    )
