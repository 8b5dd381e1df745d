"""The subjects that srmquiz asks about."""

from pathlib import Path

from srmquiz.authoring.catalogue import Catalogue
from srmquiz.authoring.mixes import Mix, Share
from srmquiz.grading.marking import Marker
from srmquiz.quiz.model import USUAL_WORDS, Words
from srmquiz.render.templates import load_templates

SRM = Mix(
    "srm",
    "All three subjects, in the proportions and forms of 16 sample questions from Exam SRM",
    (
        Share(1, "concepts"),
        Share(1, "random-start", ("smallest",)),
        Share(1, "variation"),
        Share(1, "linkage", ("between",)),
        Share(1, "hierarchical-concepts", ("trees",)),
        Share(6, "hierarchical-concepts", ("comparing",)),
        Share(4, "pca-concepts"),
        Share(1, "pca-variance", ("scree",)),
    ),
)
CATALOGUE = Catalogue(
    ("srmquiz.kmeans", "srmquiz.hierarchical", "srmquiz.pca"),
    default_group="stopping rules",
    mixes=(SRM,),
)


def load_marker(own_templates: Path | None = None, words: Words = USUAL_WORDS) -> Marker:
    return Marker(CATALOGUE.quantity, load_templates(own_templates, words))
