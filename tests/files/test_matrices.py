from pathlib import Path

import openpyxl
import pytest

from srmquiz.errors import UserError
from srmquiz.files.matrices import read_matrix

WHOLE = ((0, 3, 4, 7), (3, 0, 5, 8), (4, 5, 0, 6.5), (7, 8, 6.5, 0))
SQUARE = "0,3,4,7|3,0,5,8|4,5,0,6.5|7,8,6.5,0"
NAMED = "A,0,3,4,7|B,3,0,5,8|C,4,5,0,6.5|D,7,8,6.5,0"
NUMBERED = "1,0,3,4,7|2,3,0,5,8|3,4,5,0,6.5|4,7,8,6.5,0"


def read(text):
    Path("m.csv").write_text(text.replace("|", "\n") + "\n", encoding="utf-8")
    return read_matrix(Path("m.csv"))


@pytest.mark.parametrize(
    "text, names",
    [
        (SQUARE, ""),
        (NAMED, "ABCD"),
        ("A,B,C,D|" + SQUARE, "ABCD"),
        ("0,1,2,3|" + SQUARE, "0123"),
        (",A,B,C,D|" + NAMED, "ABCD"),
        ("Town,A,B,C,D|" + NAMED, "ABCD"),
        ("A,B,C,D|" + NAMED, "ABCD"),
        ("Miles in 2024||,A,B,C,D|" + NAMED + "|Source: a map", "ABCD"),
        ('"","1","2","3","4"|' + NUMBERED, "1234"),
        (",X1,X2,X3,X4|" + NUMBERED, "1234"),
        ("id,1,2,3,4|" + NUMBERED, "1234"),
        (",9,5,7,1|9,0,3,4,7|5,3,0,5,8|7,4,5,0,6.5|1,7,8,6.5,0", "9571"),
        ("4|" + NAMED.replace(",", " "), "ABCD"),
        (SQUARE.replace(",", ";").replace(".", ","), ""),
        (SQUARE.replace(",", "\t"), ""),
        (SQUARE.replace(",", ", "), ""),
        (SQUARE.replace("0", "-"), ""),
        (",A,B,C,D|" + NAMED.replace("0", ""), "ABCD"),
        ("0|3,0|4,5,0|7,8,6.5,0", ""),
        ("3|4,5|7,8,6.5", ""),
        ("3,4,7|5,8|6.5", ""),
        ("0,3,4,7|,0,5,8|,,0,6.5|,,,0", ""),
        (",3,4,7|,,5,8|,,,6.5|,,,", ""),
        ("A|B,3|C,4,5|D,7,8,6.5", "ABCD"),
        ("A,B,C,D|0|3,0|4,5,0|7,8,6.5,0", "ABCD"),
        (",A,B,C|B,3|C,4,5|D,7,8,6.5", "ABCD"),
        ("Town,A,B,C,D|B,3|C,4,5|D,7,8,6.5", "ABCD"),
        (",B,C,D|A,3,4,7|B,,5,8|C,,,6.5", "ABCD"),
        (",A,B,C,D|A,,3,4,7|B,,,5,8|C,,,,6.5|D", "ABCD"),
        (",A,B,C,D|A,0,NA,NA,NA|B,3,0,NA,NA|C,4,5,0,NA|D,7,8,6.5,0", "ABCD"),
        ("    1   2   3|2 3.0        |3 4.0 5.0    |4 7.0 8.0 6.5", "1234"),
        ("    1   2   3   4|1|2 3.0|3 4.0 5.0|4 7.0 8.0 6.5", "1234"),
        ("  A B C|B 3|C 4 5|D 7 8 6.5", "ABCD"),
        ("  A B|B 3|C 4 5|D 7 8|  C|B|C|D 6.5", "ABCD"),
        (
            "  New York Ohio Rhode Island|Ohio 3|Rhode Island 4 5|Utah 7 8 6.5",
            ["New York", "Ohio", "Rhode Island", "Utah"],
        ),
    ],
)
def test_a_matrix_as_people_save_it(text, names):
    matrix = read(text)
    assert (matrix.rows, matrix.row_names) == (WHOLE, tuple(names))


def test_a_workbook_with_a_title_and_a_margin():
    book = openpyxl.Workbook()
    book.active.append(["Read the next sheet"])
    sheet = book.create_sheet()
    sheet.append(["Distances"])
    sheet.append([None, None, *"ABCD"])
    for at, name in enumerate("ABCD"):
        sheet.append([None, name, *WHOLE[at][: at + 1]])
    book.save("m.xlsx")
    matrix = read_matrix(Path("m.xlsx"))
    assert (matrix.rows, matrix.row_names) == (WHOLE, tuple("ABCD"))


@pytest.mark.parametrize("text", ["0,5|5,0", "5", "0|5,0", ",A,B|A,0,5|B,5,0", "  A|B 5"])
def test_two_observations(text):
    assert read(text).rows == ((0, 5), (5, 0))


@pytest.mark.parametrize(
    "text, message",
    [
        (NAMED.replace("B,3", "B,2"), "not symmetric: 'B' and 'A' are 2 apart in row 2"),
        ("0,0,0|3,0,0|4,5,0", "leave one half empty"),
        (SQUARE.replace("3", "-3"), "1 and 2 is negative"),
        (SQUARE.replace("0", "1"), "diagonal must be zero"),
        ("0|3,1|4,5,0", "diagonal must be zero, but has 1 in row 2"),
        (",A,B,C|A,1|B,.3,1|C,.4,.5,1", "diagonal must be zero"),
        ("1|.3,1|.4,.5,1", "diagonal must be zero"),
        (NAMED.replace("C,4,5", "C,4,"), "row 3 is unlike the others"),
        (NAMED.replace("C,4,5", "C,4,five"), "'five' as a number in row 3"),
        (NAMED.replace("C,4,5", "C,4,NA"), "row 3 is unlike the others"),
        ("3,x,7|5,8|6.5", "'x' as a number in row 1"),
        (",B,A,C,D|" + NAMED, "same order"),
        (",B,A,C|A,0|B,3,0|C,4,5,0", "same order"),
        (NAMED.replace("B", "A"), "'A' twice"),
        ('0,"1,200"|"1,200",0', "decimal or thousands"),
        ("x,y|1,2|3,4|5,7|8,1", "--data"),
        ("", "square or a triangle"),
        ("|".join(",".join("1" * n) for n in range(1, 102)), "limit is 100"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_matrix_is_refused(text, message):
    with pytest.raises(UserError, match=message):
        read(text)
