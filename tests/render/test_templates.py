import shutil
from pathlib import Path

import pytest

from srmquiz.render.templates import load_templates
from support import DATA, pages_of, refusal, run

MOVEMENT = Path("mine/questions/movement.md.j2")
GENERATE = (
    "generate",
    "--topic",
    "movement",
    "-n",
    1,
    "--seed",
    1,
    "--name",
    "q",
    "--templates",
    "mine",
)


@pytest.fixture(autouse=True)
def own_copies(in_a_scratch_folder):
    load_templates.cache_clear()
    run("templates", "mine")


def edit(path, old, new):
    """Returns the number of the line changed."""
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace(old, new, 1), encoding="utf-8-sig", newline="\r\n")
    return text[: text.index(old)].count("\n") + 1


def test_any_template_can_be_overridden():
    edit(
        MOVEMENT,
        "<< data.run_from_centers(q) >>",
        "Café, $\\mu \\le 3$. << data.run_from_centers(q) >>",
    )
    edit(Path("mine/documents/paper.typ.j2"), "End of paper", "Pens down")
    Path("mine/steps.md.j2").unlink()
    run(*GENERATE)
    assert "Café, $\\mu \\le 3$." in Path("quizzes/q/quiz.md").read_text(encoding="utf-8")
    assert all(words in pages_of("quizzes/q/quiz.pdf")[0] for words in ("Café", "Pens down"))


def test_copying_again_keeps_edits():
    edit(MOVEMENT, "Calculate", "Find")
    run("templates", "mine")
    assert "Find" in MOVEMENT.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("<< q.t | >>", "expected"),
        ("<< q.nothing >>", "nothing"),
        ("<< q.t | nofilter >>", "nofilter"),
        ("<< 1 // 0 >>", "zero"),
        ("$\\oops$", "\\oops is not supported"),
    ],
)
def test_a_broken_template_is_named_with_its_line(fault, cause):
    number = edit(MOVEMENT, "Write down the centers", fault)
    message = refusal(*GENERATE)
    assert f"movement.md.j2, line {number}:" in message
    assert cause in message
    assert not Path("quizzes").exists()


@pytest.mark.parametrize(
    ("name", "old", "fault", "formats"),
    [
        ("lms/moodle.xml.j2", "<quiz>", "<quiz <oops>", "moodle"),
        ("figures/marks.svg.j2", "</svg>", "<g></svg>", "md"),
        ("documents/paper.typ.j2", "#v(1.6em)", "#nope(1.6em)", "pdf"),
    ],
)
def test_broken_markup_is_traced_to_its_template(name, old, fault, formats):
    number = edit(Path("mine", name), old, fault)
    message = refusal(*GENERATE, "--dim", 1, "--format", formats)
    assert f"{Path('mine', name)}, at or near line {number}:" in message
    assert not Path("quizzes").exists()


def test_sound_copies_of_every_template_print_every_format():
    assert "qti.zip" in run(*GENERATE, "--format", "pdf,moodle,qti").out


def test_a_misnamed_template_is_not_ignored():
    MOVEMENT.rename(MOVEMENT.with_name("movment.md.j2"))
    assert "Did you mean 'questions/movement.md.j2'" in refusal(*GENERATE)


def test_titles_and_captions_can_be_reworded():
    edit(Path("mine/documents/solve.md.j2"), "# A worked run of K-means", "# By hand")
    edit(Path("mine/documents/captions.md.j2"), '"Start"', '"At first"')
    run(
        "solve",
        "--points",
        "0, 2, 9",
        "--centers",
        "0, 2",
        "--templates",
        "mine",
        "--out",
        "r.html",
    )
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<title>By hand</title>" in page
    assert "At first (step 1" in page


def only_own(name, text):
    shutil.rmtree("mine")
    Path("mine").mkdir()
    Path("mine", name).parent.mkdir(exist_ok=True)
    Path("mine", name).write_text(text, encoding="utf-8")


def test_a_copy_inherits_the_macros_and_table_entries_that_it_lacks():
    only_own(
        "answers.md.j2",
        '<% set fields = {"wcss": ("the scatter", "scatter %s")} %>\n'
        "<% macro label(q, quantity) %><< fields[quantity.asks][0] >><% endmacro %>\n"
        "<% macro typed_prompt(q, quantity, prompt, options) %>"
        "Think. << how_to_type(q, quantity) >><% endmacro %>",
    )
    run(*GENERATE, "--topic", "cap", "-n", 8, "--style", "typed", "--format", "md")
    paper = Path("quizzes/q/quiz.md").read_text(encoding="utf-8")
    assert all(words in paper for words in ("Think. Give", "the scatter", "whether any would"))


def test_a_short_copy_keeps_its_line_numbers_and_is_suspected_of_age():
    only_own(
        "answers.md.j2", "\n\n<% macro range_option(q, low, high) %>\n<< q.gone >><% endmacro %>"
    )
    message = refusal(*GENERATE)
    assert "answers.md.j2, line 4:" in message
    assert "keep only the macros that you changed" in message


@pytest.mark.parametrize("name", ["answers.md.j2", "data.md.j2"])
def test_the_first_releases_copy_still_works(name):
    only_own(name, (DATA / "format-1/templates" / name).read_text(encoding="utf-8"))
    run(*GENERATE, "--topic", "cap,wcss", "-n", 6, "--format", "md")
    assert "but less than" in Path("quizzes/q/quiz.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["style.typ.j2", "document.typ.j2"])
def test_the_first_releases_page_style_still_prints(name):
    only_own(f"documents/{name}", (DATA / "format-1/templates" / name).read_text(encoding="utf-8"))
    run(*GENERATE, "--format", "pdf")
    assert "The other options" in " ".join(pages_of("answer_keys/q/solutions.pdf"))
