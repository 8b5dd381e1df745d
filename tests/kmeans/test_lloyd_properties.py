from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import plain_kmeans
from srmquiz.kmeans.examples import transformed
from srmquiz.kmeans.lloyd import Run
from srmquiz.kmeans.optimum_claims import over_pairs
from srmquiz.kmeans.partitions import clustering
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.stopping import Rules
from srmquiz.kmeans.topics import concepts, guarantees

CLAIMS = {claim.name: claim for topic in (concepts, guarantees) for claim in topic.CLAIMS}


@st.composite
def problems(draw, distinct=False):
    point = st.tuples(*[st.integers(-12, 12).map(Fraction)] * draw(st.integers(1, 2)))
    points = tuple(draw(st.lists(point, min_size=4, max_size=6, unique=distinct)))
    k = draw(st.integers(2, 3))
    centers = points[:k] if distinct else tuple(draw(st.lists(point, min_size=k, max_size=k)))
    return Problem(points, centers, ties=draw(st.sampled_from(["lowest", "stay"])))


@given(problems(), st.sampled_from(["keep", "farthest"]))
def test_wcss_never_rises(problem, empty):
    steps = Run(replace(problem, empty=empty, rules=Rules(cap=20))).iterations
    assert all(step.wcss <= step.before.wcss for step in steps)


@given(problems())
def test_repeated_labels_mean_no_movement(problem):
    last = Run(problem).last
    assert last.repeated
    assert set(last.movements) == {0}


@given(problems())
def test_the_total_is_between_the_maximum_and_k_times_it(problem):
    for step in Run(problem).iterations:
        assert step.measured("max") <= step.measured("total") <= problem.k * step.measured("max")


@given(problems(), st.fractions(-50, 50, max_denominator=7))
def test_translation_changes_no_label(problem, shift):
    run = Run(problem)
    moved = transformed(run, lambda point: tuple(x + shift for x in point))
    assert [step.labels for step in moved.iterations] == [step.labels for step in run.iterations]


@settings(max_examples=40)
@given(problems())
def test_the_engine_agrees_with_the_plain_implementation(problem):
    plain = plain_kmeans.trace(problem.points, problem.centers, ties=problem.ties)
    for step, other in zip(Run(problem).iterations, plain[1:], strict=False):
        assert (list(step.labels), step.wcss, step.repeated) == (
            other.labels,
            other.wcss,
            other.same,
        )
        assert all(type(x) is Fraction for center in step.centers for x in center)


@pytest.mark.parametrize(
    "name", [name for name, claim in CLAIMS.items() if not claim.counterexample]
)
@settings(max_examples=20)
@given(problems(distinct=True), st.fractions(0, 4, max_denominator=4))
def test_true_claims_hold(name, problem, tol):
    # The statements assume as much.
    assume(not any(step.tied or step.emptied for step in Run(problem).iterations))
    assert CLAIMS[name].holds(Run(problem).under(Rules(tol)))


@pytest.mark.parametrize("name", [name for name, claim in CLAIMS.items() if claim.counterexample])
def test_false_claims_fail_on_their_counterexamples(name):
    run = CLAIMS[name].counterexample
    assert not CLAIMS[name].holds(run)
    assert not any(step.tied or step.emptied for step in run.under(Rules()).iterations)


def test_the_figures_quoted_about_better_clusterings():
    def two_clusters(name, first_size):
        points = CLAIMS[name].counterexample.problem.points
        return clustering(points, (1,) * first_size + (2,) * (len(points) - first_size))

    assert [two_clusters("no_single_move_helps", n).wcss for n in (2, 1)] == [8, 4.5]
    assert [two_clusters("widest_gap_splits", n).wcss for n in (4, 3)] == [20, 12.5]
    assert [two_clusters("outlier_stands_alone", n).wcss for n in (4, 2)] == [422.75, 386.5]
    assert [over_pairs(two_clusters("pairs_need_no_divisor", n)) for n in (3, 2)] == [6, 5]


def test_there_are_at_least_forty_claims():
    assert len(CLAIMS) >= 40
