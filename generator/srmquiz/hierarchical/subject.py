"""What the framework needs of hierarchical clustering, beside its topics."""

from srmquiz.authoring.catalogue import Subject

SUBJECT = Subject(
    shared_templates=(),
    definitions="hierarchical/conventions.md.j2",
)
