"""Turns a page of a PDF or of a picture file into a grey picture that is quick to read."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image, ImageOps, UnidentifiedImageError

from srmquiz import limits
from srmquiz.errors import UserError

# In pixels. A PDF is drawn at 200 dpi if it is of Letter size; a picture shrinks by a whole factor.
_DRAWN_SIDE = 2200
_LEAST_SIDE = 2000
# Smaller pictures in a PDF are logos and stamps, not the scan.
_LEAST_SCAN_PIXELS = 500_000
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"mif1", b"msf1")
_TOO_LARGE = (
    f"The picture has more than {limits.SCAN_PIXELS // 10**6} megapixels. Scan at 200 or 300 dpi."
)


@dataclass(frozen=True)
class Picture:
    grey: Image.Image
    is_two_tone: bool
    """Whether it was black and white, before scaling made greys."""


def count_pages(path: Path) -> int:
    with _opened(path) as source:
        if not isinstance(source, Image.Image):
            count = len(source)
        elif source.format == "TIFF":
            count = _count_frames(source)
        else:
            count = 1  # A photo's other frames are previews and depth maps.
    if count > limits.SCAN_PAGES:
        raise UserError(f"The file has more than {limits.SCAN_PAGES:,} pages. Split it.")
    return count


def load_picture(path: Path, page: int) -> Picture:
    """Pages count from 1. Each opens the file anew, since an open PDF keeps all it has drawn."""
    with _opened(path) as source:
        if not isinstance(source, Image.Image):
            return _drawn(source, page)
        if source.format == "TIFF":
            source.seek(page - 1)
        return _decoded(source)


@contextmanager
def _opened(path: Path) -> Iterator["Image.Image | pdfium.PdfDocument"]:
    """Goes by what the file holds, whatever its name says."""
    try:
        with closing(_open(path)) as source:
            yield source
    except UserError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise UserError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise UserError(
            "The file is damaged, or is not a PDF, JPEG, PNG, TIFF or HEIC. Save it again as one."
        ) from error
    except Exception as error:  # Decoders raise errors of every kind on damaged data.
        if getattr(error, "err_code", None) == pdfium.raw.FPDF_ERR_PASSWORD:
            raise UserError("The PDF needs a password. Save a copy without one.") from error
        if isinstance(error, OSError) and error.filename:
            raise UserError(f"The file cannot be opened: {error.strerror}.") from error
        raise UserError("The file is damaged or cut short. Copy or scan it again.") from error


def _open(path: Path) -> "Image.Image | pdfium.PdfDocument":
    size = path.stat().st_size
    if not size:
        raise UserError("The file is empty. Copy or scan it again.")
    if size > limits.SCAN_BYTES:
        raise UserError(f"The file is over {limits.SCAN_BYTES // 10**6:,} MB. Split it.")
    with path.open("rb") as file:
        head = file.read(1024)
    if b"%PDF-" in head:
        document = pdfium.PdfDocument(path)
        document.init_forms()
        return document
    formats = ["JPEG", "PNG", "TIFF"]
    if head[4:8] == b"ftyp" and head[8:12] in _HEIC_BRANDS:
        _add_heic()
        formats = ["HEIF"]
    with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
        return Image.open(path, formats=formats)


def _add_heic() -> None:
    try:
        from pillow_heif import register_heif_opener
    except ImportError:
        raise UserError(
            "HEIC photos need an extra package: run `pip install pillow-heif`. Or export the "
            "photo as JPEG; an iPhone takes JPEG under Settings, Camera, Formats, Most Compatible."
        ) from None
    register_heif_opener()


def _count_frames(image: Image.Image) -> int:
    """Counts a damaged frame and stops there, so that the frames before it are still read."""
    for frame in range(1, limits.SCAN_PAGES + 1):
        try:
            image.seek(frame)
        except EOFError:
            return frame
        except Exception:
            return frame + 1
    return limits.SCAN_PAGES + 1


def _check_size(width: int, height: int) -> None:
    if width * height > limits.SCAN_PIXELS:
        raise UserError(_TOO_LARGE)


def _decoded(image: Image.Image) -> Picture:
    _check_size(*image.size)
    factor = max(1, max(image.size) // _LEAST_SIDE)
    # JPEG can skip its colour and fine detail while it is decoded.
    image.draft("L", (max(1, image.width // factor), max(1, image.height // factor)))
    ImageOps.exif_transpose(image, in_place=True)
    grey = _grey(image)
    return Picture(grey.reduce(max(1, max(grey.size) // _LEAST_SIDE)), _has_two_tones(grey))


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        return image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        ink = image.convert("RGBA")
        paper = Image.new("L", image.size, "white")
        paper.paste(ink.convert("L"), mask=ink.getchannel("A"))
        return paper
    return image.convert("L")


def _has_two_tones(grey: Image.Image) -> bool:
    return grey.getcolors(2) is not None


def _drawn(document: "pdfium.PdfDocument", number: int) -> Picture:
    page = document[number - 1]
    images = list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    for image in images:
        _check_size(*image.get_px_size())
    # A page's stated size means little: phones wrap a photo at 72 dpi.
    bitmap = page.render(scale=_DRAWN_SIDE / max(page.get_size()), grayscale=True)
    return Picture(bitmap.to_pil().convert("L"), any(map(_is_two_tone_scan, images)))


def _is_two_tone_scan(image: "pdfium.PdfImage") -> bool:
    width, height = image.get_px_size()
    if width * height < _LEAST_SCAN_PIXELS or {"DCTDecode", "JPXDecode"} & {*image.get_filters()}:
        return False
    return _has_two_tones(image.get_bitmap().to_pil().convert("L"))
