"""What the topics on stopping rules ask of an instructor's own run."""

from srmquiz.authoring.topic import Given, NotThisForm, UnsuitableData
from srmquiz.kmeans.own_data import OwnData, workable
from srmquiz.kmeans.parts.data import ClusterOfRun
from srmquiz.kmeans.stopping import Measure, Rule


def own_run(given: Given, *keys: str) -> OwnData:
    """For a question that states any rules, and uses `keys` besides."""
    own = OwnData(given).using("tol", "cap", "measure", *keys)
    if "measure" in own and "measure" not in keys:
        own.needs("tol", "0.5")
    if own.rules.measure == "relative":
        raise UnsuitableData(
            'This topic tests how far the centers move. Use measure = "max", "total" or "squared".'
        )
    return own


def measuring(measure: Measure, given: Given) -> Given:
    """For a form that is named after a measure, which then need not be given."""
    if given.get("measure", measure) not in ("max", "total"):
        raise UnsuitableData(
            'This topic takes measure = "max" or "total". The topic `measures` has the others.'
        )
    if given.get("measure", measure) != measure:
        raise NotThisForm(f'This form has measure = "{measure}". Leave out `form` or `measure`.')
    return {**given, "measure": measure}


def moving_iteration(own: OwnData) -> int:
    """The one asked about: by default not one whose assignments repeat, where nothing moves."""
    t = own.iteration()
    return t - 1 if t > 1 and own.run[t].repeated and "iteration" not in own else t


def cluster_of(own: OwnData) -> int:
    cluster, k = own.whole("cluster") if "cluster" in own else 1, own.started.problem.k
    if not 1 <= cluster <= k:
        raise UnsuitableData(f"There is no cluster {cluster}. Give a `cluster` from 1 to {k}.")
    return cluster


def stopped_by(rule: Rule, given: Given, of_a_cluster: bool = False) -> ClusterOfRun:
    """A run that this rule stops, alone or with others."""
    own = own_run(given, "cluster")
    key = "cap" if rule == "cap" else "tol"
    own.needs(key, "1")
    if "cluster" in own and not of_a_cluster:
        raise NotThisForm('This form makes no use of `cluster`. Use form = "center".')
    t = workable(own.run.last.number)
    if rule not in own.run.stopped_by:
        fix = f"Give cap = {t} or less" if rule == "cap" else "Raise `tol` or `cap`"
        raise UnsuitableData(f"The run stops after iteration {t}, and not by its `{key}`. {fix}.")
    return ClusterOfRun(own.run, t, cluster_of(own))
