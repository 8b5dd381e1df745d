"""The mistakes in choosing: a K, a boundary, a fixed point, or the starts that lead to one."""

from itertools import combinations, permutations

from plain_kmeans import changed, cluster, mean, square
from plain_mistakes.reading import Plain, observations, printed_as
from plain_mistakes.student import clustering, clusterings, sum_of_squares


class AtAnElbow(Plain):
    ASKS = frozenset({"chosen_k"})

    def base(self, wcss, k):
        return wcss[k - 1]

    def chosen_k(self):
        wcss, share = self.given("wcss_by_k"), self.given("threshold")
        small = (
            k for k in range(1, len(wcss)) if wcss[k - 1] - wcss[k] < share * self.base(wcss, k)
        )
        return next(small, len(wcss))


def after_the_largest_fall(s):
    wcss = s.given("wcss_by_k")
    return 1 + max(range(1, len(wcss)), key=lambda k: wcss[k - 1] - wcss[k])


def before_the_smallest_fall(s):
    wcss = s.given("wcss_by_k")
    return min(range(1, len(wcss)), key=lambda k: wcss[k - 1] - wcss[k])


def first_low_level(s):
    wcss = s.given("wcss_by_k")
    return next(k for k, each in enumerate(wcss, 1) if each / wcss[0] < s.given("threshold"))


ELBOW = (
    AtAnElbow,
    {
        "elbow-one-late": {"chosen_k": lambda s: AtAnElbow.chosen_k(s) + 1},
        "elbow-one-early": {"chosen_k": lambda s: AtAnElbow.chosen_k(s) - 1},
        "largest-fall": {"chosen_k": after_the_largest_fall},
        "least-wcss-chooses-k": {
            "chosen_k": lambda s: 1 + s.given("wcss_by_k").index(min(s.given("wcss_by_k")))
        },
        "smallest-fall": {"chosen_k": before_the_smallest_fall},
        "level-over-total": {"chosen_k": first_low_level},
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
        "miscounted-mean": {
            "center": lambda s, values, a, is_own: (sum(values) + a * is_own) / len(values)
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

    def end(self, pair):
        return end_from(self.points, self.first_labels(pair)).labels

    def counts(self, pair):
        return is_same_split(self.end(pair), self.givens["labels"])

    def pairs(self):
        return combinations(self.points, 2)

    def starts_ending_there(self):
        return sum(map(self.counts, self.pairs()))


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


def start_misassigned(said, right):
    *start, i = observations(said)

    def first_labels(s, pair):
        labels = assigned(s.points, pair)
        if list(pair) == [s.points[number - 1] for number in start]:
            labels[i - 1] = 3 - labels[i - 1]
        return labels

    return {"first_labels": first_labels}


def one_from_each(s, pair):
    return len({s.givens["labels"][s.points.index(point)] for point in pair}) == 2


BASIN = (
    InABasin,
    {
        "low-wcss-means-fixed": untested,
        "separated-means-fixed": untested,
        "nudge-ignored": old_clusters,
        "nudge-escapes": another_fixed_point,
        "start-not-followed": {
            "final_clusters": lambda s: assigned(s.points, s.given("centers")),
            "end": lambda s, pair: s.first_labels(pair),
        },
        "optimum-doubted": {"is_optimal": lambda s: False},
        "stable-means-optimal": {"is_optimal": lambda s: True},
        "one-from-each-cluster": {"counts": one_from_each},
        "complement": {"counts": lambda s, pair: not InABasin.counts(s, pair)},
        "ends-counted": {"starts_ending_there": lambda s: int(any(map(s.counts, s.pairs())))},
        "orders-counted": {"pairs": lambda s: permutations(s.points, 2)},
        "borderline-misassigned": start_misassigned,
    },
)
