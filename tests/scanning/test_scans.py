import subprocess
import sys

import pytest
from PIL import Image

from srmquiz.scanning.scans import read_scans
from srmquiz.sheets.key import SheetKey


@pytest.mark.parametrize("workers", [1, 2])
def test_pages_come_in_order_and_a_bad_one_loses_no_other(tmp_path, workers):
    white, vast = Image.new("1", (850, 1100), 1), Image.new("1", (9000, 9000), 1)
    paths = [tmp_path / name for name in ("a.pdf", "b.tif", "c.png")]
    paths[0].write_text("student,1,2")
    white.save(paths[1], save_all=True, append_images=[vast, white], compression="group4")
    white.save(paths[2])
    readings = list(read_scans(paths, SheetKey("F2T9L", "letter", {}, 0), workers))
    assert [(each.file[-5:], each.page, each.fault) for each in readings] == [
        ("a.pdf", 1, "unreadable"),
        ("b.tif", 1, "blank"),
        ("b.tif", 2, "unreadable"),
        ("b.tif", 3, "blank"),
        ("c.png", 1, "blank"),
    ]
    assert "not a PDF" in readings[0].detail
    assert "megapixels" in readings[2].detail


def test_no_library_for_pictures_loads_until_there_is_one():
    script = "import sys, srmquiz.scanning.scans; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "PIL", "pypdfium2", "zxingcpp"} & set(loaded)
