"""`srmquiz templates`."""

from pathlib import Path
from typing import Annotated

from typer import Argument


def templates(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where the copies go.")],
) -> None:
    """Copy the built-in wording to a folder, to edit and use with --templates.

    Example: srmquiz templates my-wording
    """
    from srmquiz.files.writing import Batch
    from srmquiz.render.templates import BUILT_IN

    with Batch() as batch:
        for path in sorted(BUILT_IN.rglob("*.j2")):
            copy = folder / path.relative_to(BUILT_IN)
            if not copy.exists():
                batch.write(copy, path.read_bytes())
    print(f"Copied {len(batch.paths)} templates to {folder}. Delete those that you do not change.")
