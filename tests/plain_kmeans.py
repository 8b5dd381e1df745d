"""A second k-means, written plainly and sharing no code with srmquiz, to check its keys."""

from fractions import Fraction
from itertools import combinations, count, permutations, product
from types import SimpleNamespace

import sympy

NUMERALS = ["I", "II", "III", "IV", "V"]


def numbers(stored):
    return [numbers(item) for item in stored] if isinstance(stored, list) else Fraction(stored)


def square(a, b):
    return sum((x - y) ** 2 for x, y in zip(a, b, strict=True))


def distance(a, b):
    return sympy.sqrt(sympy.Rational(square(a, b)))


def mean(points):
    return [sum(axis) / len(points) for axis in zip(*points, strict=True)]


def cluster(points, labels, j):
    return [point for point, label in zip(points, labels, strict=True) if label == j]


def variation(points, labels):
    groups = [cluster(points, labels, j) for j in set(labels)]
    return sum(square(a, b) / len(group) for group in groups for a in group for b in group)


def best_wcss(points, k):
    labellings = product(range(k), repeat=len(points))
    return min(variation(points, labels) for labels in labellings if len(set(labels)) == k) / 2


def trace(points, centers=None, labels=None, ties="lowest", empty="keep"):
    """The start, and then ten iterations whatever happens."""
    centers = centers or [mean(cluster(points, labels, j + 1)) for j in range(max(labels))]
    steps = [SimpleNamespace(labels=labels, centers=centers)]
    for _ in range(10):
        old, previous, labels = centers, labels, []
        for i, point in enumerate(points):
            squares = [square(point, center) for center in old]
            nearest = [j + 1 for j, value in enumerate(squares) if value == min(squares)]
            stays = ties == "stay" and previous and previous[i] in nearest
            labels.append(previous[i] if stays else nearest[0])
        for j in range(1, len(old) + 1):
            if empty == "farthest" and j not in labels:
                away = [
                    square(point, old[own - 1]) for point, own in zip(points, labels, strict=True)
                ]
                away = [
                    a if labels.count(own) > 1 else -1 for a, own in zip(away, labels, strict=True)
                ]
                labels[away.index(max(away))] = j
        groups = [cluster(points, labels, j + 1) for j in range(len(old))]
        centers = [mean(group) if group else at for group, at in zip(groups, old, strict=True)]
        moves = list(map(distance, old, centers))
        wcss = variation(points, labels) / 2
        steps.append(
            SimpleNamespace(
                labels=labels, centers=centers, moves=moves, wcss=wcss, same=labels == previous
            )
        )
    return steps


def measure(moves, name):
    return sympy.Max(*moves) if name == "max" else sympy.Add(*moves)


def rules_at(givens, t, same, moves, name=None):
    small = "tol" in givens and measure(moves, name or givens["measure"]) <= Fraction(givens["tol"])
    held = {"assignments": same, "movement": small, "cap": t == givens.get("cap")}
    return [rule for rule, holds in held.items() if holds]


def pair_chances(points, seeding):
    """For each ordered pair of starting observations, by listing every possible draw."""
    chances = dict.fromkeys(permutations(range(len(points)), 2), Fraction(0))
    for first, origin in enumerate(points):
        others = [i for i in range(len(points)) if i != first]
        weight = {
            i: Fraction(1) if seeding == "random" else square(origin, points[i]) for i in others
        }
        left = {
            i: sum(min(square(p, origin), square(p, points[i])) for p in points) for i in others
        }
        for drawn in product(others, repeat=2 if seeding == "greedy" else 1):
            chance = Fraction(1, len(points))
            for i in drawn:
                chance *= weight[i] / sum(weight.values())
            chances[first, min(drawn, key=left.get)] += chance
    return chances


def odds(points, seeding):
    chances, best = pair_chances(points, seeding), best_wcss(points, 2)
    ends = {pair: trace(points, [points[i] for i in pair])[-1].wcss for pair in chances}
    miss = sum(chance for pair, chance in chances.items() if ends[pair] > best)
    return miss, sum(chance * ends[pair] for pair, chance in chances.items())


def changed(before, after):
    return [i + 1 for i in range(len(before)) if before[i] != after[i]]


def from_log(givens, asks):
    rows = [
        (row["iteration"], not row["changed"], numbers(row["movements"])) for row in givens["log"]
    ]
    stop = next((row for row in rows if rules_at(givens, *row)), rows[0])
    if asks == "stop_iteration":
        return stop[0]
    return (
        measure(stop[2], givens["measure"])
        if asks.startswith("logged")
        else rules_at(givens, *stop)
    )


def from_run(givens, asks, t):
    factor = Fraction(givens.get("factor", 1))
    points, centers = (
        [[x * factor for x in p] for p in numbers(givens.get(name, []))]
        for name in ("points", "centers")
    )
    steps = trace(points, centers, givens.get("labels"), givens.get("ties"), givens.get("empty"))

    def held(n, name=None):
        return rules_at(givens, n, steps[n].same, steps[n].moves, name)

    def stop(name=None):
        return next(n for n in count(1) if held(n, name))

    def true_claim():
        is_true = {
            "maximum-second": "movement" in held(2, "max") and "movement" not in held(1, "max"),
            "both-second": (held(2, "max") + held(2, "total")).count("movement") == 2,
            "shrinks": sum(steps[2].moves) < sum(steps[1].moves),
            "one-switch": len(changed(steps[1].labels, steps[2].labels)) == 1,
            "stable": steps[3].same,
        }
        return [n for n, name in zip(NUMERALS, givens["claims"], strict=True) if is_true[name]]

    def smallest():
        return min((cluster(points, steps[1].labels, j) for j in set(steps[1].labels)), key=len)

    def to_own_center(i):
        return distance(points[i], steps[-1].centers[steps[-1].labels[i] - 1])

    return {
        "labels": lambda: steps[t].labels,
        "centers": lambda: steps[t].centers,
        "wcss": lambda: steps[t].wcss,
        "variation": lambda: variation(points, steps[t].labels),
        "max_movement": lambda: measure(steps[t].moves, "max"),
        "total_movement": lambda: measure(steps[t].moves, "total"),
        "squared_movement": lambda: sum(move**2 for move in steps[t].moves),
        "relative_improvement": lambda: 1 - steps[t].wcss / steps[t - 1].wcss,
        "stop_iteration": stop,
        "stopped_by": lambda: held(stop()),
        "max_stop": lambda: stop("max"),
        "total_stop": lambda: stop("total"),
        "max_met": lambda: "movement" in held(t, "max"),
        "total_met": lambda: "movement" in held(t, "total"),
        "true_claim": true_claim,
        "tolerance_met": lambda: "movement" in held(t),
        "switching": lambda: changed(steps[t].labels, steps[t + 1].labels),
        "would_change": lambda: not steps[stop() + 1].same,
        "final_center": lambda: steps[stop()].centers[givens["cluster"] - 1],
        "wcss_fall": lambda: steps[t - 1].wcss - steps[t].wcss,
        "wcss_left_to_gain": lambda: steps[stop()].wcss - steps[-1].wcss,
        "reassigned": lambda: changed(steps[0].labels, steps[1].labels),
        "taken": lambda: changed(trace(points, centers)[t].labels, steps[t].labels),
        "smallest_size": lambda: len(smallest()),
        "smallest_centroid": lambda: mean(smallest()),
        "distance_to_centroid": lambda: to_own_center(givens["observation"] - 1),
        "least_tolerance": lambda: min(
            measure(s.moves, givens["measure"]) for s in steps[1 : t + 1]
        ),
        "scaled_movement": lambda: measure(steps[t].moves, "max"),
        "scaled_wcss": lambda: steps[t or stop()].wcss,
        "scaled_stop": stop,
        "stop_converted": stop,
        "stop_as_given": lambda: from_run(givens | {"factor": 1}, "stop_iteration", t),
        "final_clusters": lambda: steps[-1].labels,
        "starts_ending_there": lambda: sum(
            len(changed(trace(points, list(pair))[-1].labels, givens["labels"])) in (0, len(points))
            for pair in combinations(points, 2)
        ),
        "final_wcss": lambda: steps[-1].wcss,
        "is_optimal": lambda: steps[-1].wcss == best_wcss(points, 2),
        "excess_wcss": lambda: steps[1].wcss - best_wcss(points, 2),
    }[asks]()


def from_points(givens, asks, options):
    points = numbers(givens["points"])

    def bad_ends():
        ends = [trace(points, list(pair))[-1].wcss for pair in combinations(points, 2)]
        return [wcss for wcss in ends if wcss > best_wcss(points, 2)]

    def drawn(a, b):
        return pair_chances(points, givens["seeding"])[a - 1, b - 1]

    def pick_chance():
        *chosen, last = givens["drawn"]
        if len(chosen) == 1:
            return drawn(*chosen, last) * len(points)
        weights = [min(square(point, points[i - 1]) for i in chosen) for point in points]
        return weights[last - 1] / sum(weights)

    def switching_value():
        a, labels = sympy.Symbol("a"), [*givens["labels"], givens["unknown_in"]]
        (low,), (high,) = (mean(cluster([*points, [a]], labels, j)) for j in (1, 2))
        return sympy.solve(a - low - (high - a), a)[0]

    def fixed_point():
        (only,) = (labels for labels in options if trace(points, labels=labels)[1].same)
        return only

    return {
        "switching_value": switching_value,
        "fixed_point": fixed_point,
        "least_wcss_fall": lambda: best_wcss(points, 2) - best_wcss(points, 3),
        "bad_starts": lambda: len(bad_ends()),
        "bad_wcss": lambda: max(bad_ends()),
        "pick_chance": pick_chance,
        "pair_chance": lambda: drawn(*givens["drawn"]) + drawn(*givens["drawn"][::-1]),
        "miss": lambda: odds(points, givens["seeding"])[0],
        "expected_excess": lambda: odds(points, givens["seeding"])[1] - best_wcss(points, 2),
        "expected_wcss": lambda: odds(points, givens["seeding"])[1],
    }[asks]()


def from_figures(givens, asks):
    if "wcss_by_k" in givens:
        wcss, threshold = numbers(givens["wcss_by_k"]), Fraction(givens["threshold"])
        bases = [wcss[0]] * len(wcss) if "of_total" in givens else wcss
        k = next(k for k in count(1) if (wcss[k - 1] - wcss[k]) / bases[k - 1] < threshold)
        return k if asks == "chosen_k" else (wcss[0] - wcss[k - 1]) / wcss[0]
    if "height" in givens:
        long, short = sympy.Symbol("L", positive=True) ** 2, sympy.Integer(givens["height"]) ** 2
        if "narrow" in givens:
            long, short = short, long
        near = short / (short + long + (long + short))
        miss = {"random": sympy.Rational(1, 3), "kmeans++": near, "greedy": near**2}[
            givens["seeding"]
        ]
        if asks == "target_length":
            return sympy.solve(miss - Fraction(givens["target"]))[0]
        if asks == "hit_formula":
            return 1 - miss
        return miss if asks == "miss_formula" else miss * long + (1 - miss) * short
    miss = Fraction(givens.get("miss") or odds(numbers(givens["points"]), givens["seeding"])[0])
    if asks == "fewest_restarts":
        return next(r for r in count(1) if miss**r <= 1 - Fraction(givens["target"]))
    return miss ** int(givens["runs"]) if asks == "all_miss" else 1 - miss ** int(givens["runs"])


def answer(givens, asks, t, options):
    if "log" in givens:
        return from_log(givens, asks)
    if "points" not in givens or asks in ("all_miss", "some_hit", "fewest_restarts"):
        return from_figures(givens, asks)
    if ("centers" in givens or "labels" in givens) and "unknown_in" not in givens:
        return from_run(givens, asks, t)
    return from_points(givens, asks, options)
