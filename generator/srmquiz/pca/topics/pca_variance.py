"""The proportion of variance explained, and the components needed for a share of it."""

from srmquiz.authoring.topic import Form, Topic
from srmquiz.pca.keeping import NEEDED, ask_needed, sample_scree, sample_table
from srmquiz.pca.shares import PVE, ask_scores, ask_share, sample_scores, sample_share

TOPIC = Topic(
    "pca-variance",
    "The proportion of variance explained, and the components needed, from a table or a scree plot",
    forms=[
        Form("share", sample_share, ask_share, difficulties=("easy", "medium")),
        Form("from-scores", sample_scores, ask_scores, difficulties=("medium", "hard")),
        Form(
            "needed",
            sample_table,
            ask_needed,
            difficulties=("easy", "medium"),
        ),
        Form("scree", sample_scree, ask_needed),
    ],
    quantities=[PVE, NEEDED],
    outcomes=("one component", "cumulative", "needed"),
    group="principal components",
    position=41,
)
