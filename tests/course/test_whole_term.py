"""A class of 120 sits three quizzes: on paper, by handout and through Moodle."""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

from platform_downloads import Sitting, moodle_rows, pools_of
from scanning.paper import Paper
from srmquiz.quiz.keyfile import read_key
from support import pages_of, read_rows, run, write_rows

STUBBORN, CURED = "max-for-total", "stale-centers"
SCANNED = 3
QUIZ = f"""
[[questions]]
topic = "movement"
mistake = "{STUBBORN}"
count = 3
[[questions]]
topic = "wcss"
mistake = "{CURED}"
count = 3
[[questions]]
topic = "stability"
count = 2
[[questions]]
topic = "guarantees"
count = 2
"""
# How many of each kind; their chance of a right answer, and their mistake, in each quiz.
KINDS = {
    "rising": (10, (0.1, 0.6, 1), ("", "", "")),
    "falling": (10, (1, 0.6, 0.1), ("", "", "")),
    "weak": (5, (0.15, 0.15, 0.15), ("", "", "")),
    "stubborn": (20, (1, 1, 1), (STUBBORN, STUBBORN, STUBBORN)),
    "cured": (20, (1, 1, 1), (CURED, "", "")),
    "steady": (55, (0.85, 0.85, 0.85), ("", "", "")),
}


@dataclass
class Learner:
    kind: str
    number: str
    first_name: str

    def answers(self, question, week):
        _, chances, mistakes = KINDS[self.kind]
        random = Random(f"{self.number} {week} {question.parts[0].id}")

        def letter(part):
            if own := [c.letter for c in part.choices if c.mistake == mistakes[week]]:
                return own[0]
            wrong = part.letters.replace(part.answer, "")
            return part.answer if random.random() < chances[week] else random.choice(wrong)

        return {part.id: letter(part) for part in question.parts}

    def script(self, version, week):
        return {k: v for each in version.questions for k, v in self.answers(each, week).items()}


NAMES = map("".join, product(["Al", "Be", "Cor", "Da", "El"], "lmnrstv", ["a", "en", "ia", "o"]))
EVERY_KIND = [kind for kind, (count, *_) in KINDS.items() for _ in range(count)]
CLASS = [Learner(kind, f"{700 + n:05}", next(NAMES)) for n, kind in enumerate(EVERY_KIND)]


def set_quiz(week, formats):
    Path("quiz.toml").write_text(QUIZ)
    named = ("--name", f"week{week}", "--title", f"Week {3 * week + 3}", "--seed", week)
    run("generate", "quiz.toml", *named, "--versions", 2, "--format", formats)
    return read_key(Path(f"answer_keys/week{week}"))


def mark(week, *arguments):
    run("grade", f"answer_keys/week{week}", *arguments, "--no-feedback", "--out", f"r{week}")
    return f"r{week}"


def on_paper():
    """Known by number. The last student is absent."""
    version = set_quiz(0, "sheet").versions[0]
    sheet = min(Path("quizzes/week0").glob("sheet*.pdf"))
    for each in CLASS[:SCANNED]:
        paper = Paper(sheet, Path("answer_keys/week0/sheet.json"), 0)
        paper.answer(each.script(version, 0)).number(each.number).picture.save(f"{each.number}.png")
    rows = [[each.number, "A", *each.script(version, 0).values()] for each in CLASS[SCANNED:-1]]
    write_rows(Path("typed.csv"), [["student", "version", *(p.id for p in version.parts)], *rows])
    roster = [["id", "name"], *([each.number, f"Lee, {each.first_name}"] for each in CLASS)]
    write_rows(Path("class.csv"), roster)
    return mark(0, "typed.csv", *Path().glob("*.png"), "--roster", "class.csv")


def by_handout():
    """Known by name."""
    versions = set_quiz(1, "json").versions
    Path("handed-in").mkdir()
    for index, each in enumerate(CLASS):
        version = versions[index % 2]
        lines = [f"Name: {each.first_name} Lee", f"Version: {version.id}"]
        lines += [f"{part}. {letter}" for part, letter in each.script(version, 1).items()]
        Path(f"handed-in/{index}.txt").write_text("\n".join(lines))
    return mark(1, "handed-in")


def through_moodle():
    """Known by email and name, with a version drawn for each question."""
    quiz, random = set_quiz(2, "json"), Random(1)
    pools = pools_of(quiz, "moodle")

    def drawn(learner, place):
        index = random.randrange(2)
        letters = learner.answers(quiz.versions[index].questions[place], 2).values()
        return pools[place][index], ["ABCDE".index(letter) for letter in letters]

    sittings = [Sitting(s.first_name, [drawn(s, n) for n in range(len(pools))]) for s in CLASS]
    return mark(2, write_rows(Path("download.csv"), moodle_rows(sittings)))


def test_the_planted_trends_and_mistakes_are_found_and_remedied():
    results = [on_paper(), by_handout(), through_moodle()]
    term = run("course", *results, "--out", "term", "--json").json
    found = {student["id"]: student for student in term["students"]}
    assert set(found) == {each.number for each in CLASS}
    assert [each["kind"] for each in term["problems"]] == ["matched"]
    assert read_rows(Path("term/gradebook.csv"))[-1][2:4] == ["Elmo@example.edu", "absent"]

    def of_kind(*kinds):
        return [found[each.number] for each in CLASS if each.kind in kinds]

    for kind in ("rising", "falling"):
        assert {student["trend"] for student in of_kind(kind)} == {kind}
    level = of_kind("weak", "stubborn", "steady")
    assert sum(student["trend"] in ("rising", "falling") for student in level) <= 2
    assert all(student["struggling"] for student in of_kind("weak", "falling"))
    assert not any(student["struggling"] for student in of_kind("stubborn", "cured", "rising"))
    assert {student["mistakes"][STUBBORN] for student in of_kind("stubborn")} == {"kept"}
    assert {student["mistakes"][CURED] for student in of_kind("cured")} == {"dropped"}
    mistakes = {each["name"]: each for each in term["mistakes"]}
    kept = {name: each["kept"] for name, each in mistakes.items() if each["verdict"] == "persists"}
    # Those who guess can seem to keep a mistake that is on offer in most questions.
    assert kept.pop(STUBBORN) >= 20 > 2 * sum(kept.values()), kept
    assert mistakes[CURED]["verdict"] == "fades"
    report = " ".join(" ".join(pages_of(Path("term/course.pdf"))).split())
    assert mistakes[STUBBORN]["description"][1:30] in report
    assert STUBBORN not in report

    planted = {each.number: KINDS[each.kind][2][0] for each in CLASS if KINDS[each.kind][2][0]}
    roster = write_rows(Path("tutorial.csv"), [["id"], *([number] for number in planted)])
    past = [word for folder in results for word in ("--weak-from", folder)]
    again = ("--name", "again", "--roster", roster, "--seed", 1, "--format", "json")
    run("generate", *past, *again, "-n", 1)
    papers = read_key(Path("answer_keys/again")).papers
    assert [paper.student.id for paper in papers] == list(planted)
    for paper in papers:
        offered = [choice.mistake for part in paper.version.parts for choice in part.choices]
        assert planted[paper.student.id] in offered
