"""Statements on hierarchical clustering, alone and beside k-means."""

from srmquiz.authoring.statements import statement_topic
from srmquiz.hierarchical import comparisons, tree_claims

CLAIMS = (*tree_claims.CLAIMS, *comparisons.CLAIMS)

TOPIC = statement_topic(
    "hierarchical-concepts",
    "Statements on linkages and dendrograms, and comparisons with k-means",
    CLAIMS,
    group="hierarchical clustering",
    position=39,
    themes={"trees": tree_claims.CLAIMS, "comparing": comparisons.CLAIMS},
)
