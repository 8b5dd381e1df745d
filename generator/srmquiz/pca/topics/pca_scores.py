"""A score from loadings, a missing loading, and which vector could be a component's loadings."""

from srmquiz.authoring.topic import Form, Topic
from srmquiz.pca import loadings, scoring

TOPIC = Topic(
    "pca-scores",
    "A principal component's score, a missing loading, and which vector could be loadings",
    forms=[
        Form("score", scoring.sample_summary, scoring.ask_score, difficulties=("easy", "medium")),
        Form(
            "from-data",
            scoring.sample_from_data,
            scoring.ask_score,
            difficulties=("medium", "hard"),
        ),
        Form("missing", loadings.sample_incomplete, loadings.ask_missing, difficulties=("easy",)),
        Form(
            "possible",
            loadings.sample_candidates,
            loadings.ask_possible,
            difficulties=("medium", "hard"),
        ),
    ],
    quantities=[scoring.SCORE, loadings.MISSING_LOADING, loadings.POSSIBLE_LOADINGS],
    outcomes=("centered", "standardized", "missing", "possible"),
    lessons=("not-centered", "loadings-sum-to-one"),
    group="principal components",
    position=40,
)
