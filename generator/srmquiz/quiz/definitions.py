"""A definition is Markdown that opens with a bold heading, which related ones share."""

from collections.abc import Iterable


def heading_and_body(definition: str) -> tuple[str, str]:
    """
    >>> heading_and_body("**Stopping.** A *cap* holds."), heading_and_body("No heading.")
    (('**Stopping.**', 'A *cap* holds.'), ('', 'No heading.'))
    """
    heading, end, body = definition.partition("** ")
    return (f"{heading}**", body) if end and heading.startswith("**") else ("", definition)


def paragraphs(definitions: Iterable[str]) -> list[str]:
    """
    >>> paragraphs(["**A.** One.", "**B.** Two.", "**A.** Three."])
    ['**A.** One. Three.', '**B.** Two.']
    """
    joined: dict[str, str] = {}
    for definition in definitions:
        heading, body = heading_and_body(definition)
        if heading in joined:
            joined[heading] += f" {body}"
        else:
            joined[heading or body] = definition
    return list(joined.values())
