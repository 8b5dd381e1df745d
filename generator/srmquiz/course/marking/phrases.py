"""The short, plain texts of a class's results: notices, causes, footers and axes."""

from srmquiz.errors import excerpt
from srmquiz.render.templates import Templates


def phrase(templates: Templates, name: str, /, **facts: object) -> str:
    """They quote what users wrote, so they cannot be Markdown, which `Templates.say` expects."""
    return templates.render("documents/class.txt.j2", name=name, excerpt=excerpt, **facts).strip()
