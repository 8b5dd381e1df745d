"""The quiz file's term, spelling and scored_in, in all that is printed."""

import html
import re
import zipfile
from pathlib import Path

import pypdf
import pytest

from srmquiz.authoring.quizzes import QuizMaker
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import Words
from srmquiz.subjects import CATALOGUE
from support import MARKER, every_form, in_style, run, topics_in

CHOICES = [
    Words(),
    Words(term="centre", spelling="uk"),
    Words(term="centroid", spelling="uk", scored_in="points"),
    Words(term="centroid", scored_in="points"),
]
# By their shapes, and not from the product's lists, so that a word which those lack is found.
FOREIGN = {
    "us": r"\w{3,}(?<!otherw)(?<!likew)(?<!pairw)(?<!exerc)(?<!prec)(?<!prom)(?<!surpr)"
    r"is(?:e[sdr]?|ing|ation)|\w{3,}our(?:s|ing|ed)?|\w*[tb]res?|\w{3,}ell(?:ed|ing|er)|grey",
    "uk": r"\w{3,}iz(?:e[sdr]?|ing|ation)|(?:neighb|col|behavi|fav)or\w*|\w*(?<!para)meters?"
    r"|center\w*|\w{3,}el(?:ed|ing|er)|gray",
}
THEIRS = "Centre center centroid marks colour color"


def strays(text, words, is_kmeans=True):
    """Only k-means has the chosen term. Elsewhere "center" is a verb, and "centroid" a linkage."""
    text = " ".join(text.lower().split())
    terms = re.findall(r"(?<!service )(?<!off-)\b(center|centre|centroid)s?\b", text)
    found = set(terms) - {words.term} if is_kmeans else set()
    found |= set(re.findall(rf"\b(?:{FOREIGN[words.spelling]})\b", text))
    if words.scored_in == "points":
        found |= set(re.findall(r"\bmarks\b|\d mark\b", text))
    return found - {words.term, f"{words.term}s"}


def wording(question):
    yield from (question.stem, question.solution, *question.hints)
    yield from (figure.caption for figure in question.figures)
    for part in question.parts:
        yield from (part.prompts.choice, part.prompts.typed)
        yield from (field.label for field in part.fields)
        yield from (text for choice in part.choices for text in (choice.text, choice.diagnosis))
        yield from (wrong.diagnosis for wrong in part.mistaken)


def centroids(question):
    return " ".join(wording(question)).lower().count("centroid")


def answers(question):
    return [(part.value, [(c.value, c.mistakes) for c in part.choices]) for part in question.parts]


@pytest.mark.parametrize("words", CHOICES)
def test_every_form_changes_its_words_and_nothing_else(words):
    usual, maker = every_form(), QuizMaker(CATALOGUE, words=words)
    questions = maker.questions(usual.plan, usual.seed, "A")
    for question, before in zip(questions, usual.versions[0].questions, strict=True):
        describe = maker.templates_of(question.topic).description
        texts = [*wording(question), *maker.conventions([question], but=()).values()]
        texts += [describe(mistake) for part in question.parts for mistake in part.mistakes]
        is_kmeans = question.topic in topics_in("kmeans")
        assert {text: found for text in texts if (found := strays(text, words, is_kmeans))} == {}
        if not is_kmeans:
            assert centroids(question) == centroids(before)
        assert (answers(question), question.conventions) == (answers(before), before.conventions)


def visible(markup):
    """A bank holds its pages as escaped text, so there are two layers."""
    for _ in range(2):
        markup = re.sub(r"(?s)<(script|style|file)\b.*?</\1>|<!\[CDATA\[|<[^<>]*>", " ", markup)
        markup = html.unescape(markup)
    return markup


def read(path):
    if path.suffix == ".pdf":
        return " ".join(page.extract_text() for page in pypdf.PdfReader(path).pages)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as package:
            pages = [name for name in package.namelist() if name.endswith((".xml", ".svg"))]
            return " ".join(visible(package.read(name).decode()) for name in pages)
    return path.read_text() if path.suffix == ".md" else visible(path.read_text())


@pytest.mark.parametrize("words", CHOICES)
def test_every_document_from_the_key_alone(words):
    Path("quiz.toml").write_text(
        f'title = "{THEIRS}"\ninstructions = "{THEIRS}"\nterm = "{words.term}"\n'
        f'spelling = "{words.spelling}"\nscored_in = "{words.scored_in}"\n'
        '[[questions]]\ntopic = "trace"\nstyle = "typed"\n[[questions]]\ntopic = "random-start"\n'
    )
    key = Path("answer_keys/q/key.json")
    run("generate", "quiz.toml", "--name", "q", "--seed", 3, "--format", "json")
    run("generate", "--extend", key, "--versions", 1)
    run("replace", key, 2)
    run("export", key, "--format", "pdf,md,html,selftest,moodle,qti")
    Path("class.csv").write_text(
        f"student,version,1a,1b,1c,1d,1e,2\n{THEIRS},B,,1 2 3 4 5 6 7,9,9,,A\n"
    )
    run("grade", key, "class.csv", "--out", "results")
    suffixes = (".pdf", ".md", ".html", ".svg", ".xml", ".zip")
    texts = {p: " ".join(read(p).split()) for p in Path().rglob("*") if p.suffix in suffixes}
    assert {path.suffix for path in texts} == set(suffixes)
    assert any(path.parts[:2] == ("results", "feedback") for path in texts)
    for path, text in texts.items():
        ours = text.replace(THEIRS, "")
        for name in read_key(key).mistakes:
            ours = re.sub(name.replace("-", "- ?"), "", ours)
        assert strays(ours, words) == set(), path
        assert THEIRS in text or path.suffix in (".svg", ".xml"), path
    assert f"1 {words.scored_in[:-1]})" in texts[Path("quizzes/q/quiz-B.md")]


def test_the_instructors_own_questions_and_names_stay():
    Path("lecture.csv").write_text("name,center color,marks\ncentre,0,1\ngray,2,1\nc,8,3\nd,10,4\n")
    Path("quiz.toml").write_text(
        'term = "centroid"\nspelling = "uk"\nscored_in = "points"\n'
        '[[questions]]\ntopic = "wcss"\ndata = "lecture.csv"\ncenters = "(0,1) (8,3)"\n'
        f'[[questions]]\ntext = "{THEIRS}?"\noptions = ["{THEIRS}", "b"]\nanswer = "A"\n'
    )
    run("generate", "quiz.toml", "--name", "q", "--format", "md")
    paper = Path("quizzes/q/quiz.md").read_text()
    assert paper.count(THEIRS) == 2
    assert all(each in paper for each in ("center color", "gray", "centroids $c_1"))


@pytest.mark.parametrize("term", ["center", "centre", "centroid"])
def test_an_answer_may_use_any_term(term):
    questions = [in_style(each, "typed") for each in every_form().versions[0].questions]
    labelled = [
        (question, part)
        for question in questions
        for part in question.parts
        if any("center" in field.label for field in part.fields)
    ]
    assert labelled
    for question, part in labelled:
        pieces = zip(part.fields, part.answer.split("; "), strict=True)
        typed = "; ".join(f"{field.label} = {value}" for field, value in pieces)
        typed = typed.replace("$", "").replace("center", term)
        assert MARKER.part(question, part, typed).status == "correct", typed
