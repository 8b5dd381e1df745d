"""What the framework needs of principal components analysis, beside its topics."""

from srmquiz.authoring.catalogue import Subject

SUBJECT = Subject(
    shared_templates=("answers.md.j2", "mistakes.md.j2"),
    definitions="pca/conventions.md.j2",
)
