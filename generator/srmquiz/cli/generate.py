"""`srmquiz generate`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Context, Option

from srmquiz.cli import options
from srmquiz.errors import UserError

# A guess at a seed is checked against the quiz code in milliseconds.
_SAFE_SEED_DIGITS = 15
# With --extend, the key fixes all that the other options would choose.
_FREE_WITH_A_KEY = "extend versions roster formats out history solutions templates"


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
        Literal["easy", "medium", "hard"] | None,
        Option(case_sensitive=False, help="How much work.", show_default="medium"),
    ] = None,
    style: options.Style = "choice",
    versions: Annotated[int | None, Option(help="How many sets of numbers.")] = None,
    roster: Annotated[
        Path | None,
        Option(help="A class list: a named paper each, on its own numbers or one of --versions."),
    ] = None,
    title: Annotated[str | None, Option(help="The paper's title.")] = None,
    paper: Annotated[
        Literal["letter", "a4"] | None,
        Option(case_sensitive=False, help="The paper size.", show_default="letter"),
    ] = None,
    formats: options.Formats = None,
    name: Annotated[str | None, Option(help="The name of the quiz's folders.")] = None,
    out: options.Root = None,
    force: Annotated[
        bool, Option("--force", help="Replace a quiz of that name, keeping its key.")
    ] = False,
    extend: Annotated[Path | None, Option(help="A key to add papers to, changing none.")] = None,
    weak: Annotated[
        bool, Option("--weak", help="Aim at the weak spots in your practice history.")
    ] = False,
    mistake: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="Aim at this mistake, from `topics --mistakes`. Repeatable."),
    ] = None,
    weak_from: Annotated[
        list[Path] | None,
        Option(
            metavar="RESULTS",
            help="Aim at the mistakes in a folder from `grade --out`: each student's own, "
            "with --roster. Repeatable.",
        ),
    ] = None,
    history: options.History = None,
    solutions: options.Solutions = True,
    templates: options.OwnTemplates = None,
) -> None:
    """Write a quiz: papers for the students, and a key with worked solutions.

    Example: srmquiz generate --name week3 --versions 4
    """
    from dataclasses import replace

    from srmquiz.authoring.quizzes import QuizMaker
    from srmquiz.cli import printing
    from srmquiz.cli.aims import aims_in_words
    from srmquiz.cli.choosing import QuestionOptions
    from srmquiz.cli.console import note, show, track
    from srmquiz.course.inputs.roster import read_roster
    from srmquiz.export.folders import Folders
    from srmquiz.export.publishing import publish, publish_unnamed
    from srmquiz.parallel import cores
    from srmquiz.subjects import CATALOGUE

    if extend and roster and versions is not None:
        raise UserError(
            "Give --extend either --roster, for late students, or --versions, for spare papers."
        )
    students = read_roster(roster) if roster else []
    papers = (students or 1) if versions is None else versions
    maker = QuizMaker(CATALOGUE, templates, cores(), track)
    if extend:
        fixed = [p for p in context.command.params if p.name not in _FREE_WITH_A_KEY.split()]
        if any((context.params[str(p.name)] or None) != (p.default or None) for p in fixed):
            raise UserError(
                "--extend takes the questions from the key. Give it only --versions or --roster."
            )
        printing.extend_quiz(extend, papers, formats, out, maker, solutions)
        return
    request = QuestionOptions(
        quiz_file=quiz_file,
        count=count,
        topics=topic or (),
        dim=dim,
        difficulty=difficulty,
        style=style,
        mistakes=mistake or (),
        weak_from=weak_from or (),
        weak=weak,
        history=history,
    ).request(maker, students if versions is None else ())
    title = request.title if title is None else title
    request = replace(request, title=title, paper=paper or request.paper)
    settings = printing.settings_for(formats, templates, solutions)
    named = None if name is None else Folders.named(out or Path(), name)
    quiz = maker.make(request, seed, papers, () if versions is None else students)
    if named:
        printing.announce(publish(quiz, named, settings, force))
    else:
        printing.announce(publish_unnamed(quiz, out or Path(), settings))
    # With --weak, the one who reads this is about to sit the paper.
    if not weak and (aims := aims_in_words(quiz, maker, None if quiz_file else style)):
        show(aims)
    if seed is not None and len(str(seed)) < _SAFE_SEED_DIGITS:
        note(
            "Warning: students can work out a short seed, and so the answers. "
            "For a real quiz, leave out --seed."
        )
