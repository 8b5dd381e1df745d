"""What the framework needs of hierarchical clustering, beside its topics."""

from srmquiz.authoring.catalogue import Subject
from srmquiz.hierarchical.asking import drawn, own_data

SUBJECT = Subject(
    shared_templates=(),
    definitions="hierarchical/conventions.md.j2",
    figures={"draw_dendrogram": drawn.figure},
    own_data=own_data.RULES,
)
