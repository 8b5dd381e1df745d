"""What the framework needs of principal components analysis, beside its topics."""

from srmquiz.authoring.catalogue import Subject
from srmquiz.pca.spectra import scree_plot

SUBJECT = Subject(
    shared_templates=(),
    definitions="pca/conventions.md.j2",
    figures={"draw_scree": scree_plot},
)
