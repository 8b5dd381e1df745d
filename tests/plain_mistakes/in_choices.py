"""The mistakes in choosing: a K, a boundary, a fixed point, or the starts that lead to one."""

from itertools import combinations

from plain_kmeans import changed, cluster, mean, square
from plain_mistakes.reading import Plain, observations, printed_as
from plain_mistakes.student import clustering, clusterings, sum_of_squares


class AtAnElbow(Plain):
    ASKS = frozenset({"chosen_k"})

    def base(self, wcss, k):
        return wcss[0 if "of_total" in self.givens else k - 1]

    def is_small(self, share):
        return share < self.given("threshold")

    def chosen_k(self):
        wcss = self.given("wcss_by_k")
        falls = ((k, wcss[k - 1] - wcss[k], self.base(wcss, k)) for k in range(1, len(wcss)))
        return next(
            (k for k, fall, base in falls if base and self.is_small(fall / base)), len(wcss)
        )


ELBOW = (
    AtAnElbow,
    {
        "elbow-one-late": {"chosen_k": lambda s: AtAnElbow.chosen_k(s) + 1},
        "elbow-one-early": {"chosen_k": lambda s: AtAnElbow.chosen_k(s) - 1},
        "least-wcss-chooses-k": {
            "chosen_k": lambda s: 1 + s.given("wcss_by_k").index(min(s.given("wcss_by_k")))
        },
        "threshold-included": {"is_small": lambda s, share: share <= s.given("threshold")},
        "fall-over-current": {"base": lambda s, wcss, k: wcss[k - 1]},
        "fall-over-next": {"base": lambda s, wcss, k: wcss[k]},
        "fall-over-total": {"base": lambda s, wcss, k: wcss[0]},
        "rise-over-between": {"base": lambda s, wcss, k: wcss[0] - wcss[k - 1]},
    },
)


class AtABoundary(Plain):
    ASKS = frozenset({"switching_value"})

    def center(self, values, a, is_own):
        return (sum(values) + a * is_own) / (len(values) + is_own)

    def sides(self):
        return [[x for (x,) in cluster(self.points, self.givens["labels"], j)] for j in (1, 2)]

    def boundary(self, a):
        own = self.givens["unknown_in"]
        return sum(self.center(side, a, j == own) for j, side in enumerate(self.sides(), 1)) / 2

    def switching_value(self):
        """The boundary is linear in a, and is to equal it."""
        return self.boundary(0) / (1 - self.boundary(1) + self.boundary(0))


BOUNDARY = (
    AtABoundary,
    {
        "center-held-fixed": {"center": lambda s, values, a, is_own: sum(values) / len(values)},
        "wrong-cluster-mean": {
            "center": lambda s, values, a, is_own: AtABoundary.center(s, values, a, not is_own)
        },
        "in-both-means": {
            "center": lambda s, values, a, is_own: AtABoundary.center(s, values, a, True)
        },
        "midway-between-neighbours": {
            "boundary": lambda s, a: (max(s.sides()[0]) + min(s.sides()[1])) / 2
        },
        "grand-mean": {"boundary": lambda s, a: mean(s.points)[0]},
    },
)


def assigned(points, centers):
    return [1 if square(p, centers[0]) <= square(p, centers[1]) else 2 for p in points]


def end_from(points, labels):
    state = clustering(points, labels)
    following = assigned(points, state.centers)
    return state if following == state.labels else end_from(points, following)


def end_of(points, centers):
    return end_from(points, assigned(points, centers))


def is_same_split(a, b):
    return len(changed(a, b)) in (0, len(a))


class InABasin(Plain):
    ASKS = frozenset({"fixed_point", "final_clusters", "is_optimal", "starts_ending_there"})
    taken = None
    """The labels that are taken for the fixed point."""

    def final_clusters(self):
        return self.taken or end_of(self.points, self.given("centers")).labels

    def fixed_point(self):
        return self.taken

    def fixed_points(self):
        every = clusterings(self.points, 2)
        return [each for each in every if assigned(self.points, each.centers) == each.labels]

    def is_optimal(self):
        wcss = sum_of_squares(clustering(self.points, self.final_clusters()))
        return wcss == min(map(sum_of_squares, clusterings(self.points, 2)))

    def first_labels(self, pair):
        return assigned(self.points, pair)

    def next_labels(self, labels, is_first_time):
        return assigned(self.points, clustering(self.points, labels).centers)

    def end(self, pair):
        met = [self.first_labels(pair)]
        while (labels := self.next_labels(met[-1], met.count(met[-1]) == 1)) != met[-1]:
            met.append(labels)
        return labels

    def counts(self, pair):
        return is_same_split(self.end(pair), self.givens["labels"])

    def starts_ending_there(self):
        return sum(map(self.counts, combinations(self.points, 2)))


def untested(said, right):
    """The split with the cited means, from which the cited observations would move."""
    means = said.cites(r"With the means (\$.*?\$ and \$.*?\$)")
    return [
        {"taken": each.labels}
        for each in clusterings(right.points, 2)
        if printed_as(each.centers, means)
        and changed(each.labels, assigned(right.points, each.centers)) == observations(said)
    ]


def old_clusters(said, right):
    """Those of the fixed point that has the center which was not moved."""
    start = right.given("centers")
    return [
        {"taken": each.labels}
        for each in right.fixed_points()
        if any(c in start for c in each.centers)
    ]


def another_fixed_point(said, right):
    others = (each.labels for each in right.fixed_points())
    return [
        {"taken": labels} for labels in others if not is_same_split(labels, right.final_clusters())
    ]


def expecting(clusters, is_optimal):
    def habits(said, right):
        return [each | {"is_optimal": lambda s: is_optimal} for each in clusters(said, right)]

    return habits


def misassigned(said, right):
    """In the first assignment, from any cited pair, or in the pass from the cited clusters."""
    *cited, i = observations(said)

    def astray(labels):
        return [3 - label if number == i else label for number, label in enumerate(labels, 1)]

    def first_labels(s, pair):
        is_cited = list(pair) == [s.points[number - 1] for number in cited]
        return (astray if is_cited else list)(assigned(s.points, pair))

    def next_labels(s, labels, is_first_time):
        is_cited = is_first_time and is_same_split(labels, said.labels())
        return (astray if is_cited else list)(InABasin.next_labels(s, labels, is_first_time))

    if "final_clusters" in right.asks:
        first = astray(assigned(right.points, right.given("centers")))
        return {"taken": end_from(right.points, first).labels}
    return {"next_labels": next_labels} if "lbrace" in said else {"first_labels": first_labels}


def one_from_each(s, pair):
    return len({s.givens["labels"][s.points.index(point)] for point in pair}) == 2


BASIN = (
    InABasin,
    {
        "low-wcss-means-fixed": untested,
        "separated-means-fixed": untested,
        "first-run-trusted": expecting(old_clusters, is_optimal=True),
        "nudge-ignored": expecting(old_clusters, is_optimal=False),
        "nudge-finds-optimum": expecting(another_fixed_point, is_optimal=True),
        "nudge-escapes": expecting(another_fixed_point, is_optimal=False),
        "start-not-followed": {
            "final_clusters": lambda s: assigned(s.points, s.given("centers")),
            "end": lambda s, pair: s.first_labels(pair),
        },
        "optimum-doubted": {"is_optimal": lambda s: False},
        "stable-means-optimal": {"is_optimal": lambda s: True},
        "one-from-each-cluster": {"counts": one_from_each},
        "start-irrelevant": {"counts": lambda s, pair: True},
        "borderline-misassigned": misassigned,
        "switch-missed": misassigned,
    },
)
