"""`solve`, `landscape`, `hclust`, `generate` and `grade` for a notebook."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import SupportsIndex

from msgspec import structs

from srmquiz import limits
from srmquiz.authoring.planning import DEFAULT_COUNT, QuestionRequest, Styles
from srmquiz.authoring.quizzes import QuizMaker, QuizRequest
from srmquiz.course.inputs.evidence import Submission
from srmquiz.course.inputs.response_files import Responses, read_responses
from srmquiz.course.marking.grader import grade_class
from srmquiz.errors import UserError, excerpt, unknown
from srmquiz.export.formats import DEFAULT_FORMATS, PrintSettings, formats_named
from srmquiz.export.publishing import publish_unnamed
from srmquiz.files.datasets import DataSet, read_data
from srmquiz.files.matrices import Matrix, read_matrix
from srmquiz.hierarchical.dissimilarities import Linkage
from srmquiz.hierarchical.report import tree_of
from srmquiz.kmeans.problem import Empty, Ties
from srmquiz.kmeans.reports.solving import run_from
from srmquiz.kmeans.stopping import Measure
from srmquiz.notebook.arrays import centers_text, data_of, dissimilarities_of, text_of
from srmquiz.notebook.views import ShownLandscape, ShownQuiz, ShownResults, ShownRun, ShownTree
from srmquiz.parallel import unseen
from srmquiz.quiz.keyfile import read_key
from srmquiz.quiz.model import Difficulty, Quiz, Student
from srmquiz.render.templates import load_templates
from srmquiz.subjects import CATALOGUE, load_marker


def solve(
    points: str | Path | Iterable[object],
    centers: str | Iterable[object] | None = None,
    *,
    columns: str | Iterable[object] | None = None,
    labels: Iterable[int] | None = None,
    tol: object = None,
    measure: Measure = "max",
    cap: int | None = None,
    ties: Ties = "lowest",
    empty: Empty = "keep",
) -> ShownRun:
    """A run of Lloyd's algorithm. A float means the decimal that it prints as.

    Args:
        points: The data: n numbers, an array-like of shape (n, dim), text such as "(1,4) (5,1)",
            a data frame or series, or the `Path` of a CSV, TSV or XLSX file with a point to a row.
        centers: The k initial centers, as numbers, shape (k, dim), text or rows of the frame.
            Default: use `labels`.
        columns: The frame's or file's columns to use, by heading or number from 1.
            Default: chosen as `--data` does.
        labels: Instead of `centers`, each point's initial cluster from 1 to k, of shape (n,).
            Default: the frame's or file's column of labels, if it has one.
        tol: Stop once `measure` is at most this number, given as such or as text. Default: none.
        measure: What `tol` tests: the centers' "max" (default), "total" or "squared" movement,
            or the "relative" fall in WCSS.
        cap: Stop after this many iterations. Default: none. Repeated labels always stop a run.
        ties: A tied point goes to the "lowest"-numbered center (default), or may "stay".
        empty: An empty cluster is to "keep" its center (default), or take the "farthest" point.

    Returns:
        The `Run`. Each of its `iterations` has exact `labels`, `centers`, `movements` and `wcss`;
        `last` is the final one, and `stopped_by` names the rules that held there.

    >>> run = solve([0, 0.2, 10, 10.4], [0, 10], tol=0.3, measure="total")
    >>> run.last.number, run.stopped_by, run.last.wcss
    (1, ('movement',), Fraction(1, 10))
    """
    given = _data(points, columns)
    run = run_from(
        given,
        None if centers is None else centers_text(centers, given),
        None if labels is None else " ".join(map(str, labels)),
        None if tol is None else str(tol),
        measure,
        cap,
        ties,
        empty,
    )
    return ShownRun(run.problem, given=given)


def landscape(
    points: str | Path | Iterable[object],
    k: int = 2,
    *,
    columns: str | Iterable[object] | None = None,
    restarts: int = 1,
    fix: object = None,
) -> ShownLandscape:
    """Every fixed point of a small data set, and each seeding's exact chance to miss the best.

    Args:
        points: The data, in any form that `solve` takes.
        k: How many clusters. Default: 2.
        columns: The frame's or file's columns to use, as in `solve`.
        restarts: Also give the odds for the best of so many runs. Default: 1.
        fix: With k = 2, a place for center 1, as in (1.5, 0): maps where each start of center 2
            leads. Default: no map.

    Returns:
        The landscape. Its `optimum` and each of its `fixed_points` have exact `labels`, `centers`
        and `wcss`. `odds` for one run, and `restarted` for the best of `restarts`, give each
        seeding's `miss` and `expected_wcss`.

    >>> found = landscape([(0, 0), (0, 1), (3, 0), (3, 1)])
    >>> len(found.fixed_points), found.odds["kmeans++"].miss
    (2, Fraction(1, 20))
    """
    center = fix if fix is None or isinstance(fix, str) else text_of([fix], "centers")
    k, restarts = _whole(k, "k"), _whole(restarts, "restarts")
    limits.check_restarts(restarts)
    return ShownLandscape(_data(points, columns), k, restarts, center, unseen)


def hclust(
    points: str | Path | Iterable[object] | None = None,
    linkage: Linkage = "complete",
    *,
    columns: str | Iterable[object] | None = None,
    dissimilarities: str | Path | Iterable[object] | None = None,
    cut: int | None = None,
) -> ShownTree:
    """Agglomerative clustering. A float means the decimal that it prints as.

    Args:
        points: The data: n numbers, an array-like of shape (n, dim), text such as "(1,4) (5,1)",
            a data frame or series, or the `Path` of a CSV, TSV or XLSX file with a point to a row.
        linkage: "complete" (default), "single", "average" or, for points alone, "centroid".
        columns: The frame's or file's columns to use, by heading or number from 1.
            Default: chosen as `--data` does.
        dissimilarities: Instead of `points`, an array-like or data frame of shape (n, n), the rows
            of one of its triangles, or the path of a file that holds either.
        cut: Display the cut into this many clusters. Default: none.

    Returns:
        The `Tree`. Each of its `merges` joins the observations `a` and `b`, counted from 1, at an
        exact `height`, and has `tied_with` and `inversion`. `labels(k)` and `clusters(k)` cut it.

    >>> tree = hclust([13, 40, 60, 71], "average")
    >>> tree.merges[-1].height, tree.labels(2)
    (Fraction(44, 1), (1, 2, 2, 2))
    """
    given: DataSet | Matrix
    if points is not None and dissimilarities is None:
        given = _data(points, columns)
    elif dissimilarities is None or points is not None or columns is not None:
        raise UserError("Give either `points`, with any `columns`, or `dissimilarities` alone.")
    elif isinstance(dissimilarities, str | Path):
        given = read_matrix(Path(dissimilarities))
    else:
        given = dissimilarities_of(dissimilarities)
    tree = tree_of(given, linkage)
    k = None if cut is None else len(tree.clusters(_whole(cut, "cut")))
    return ShownTree(tree.dissimilarities, tree.linkage, tree.merges, given, k)


def generate(
    n: int = DEFAULT_COUNT,
    topics: str | Sequence[str] = (),
    *,
    seed: int | None = None,
    difficulty: Difficulty = "medium",
    style: Styles = "choice",
    dim: int | None = None,
    versions: int = 1,
    title: str | None = None,
    out: str | Path | None = None,
    formats: Sequence[str] = DEFAULT_FORMATS,
) -> ShownQuiz:
    """A new quiz.

    Args:
        n: How many questions. Default: 10.
        topics: A name from `srmquiz topics`, several, "all" or "srm". Default: the stopping rules.
        seed: The same seed gives the same quiz. Default: a random one that cannot be guessed.
        difficulty: How much work a question is: "easy", "medium" (default) or "hard".
        style: Five options ("choice", the default), "typed" answers, or "mixed".
        dim: The data's dimensions, 1 or 2. Default: some of each.
        versions: How many papers, alike but for their numbers. Default: 1.
        title: The heading of each paper. Default: one that names its subject.
        out: The folder in which to write quizzes/ and answer_keys/. Default: write nothing.
        formats: What to write beside the key: any of "pdf", "sheet", "md", "html", "selftest",
            "moodle" and "qti", or "json" for the key alone. Default: ("pdf", "md").

    Returns:
        The `Quiz`, as its key stores it. Each of its `versions` has `questions`, with `parts`.
        It displays without its answers; `show("B", answers=True)` has version B's solutions.

    >>> generate(2, "movement", seed=7).versions[0].questions[0].topic
    'movement'
    """
    request = QuestionRequest(
        [topics] if isinstance(topics, str) else topics, n, difficulty, style, dim
    )
    quiz = QuizMaker(CATALOGUE).make(QuizRequest([request], title), seed, versions)
    if out is not None:
        publish_unnamed(quiz, Path(out), PrintSettings(formats_named(formats), load_templates()))
    return ShownQuiz(**structs.asdict(quiz))


def grade(
    key: Quiz | str | Path,
    responses: Mapping[str, str] | str | Path | Iterable[str | Path],
    version: str = "",
) -> ShownResults:
    """Marks files or folders of responses, or one student's answers by part.

    Args:
        key: A quiz from `generate`, or the path of a key.json or of its folder.
        responses: One student's answers by part, as in {"1": "B", "2a": "6.5"}, or the path of a
            file or folder of responses or scans, or several such paths.
        version: The paper that one student's answers are to, such as "B". Files state their own.
            Default: none, which will do for a quiz of one version.

    Returns:
        `Results`. Each of its `scripts` has a student's `score`, `out_of` and `marks` by part;
        `problems` and `warnings` hold what needs the instructor's attention. Nothing is written.

    >>> quiz = generate(2, "movement", seed=7)
    >>> grade(quiz, {"1": quiz.versions[0].parts[0].answer}).scripts[0].score
    Fraction(1, 1)
    """
    quiz = key if isinstance(key, Quiz) else read_key(Path(key))
    if isinstance(responses, Mapping):
        handed_in = _one_student(quiz, responses, version)
    else:
        paths = [responses] if isinstance(responses, str | Path) else responses
        handed_in = read_responses([Path(p) for p in paths], quiz)
    return ShownResults(**vars(grade_class(quiz, load_marker(words=quiz.words), handed_in)))


def _one_student(quiz: Quiz, responses: Mapping[str, str], version: str) -> Responses:
    ids = [part.id for part in quiz.versions[0].parts]
    answers = {str(part): str(answer) for part, answer in responses.items()}
    if stray := set(answers) - set(ids):
        raise unknown("part", stray.pop(), ids)
    return Responses([Submission("the answers", Student("student"), version, quiz.quiz, answers)])


def _data(points: str | Path | Iterable[object], columns: str | Iterable[object] | None) -> DataSet:
    wanted = columns if columns is None or isinstance(columns, str) else list(map(str, columns))
    try:
        return read_data(points, wanted) if isinstance(points, Path) else data_of(points, wanted)
    except UserError as error:
        # The readers name the command's option.
        raise UserError(re.sub(r"--columns(?: (?=['\"]))?", "columns=", str(error))) from None


def _whole(number: object, name: str) -> int:
    if not isinstance(number, SupportsIndex):
        raise UserError(f"`{name}` takes a whole number, not {excerpt(str(number))}.")
    return number.__index__()
