"""More mistakes in a run: sums."""

from plain_kmeans import mean, square


def movements_times(read):
    """The student's own movements are in the new units, so the factor is taken out first."""

    def habits(said, right):
        times = read(said) / right.factor
        assert right.stop("max", times) == said.whole("stops after iteration")
        return {"within": lambda s, measured: measured * times <= s.given("tol")}

    return habits


def about_centroids(times):
    def variation(s, t):
        return sum(times * square(p, mean(g)) / len(g) for g in s.step(t).groups for p in g)

    return {"variation": variation}


HABITS = {
    "tolerance-scaled-too": movements_times(lambda said: 1),
    "movement-scaled-squared": movements_times(lambda said: said.figure("each movement by")),
    "pairs-added": {"pair_term": lambda s, a, b, group: square(a, b) * (a < b)},
    "divided-again": about_centroids(2),
    ("variation", "cluster-variances"): about_centroids(1),
}
