import sys

import pypdf
import pytest
from PIL import Image, ImageOps
from pypdf.annotations import Rectangle

from srmquiz import limits
from srmquiz.errors import UserError
from srmquiz.scanning.pictures import count_pages, load_picture


def drawing(size=(800, 1000)):
    """Black in the top left quarter, and pencil grey in the top right."""
    image = Image.new("L", size, 255)
    image.paste(0, (0, 0, size[0] // 2, size[1] // 2))
    image.paste(150, (size[0] // 2, 0, size[0], size[1] // 2))
    return image


def quarters(path, page=1):
    grey = load_picture(path, page).grey
    assert grey.mode == "L"
    return [
        grey.getpixel((grey.width * x // 4, grey.height * y // 4)) for y in (1, 3) for x in (1, 3)
    ]


def as_ink(image):
    ink = Image.new("RGBA", image.size)
    ink.putalpha(ImageOps.invert(image))
    return ink


def as_16_bits(image):
    return image.convert("I").point(lambda level: level * 257).convert("I;16")


UPRIGHT = pytest.approx([0, 150, 255, 255], abs=4)


@pytest.mark.parametrize(
    "name, change",
    [
        ("a.jpg", lambda image: image.convert("CMYK")),
        ("a.png", as_ink),
        ("a.png", as_16_bits),
        ("a.tif", as_16_bits),
        ("a.png", lambda image: image.convert("P")),
        ("a.pdf", lambda image: image.resize((3000, 4000))),
    ],
)
def test_every_kind_of_picture_keeps_its_greys_whatever_its_name(tmp_path, name, change):
    change(drawing()).save(tmp_path / name)
    path = (tmp_path / name).rename(tmp_path / "misnamed.heic")
    assert quarters(path) == UPRIGHT
    assert not load_picture(path, 1).is_two_tone


@pytest.mark.parametrize("name", ["a.jpg", "a.tif"])
def test_a_photo_is_turned_upright_and_shrunk(tmp_path, name):
    exif = Image.Exif()
    exif[0x0112] = 6
    drawing((3000, 4000)).rotate(90, expand=True).save(
        tmp_path / name, exif=exif, compression="tiff_lzw"
    )
    assert quarters(tmp_path / name) == UPRIGHT
    assert load_picture(tmp_path / name, 1).grey.size == (1500, 2000)


def test_heic_is_read_with_the_extra_and_explained_without(tmp_path, monkeypatch):
    import pillow_heif

    pillow_heif.from_pillow(drawing((128, 128)).convert("RGB")).save(tmp_path / "a.heic")
    assert quarters(tmp_path / "a.heic") == UPRIGHT
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(UserError, match=r"pip install pillow-heif.*JPEG"):
        count_pages(tmp_path / "a.heic")


@pytest.mark.parametrize("name", ["a.pdf", "a.tif"])
def test_black_and_white_is_noticed_page_by_page_before_scaling(tmp_path, name):
    path = tmp_path / name
    drawing((3000, 4000)).convert("1").save(path, save_all=True, append_images=[drawing()])
    assert count_pages(path) == 2
    assert [load_picture(path, page).is_two_tone for page in (1, 2)] == [True, False]


def test_a_huge_turned_page_is_drawn_small_with_its_annotations(tmp_path):
    writer = pypdf.PdfWriter()
    writer.add_blank_page(100_000, 100_000).rotate(90)
    writer.add_annotation(0, Rectangle((0, 0, 50_000, 50_000), interior_color="000000"))
    writer.write(tmp_path / "a.pdf")
    assert quarters(tmp_path / "a.pdf") == [0, 255, 255, 255]
    assert load_picture(tmp_path / "a.pdf", 1).grey.width <= 2201


@pytest.mark.parametrize("name", ["a.pdf", "a.jpg", "a.png", "a.tif"])
@pytest.mark.parametrize("kept, why", [(0, "empty"), (0.01, "damaged"), (0.5, "damaged")])
def test_a_file_cut_short_is_refused(tmp_path, name, kept, why):
    path = tmp_path / name
    drawing().save(path)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    with pytest.raises(UserError, match=why):
        load_picture(path, 1)


def test_a_locked_pdf_is_refused(tmp_path):
    writer = pypdf.PdfWriter()
    writer.add_blank_page(612, 792)
    writer.encrypt("secret")
    writer.write(tmp_path / "a.pdf")
    with pytest.raises(UserError, match="password"):
        count_pages(tmp_path / "a.pdf")


@pytest.mark.parametrize("name", ["a.pdf", "a.tif"])
@pytest.mark.parametrize(
    "limit, why", [("SCAN_PAGES", "pages"), ("SCAN_PIXELS", "megapixels"), ("SCAN_BYTES", "MB")]
)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, name, limit, why):
    drawing().save(tmp_path / name, save_all=True, append_images=[drawing()])
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UserError, match=why):
        load_picture(tmp_path / name, count_pages(tmp_path / name))
