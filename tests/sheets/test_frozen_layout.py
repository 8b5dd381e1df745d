"""Layout 1 is on paper already. These figures may never change."""

import pytest

from srmquiz.sheets.layout import pages_for

FIVE_OPTIONS = tuple((str(n), "ABCDE") for n in range(200))
MIXED = tuple((str(n), "ABCDEFGH"[: 2 + n % 7] if n % 9 else "") for n in range(200))


@pytest.mark.parametrize(
    ("shape", "size", "is_named", "rows", "last_bubble"),
    [
        (FIVE_OPTIONS, "letter", True, [60, 60, 60, 20], (58.5, 228.25)),
        (FIVE_OPTIONS, "letter", False, [45, 45, 45, 45, 20], (121.47, 150.75)),
        (FIVE_OPTIONS, "a4", True, [69, 69, 62], (180.5, 198.25)),
        (FIVE_OPTIONS, "a4", False, [51, 51, 51, 47], (180.5, 220.75)),
        (MIXED, "letter", True, [28, 28, 28, 28, 28, 28, 28, 4], (58.5, 111.75)),
        (MIXED, "letter", False, [20, 20, 20, 20, 20, 20, 20, 20, 20, 20], (152.95, 236.75)),
        (MIXED, "a4", True, [30, 30, 30, 30, 30, 30, 20], (150.0, 124.25)),
        (MIXED, "a4", False, [22, 22, 22, 22, 22, 22, 22, 22, 22, 2], (58.5, 136.75)),
    ],
)
def test_a_long_quiz_flows_as_it_was_printed(shape, size, is_named, rows, last_bubble):
    pages = pages_for(shape, size, is_named)
    assert [len(page.rows) for page in pages] == rows
    assert pages[-1].rows[-1].bubbles[-1][1:] == pytest.approx(last_bubble, abs=0.01)
