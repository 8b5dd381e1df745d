"""The subjects that srmquiz asks about."""

from pathlib import Path

from srmquiz.authoring.catalogue import Catalogue
from srmquiz.grading.marking import Marker
from srmquiz.quiz.model import USUAL_WORDS, Words
from srmquiz.render.templates import load_templates

CATALOGUE = Catalogue(
    ("srmquiz.kmeans", "srmquiz.hierarchical", "srmquiz.pca"), default_group="stopping rules"
)


def load_marker(own_templates: Path | None = None, words: Words = USUAL_WORDS) -> Marker:
    return Marker(CATALOGUE.quantity, load_templates(own_templates, words))
