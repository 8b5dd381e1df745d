from pathlib import Path

import pytest

import srmquiz
from srmquiz.course.inputs.roster import read_roster
from srmquiz.errors import UserError
from srmquiz.files.text import read_text
from srmquiz.quiz.keyfile import encode_key, read_key

WESTERN = ["Chloé Dubois", "François Lefèvre", "Renée Côté", "Jürgen Müller"]
NAMES = {
    "utf-8": [*WESTERN, "李娜"],
    "utf-16": [*WESTERN, "李娜"],
    "cp1252": WESTERN,
    "mac_roman": WESTERN,
    "cp1250": ["Łukasz Wójcik", "Małgorzata Dąbrowska", "Paweł Zieliński"],
    "cp1251": ["Иван Петров", "Мария Смирнова", "Олег Кузнецов"],
    "gbk": ["王伟", "李娜", "张敏", "刘洋", "赵丽华"],
    "shift_jis": ["佐藤 太郎", "鈴木 花子", "高橋 健", "渡辺 さくら"],
}


@pytest.mark.parametrize("encoding", NAMES)
def test_a_short_roster_keeps_its_names(encoding):
    rows = [f"{n},{name}" for n, name in enumerate(NAMES[encoding], 101)]
    Path("c.csv").write_text("\r\n".join(["id,name", *rows]), encoding=encoding, newline="")
    assert [student.name for student in read_roster(Path("c.csv"))] == NAMES[encoding]


@pytest.mark.xfail(strict=True, reason="chardet takes these few letters for cp1250, where ñ is ń")
def test_a_lone_spanish_name_in_cp1252():
    Path("c.csv").write_text("student,name,version\n00731,Zoë Núñez,A\n842,Bo Li,B", "cp1252")
    assert read_roster(Path("c.csv"))[0].name == "Zoë Núñez"


@pytest.mark.parametrize("sign", "√²½é−")
@pytest.mark.parametrize("lines", [0, 50_000])
def test_one_sign_at_the_end_of_utf_8(sign, lines):
    text = "1. 6.5\n" * lines + sign
    Path("a.txt").write_text(text, encoding="utf-8")
    assert read_text(Path("a.txt")) == text


def test_a_picture_is_not_text():
    Path("a.txt").write_bytes(bytes(range(256)))
    with pytest.raises(UserError, match="not a text file"):
        read_text(Path("a.txt"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_opens_whole(encoding):
    key = encode_key(srmquiz.generate(1, "movement", seed=1, title="Prüfung √2"))
    Path("key.json").write_text(key.decode(), encoding=encoding)
    assert encode_key(read_key(Path("key.json"))) == key
