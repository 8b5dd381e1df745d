"""`srmquiz generate`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from srmquiz.cli import options
from srmquiz.errors import UserError

# A guess at a seed is checked against the quiz code in milliseconds.
_SAFE_SEED_DIGITS = 15
_FIXED_BY_A_KEY = (
    "quiz_file",
    "count",
    "topic",
    "seed",
    "dim",
    "difficulty",
    "style",
    "title",
    "paper",
    "name",
    "force",
    "weak",
)


def generate(
    context: Context,
    quiz_file: Annotated[
        Path | None, Argument(metavar="QUIZ.toml", help="A file that describes the quiz.")
    ] = None,
    count: Annotated[
        int | None, Option("-n", "--count", help="How many questions.", show_default="10")
    ] = None,
    topic: options.Topics = None,
    seed: options.Seed = None,
    dim: Annotated[int | None, Option(help="1 or 2.", show_default="some of each")] = None,
    difficulty: Annotated[
        Literal["easy", "medium", "hard"], Option(case_sensitive=False, help="How much work.")
    ] = "medium",
    style: options.Style = "choice",
    versions: Annotated[int | None, Option(help="How many papers with different numbers.")] = None,
    roster: Annotated[Path | None, Option(help="A class list: a paper for each student.")] = None,
    title: Annotated[str | None, Option(help="The paper's title.")] = None,
    paper: Annotated[
        Literal["letter", "a4"] | None,
        Option(case_sensitive=False, help="The paper size.", show_default="letter"),
    ] = None,
    formats: Annotated[
        list[str] | None,
        Option(
            "--format",
            metavar="<names>",
            help="Any of pdf, md, html, selftest, moodle, qti; or json for the key alone.",
            show_default="pdf,md",
        ),
    ] = None,
    name: Annotated[str | None, Option(help="The name of the quiz's folders.")] = None,
    out: Annotated[
        Path | None, Option(help="Where quizzes/ and answer_keys/ go.", show_default="here")
    ] = None,
    force: Annotated[
        bool, Option("--force", help="Replace a quiz of that name, keeping its key.")
    ] = False,
    extend: Annotated[Path | None, Option(help="A key to add papers to, changing none.")] = None,
    weak: Annotated[
        bool, Option("--weak", help="Aim at the weak spots in your practice history.")
    ] = False,
    history: options.History = None,
    solutions: options.Solutions = True,
    templates: options.OwnTemplates = None,
) -> None:
    """Write a quiz: papers for the students, and a key with worked solutions.

    Example: srmquiz generate --name week3 --versions 4
    """
    from dataclasses import replace

    from srmquiz.authoring.planning import DEFAULT_COUNT, QuestionRequest
    from srmquiz.authoring.quizfile import read_quiz_file
    from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
    from srmquiz.cli import printing
    from srmquiz.cli.console import note, track
    from srmquiz.course.roster import read_roster
    from srmquiz.export.folders import Folders, publish, publish_unnamed
    from srmquiz.export.formats import DEFAULT_FORMATS
    from srmquiz.parallel import cores
    from srmquiz.subjects import CATALOGUE

    if versions is not None and roster is not None:
        raise UserError(
            "Give --versions or --roster, not both: a roster has a version for each student."
        )
    papers = read_roster(roster) if roster else 1 if versions is None else versions
    maker = QuizMaker(CATALOGUE, templates, cores(), track)
    if extend:
        defaults = {parameter.name: parameter.default for parameter in context.command.params}
        if any(
            (context.params[each] or None) != (defaults[each] or None) for each in _FIXED_BY_A_KEY
        ):
            raise UserError(
                "--extend takes the questions from the key. Give it only --versions or --roster."
            )
        printing.extend_quiz(extend, papers, formats, out, maker, solutions)
        return
    if sum(map(bool, (quiz_file, topic, weak))) > 1 or (quiz_file and count is not None):
        raise UserError("Choose the questions one way: a quiz file, --topic and -n, or --weak.")
    request = QuestionRequest(
        topic or (), DEFAULT_COUNT if count is None else count, difficulty, style, dim
    )
    blueprint = (
        read_quiz_file(quiz_file, request, CATALOGUE) if quiz_file else QuizRequest([request])
    )
    if weak:
        from srmquiz.practice.history import read_history
        from srmquiz.practice.weak_spots import aimed_requests

        blueprint = QuizRequest(aimed_requests(read_history(history), request))
    blueprint = replace(
        blueprint, title=blueprint.title if title is None else title, paper=paper or blueprint.paper
    )
    press = printing.press_for(formats or DEFAULT_FORMATS, templates, solutions)
    named = None if name is None else Folders.named(out or Path(), name)
    quiz = maker.make(blueprint, seed, papers)
    if named:
        printing.announce(publish(quiz, named, press, force))
    else:
        printing.announce(publish_unnamed(quiz, out or Path(), press))
    if seed is not None and len(str(seed)) < _SAFE_SEED_DIGITS:
        note(
            "Warning: students can work out a short seed, and so the answers. "
            "For a real quiz, leave out --seed."
        )
