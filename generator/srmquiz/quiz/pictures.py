"""An instructor's pictures. A key holds each once, as a PNG that Markdown names by its hash."""

import hashlib
import re

ADDRESS = r"picture-[0-9a-f]{12}\.png"


def address_of(png: bytes) -> str:
    """Not the name of the instructor's file, which may give the answer away."""
    return f"picture-{hashlib.sha256(png).hexdigest()[:12]}.png"


def addresses_in(markdown: str) -> list[str]:
    return list(dict.fromkeys(re.findall(rf"\]\(({ADDRESS})\)", markdown)))
