"""Statements on k-means: local optima, restarts, scaling, outliers, monotone WCSS."""

from srmquiz.authoring.statements import statement_topic
from srmquiz.kmeans import optimum_claims, run_claims

CLAIMS = (*run_claims.CLAIMS, *optimum_claims.CLAIMS)

TOPIC = statement_topic(
    "concepts",
    "Statements on local optima, restarts, scaling, outliers and the falling WCSS",
    CLAIMS,
    group="exam forms",
    position=20,
)
