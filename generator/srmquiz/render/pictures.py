"""Turns an instructor's picture into a PNG that fits a page, and sets that in PDF and HTML."""

import struct
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.files.text import read_bytes

_PIXELS_PER_INCH = 240
_FITTED = """
#set page(width: auto, height: auto, margin: 0pt, fill: white)
#context {
  let picture = image.with(read("picture", encoding: none))
  let size = measure(picture())
  picture(width: size.width * calc.min(1, 13cm / size.width, 8cm / size.height))
}
"""


def fitted_png(path: Path) -> bytes:
    """Drawn afresh, so that no script, comment or camera's record in the file reaches a student."""
    import typst

    if path.suffix.lower() not in (".png", ".jpg", ".jpeg", ".svg"):
        raise UserError(f"{path} is not a PNG, JPEG or SVG file. Save the picture as one.")
    content = read_bytes(path, limits.PICTURE_BYTES)
    with TemporaryDirectory() as folder:
        Path(folder, "picture").write_bytes(content)
        compiler = typst.Compiler(root=Path(folder))
        try:
            png = compiler.compile(_FITTED.encode(), format="png", ppi=_PIXELS_PER_INCH)
        except typst.TypstError as error:
            raise UserError(
                f"Cannot draw {path}: {error.message}. Save it again as a PNG, JPEG or SVG."
            ) from None
    assert isinstance(png, bytes)
    return png


def as_svgs(pictures: Mapping[str, bytes]) -> dict[str, str]:
    """The form in which the Typst printer takes every picture."""
    return {address: _as_svg(png) for address, png in pictures.items()}


def web_image(png: bytes, description: str) -> str:
    return image_tag(_data_address(png), description, png)


def image_tag(address: str, description: str, png: bytes | None = None) -> str:
    width = f' width="{_inches(png)[0] * 110:.0f}"' if png else ""
    size = f'style="max-width:100%"{width}'
    return f'<p><img src="{escape(address)}" alt="{escape(description)}" {size}></p>'


def _as_svg(png: bytes) -> str:
    # In inches: page_layout moves only figures sized in points, and this must stay where it is.
    width, height = _inches(png)
    size = f'width="{width:.3f}in" height="{height:.3f}in"'
    image = f'<image {size} href="{_data_address(png)}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{image}</svg>'


def _inches(png: bytes) -> tuple[float, float]:
    width, height = struct.unpack(">II", png[16:24])
    return width / _PIXELS_PER_INCH, height / _PIXELS_PER_INCH


def _data_address(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
