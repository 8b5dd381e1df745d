"""The proportion of variance explained, and the components needed for a share of it."""

from srmquiz.authoring.topic import Form, Topic
from srmquiz.pca.keeping import NEEDED, ask_needed, sample_scree, sample_table
from srmquiz.pca.share_data import sample_deviations, sample_scores
from srmquiz.pca.shares import PVE, ask

TOPIC = Topic(
    "pca-variance",
    "The proportion of variance explained, and the components needed, from a table or a scree plot",
    forms=[
        Form("share", sample_deviations, ask, difficulties=("easy",)),
        *[Form("from-scores", sample_scores, ask, difficulties=("medium", "hard"))] * 3,
        Form("needed", sample_table, ask_needed, difficulties=("easy", "medium")),
        Form("scree", sample_scree, ask_needed),
    ],
    quantities=[PVE, NEEDED],
    outcomes=("one component", "cumulative", "needed"),
    group="principal components",
    position=41,
)
