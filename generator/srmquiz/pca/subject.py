"""What the framework needs of principal components analysis, beside its topics."""

from srmquiz.authoring.catalogue import Subject

SUBJECT = Subject(
    shared_templates=(),
    definitions="pca/conventions.md.j2",
)
