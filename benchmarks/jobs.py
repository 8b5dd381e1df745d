"""Every command and notebook function, on a small input and a large one."""

from steps import a_class, a_term, cell, quiz, scans, sitting, srmquiz, table
from timing import Job, Step

TWELVE_POINTS = "(2,-1) (-1,2) (-2,1) (1,2) (4,0) (4,-1) (0,-2) (0,-5) (-1,0) (3,8) (-2,0) (0,0)"
FIVE_CENTERS = "(10,10) (20,10) (30,10) (10,20) (10,30)"
GRADE = "grade answer_keys/q class.csv"


def generating(name: str, options: str, runs: int = 5, target: float | None = None) -> Job:
    return Job(name, srmquiz(f"generate --seed 1 {options}"), runs, target=target)


def landscape(name: str, data: Step, options: str, target: float | None = None) -> Job:
    command = srmquiz(f"landscape --data data.csv {options}")
    return Job(f"landscape, {name}", command, 1, [data], target)


def once(name: str, line: str, *prepare: Step) -> Job:
    """For a job that is slow, or whose second run would find its work done."""
    return Job(name, srmquiz(line), 1, prepare)


MAKING = [
    generating("pdf, 1 paper", "--format pdf", target=1.25),
    generating("pdf, 10 papers", "--format pdf --versions 10", 3, target=2),
    generating("pdf, 30 papers", "--format pdf --versions 30", 1),
    generating("pdf, 300 papers", "--format pdf --versions 300", 1, target=2.4),
    generating("pdf, 300 papers, no solutions", "--format pdf --versions 300 --no-solutions", 1),
    generating("moodle, 50 variants", "--topic movement -n 1 --versions 50 --format moodle", 3),
    generating(
        "moodle, 500 variants", "--topic movement -n 1 --versions 500 --format moodle", 3, 1.8
    ),
    once("replace, 1 version", "replace answer_keys/q 5", quiz(1, "--format pdf")),
    once("replace, 10 versions", "replace answer_keys/q 5", quiz(10, "--format pdf")),
    once("export, 1 version", "export answer_keys/q --format pdf,html,moodle,qti", quiz(1)),
    once("export, 10 versions", "export answer_keys/q --format pdf,html,moodle,qti", quiz(10)),
]

MARKING = [
    Job("grade, 100 students, 4 versions", srmquiz(f"{GRADE} --json"), 3, a_class(100, 4)),
    Job("grade, 1,000 students, 4 versions", srmquiz(f"{GRADE} --json"), 3, a_class(1000, 4)),
    once("grade, 1,000 students, a version each", f"{GRADE} --json", *a_class(1000, 1000)),
    Job(
        "grade, 1,000 students, 1,000 versions copied from 50",
        srmquiz(f"{GRADE} --json"),
        3,
        a_class(1000, 1000, drawn=50),
        target=1.5,
    ),
    once("feedback, 100 students, 4 versions", f"{GRADE} --out results", *a_class(100, 4)),
    once("feedback, 100 students, a version each", f"{GRADE} --out results", *a_class(100, 100)),
    once("scans, 5 pages of PDF at 300 dpi", "grade answer_keys/q scans --json", *scans(5, "pdf")),
    once(
        "scans, 50 pages of PDF at 300 dpi", "grade answer_keys/q scans --json", *scans(50, "pdf")
    ),
    once("scans, 50 JPEGs of 12 megapixels", "grade answer_keys/q scans --json", *scans(50, "jpg")),
    once("course, 2 quizzes, 10 students", "course r1 r2 --out term", *a_term(2, 10)),
    once("course, 5 quizzes, 100 students", "course r1 r2 r3 r4 r5 --out term", *a_term(5, 100)),
]

PRACTISING = [
    Job("practice, 5 questions", sitting(5), 1),
    Job("practice, 50 questions", sitting(50), 1),
    Job("progress, 5 answers", srmquiz("progress --history history"), 3, [sitting(5)]),
    Job("progress, 200 answers", srmquiz("progress --history history"), 3, [sitting(200)]),
]

LECTURING = [
    Job("solve, 4 points", srmquiz("solve --points '0, 2, 3, 10' --centers '0, 3'")),
    once(
        "solve, 2,000 points", f"solve --data data.csv --centers '{FIVE_CENTERS}'", table(2000, 2)
    ),
    Job("hclust, 4 points", srmquiz("hclust --points '13, 40, 60, 71' --linkage average")),
    once("hclust, 100 points", "hclust --data data.csv --linkage average", table(100, 4)),
    Job("landscape, 12 points, k = 3", srmquiz(f"landscape --points '{TWELVE_POINTS}' -k 3"), 3),
    Job("landscape, the rectangle", srmquiz("landscape --rectangle"), 3),
    landscape("12 points, k = 4, 100 restarts", table(12, 5, 10, 0), "-k 4 --restarts 100", 4),
    landscape("12 points, k = 4, 59 digits", table(12, 2, 10**59, 0), "-k 4", 4),
    landscape("14 points, k = 3", table(14, 2), "-k 3"),
    landscape("20 points, k = 2, many ties", table(20, 20, 2, 0), "-k 2 --restarts 100"),
]

MAINTAINING = [
    Job("help", srmquiz("--help")),
    Job("topics", srmquiz("topics")),
    Job("topics, with mistakes", srmquiz("topics --mistakes")),
    once("templates", "templates wording"),
    # A small sample may fall short by chance, which is status 1.
    Job("audit, 20 variants", srmquiz("audit --topic movement -n 20", passing=(0, 1)), 1),
    Job("audit, 400 variants", srmquiz("audit --topic movement -n 400", passing=(0, 1)), 1),
]

_DATA, _GRADE = "Path('data.csv')", "grade('answer_keys/q', 'class.csv')"
NOTEBOOK = [
    Job(f"notebook {name}", cell(call), 3, prepare)
    for name, call, prepare in [
        ("solve, 4 points", "solve([0, 2, 3, 10], [0, 3])", []),
        ("solve, 2,000 points", f"solve({_DATA}, '{FIVE_CENTERS}')", [table(2000, 2)]),
        ("hclust, 4 points", "hclust([13, 40, 60, 71])", []),
        ("hclust, 100 points", f"hclust({_DATA}, 'average')", [table(100, 4)]),
        ("landscape, 4 points", "landscape([0, 2, 3, 10])", []),
        ("landscape, 14 points, k = 3", f"landscape({_DATA}, 3)", [table(14, 2)]),
        ("generate, 1 version", "generate(seed=1)", []),
        ("generate, 30 versions", "generate(seed=1, versions=30)", []),
        ("grade, 10 students", _GRADE, a_class(10, 1)),
        ("grade, 1,000 students", _GRADE, a_class(1000, 4)),
    ]
]

JOBS = [*MAINTAINING, *MAKING, *MARKING, *PRACTISING, *LECTURING, *NOTEBOOK]
