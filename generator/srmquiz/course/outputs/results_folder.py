"""A results folder. It belongs to one quiz, and grading into it again adds to what it holds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from srmquiz.course.inputs.evidence import Evidence
from srmquiz.course.marking.results import Results
from srmquiz.course.outputs import bare_scores, gradebooks, results_file
from srmquiz.course.outputs.feedback.files import SHEETS, FeedbackFiles
from srmquiz.course.outputs.override_files import write_reviews
from srmquiz.course.outputs.reports import class_report
from srmquiz.course.outputs.review_page import write_review_page
from srmquiz.course.outputs.reviews import open_reviews
from srmquiz.errors import UserError, excerpt
from srmquiz.files.secrecy import keep_from_students
from srmquiz.files.writing import Batch
from srmquiz.grading.marking import Marker
from srmquiz.parallel import Tracker
from srmquiz.quiz.model import Quiz
from srmquiz.render.pdf import pdf

_MOST_LISTED = 10


@dataclass(frozen=True)
class ResultsFolder:
    path: Path
    quiz: Quiz
    marker: Marker
    track: Tracker
    key_file: Path

    def update(
        self, grade: Callable[[Evidence], Results], inputs: Sequence[Path], with_feedback: bool
    ) -> tuple[Results, list[str]]:
        """Grades on top of what is stored. Also returns what the instructor should be told."""
        keep_from_students(self.path)
        with Batch(home=self.path) as batch:
            stored = results_file.record_in(self.path, self.quiz)
            results = grade(stored.evidence if stored else Evidence())
            finals = _final_scores(stored)
            if stored is None and (scores := bare_scores.scores_in(self.path)):
                finals = bare_scores.take_over(self.path, scores, results)
                for path in sorted(self.path.glob(f"{SHEETS}/*.pdf")):
                    batch.remove(path)
            feedback = FeedbackFiles(self.path, self.marker.templates, self.track, batch)
            sheets = feedback.update(results, stored, with_feedback)
            # Before the files that are made from it, in case the run is killed among them.
            contents = results_file.encode_record(results_file.record_of(results, sheets))
            batch.write(self.path / results_file.NAME, contents, durable=True)
            batch.write(self.path / "scores.csv", gradebooks.scores(results))
            batch.write(self.path / "canvas.csv", gradebooks.canvas(results))
            batch.write(self.path / "moodle.csv", gradebooks.moodle(results))
            batch.write(self.path / "report.pdf", pdf(class_report(results, self.marker)))
            read = {path.resolve() for path in inputs}
            if clash := next((path for path in batch.paths if path.resolve() in read), None):
                raise UserError(f"{clash} is one of the input files. Choose another --out.")
            reviews = open_reviews(results)
            command, templates = self._command(with_feedback), self.marker.templates
            advice = write_review_page(results, reviews, command, templates, self.path, batch)
            advice += write_reviews(results, reviews, command, self.path, batch)
        done = f"Wrote the scores, gradebook files and reports to {self.path}"
        changes = _changed_scores(finals, results)
        return results, [*changes, *batch.notes, *gradebooks.cautions(results), *advice, done]

    def _command(self, with_feedback: bool) -> list[str]:
        """What grades into this folder again, from anywhere."""
        key, folder, own = self.key_file.resolve(), self.path.resolve(), self.marker.templates.own
        wording = ["--templates", str(own.resolve())] if own else []
        sheets = [] if with_feedback else ["--no-feedback"]
        return ["srmquiz", "grade", str(key), "--out", str(folder), *wording, *sheets]


def _final_scores(stored: results_file.Record | None) -> dict[str, str]:
    return {
        each.student.id: gradebooks.in_a_cell(Fraction(each.score)) if each.score else each.status
        for each in (stored.students if stored else ())
        if each.excused or (each.status == "final" and each.score is not None)
    }


def _changed_scores(before: dict[str, str], results: Results) -> list[str]:
    """A final score may be in a gradebook already, so a change to one is never silent."""
    changes = []
    for script in results.scripts:
        student = script.student.id
        now = gradebooks.in_a_cell(script.final_score) or script.status
        if before.get(student, now) != now:
            changes.append(f"{excerpt(student)} from {before[student]} to {now}")
    if len(changes) > _MOST_LISTED:
        changes[_MOST_LISTED:] = [f"and {len(changes) - _MOST_LISTED} more"]
    return [f"Final scores changed: {', '.join(changes)}."] if changes else []
