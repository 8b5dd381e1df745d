"""What is left for the instructor to decide: the rows of review.csv and of review.html."""

from dataclasses import dataclass

from srmquiz.course.inputs.evidence import check_of, check_of_part
from srmquiz.course.marking.results import Results, Script
from srmquiz.course.outputs.gradebooks import in_a_cell

HEADER = (
    *("student", "version", "part", "action", "value"),
    *("out_of", "given", "key", "cause", "quiz", "check"),
)


@dataclass(frozen=True, kw_only=True)
class Review:
    """An override that lacks only its value, with what it takes to decide it."""

    script: Script
    action: str
    version: str = ""
    part: str = ""
    value: str = ""
    out_of: str = ""
    given: str
    key: str = ""
    cause: str
    quiz: str
    check: str

    @property
    def student(self) -> str:
        return self.script.student.id

    @property
    def cells(self) -> list[str]:
        return [getattr(self, column) for column in HEADER]

    @property
    def clippings(self) -> list[bytes]:
        """The part's, or else the written name and number."""
        cut = (each.clippings.get(self.part or "student") for each in self.script.submissions)
        return [picture for picture in cut if picture]


def open_reviews(results: Results) -> list[Review]:
    quiz, checks = results.quiz.quiz, {page.label: page.check for page in results.evidence.pages}
    held = [
        Review(
            script=s,
            action="student",
            given="",
            cause=s.held,
            quiz=quiz,
            check=checks[s.student.id],
        )
        for s in results.scripts
        if s.held
    ]
    return held + [each for script in results.scripts for each in _of_script(script, quiz)]


def _of_script(script: Script, quiz: str) -> list[Review]:
    reviews = []
    if script.version_doubt and not script.is_drawn:
        written = script.written_version
        reviews.append(
            Review(
                script=script,
                action="version",
                given=written,
                cause=script.version_doubt,
                quiz=quiz,
                check=check_of(written),
            )
        )
    return reviews + [
        Review(
            script=script,
            action="marks",
            version=script.version_of(part.id),
            part=part.id,
            out_of=in_a_cell(part.worth),
            given=mark.given,
            key=part.answer if script.version_of(part.id) else "",
            cause=mark.cause,
            quiz=quiz,
            check=check_of_part(script.submissions, part.id),
        )
        for _, part, mark in script.by_part.values()
        if mark.status == "review"
    ]
