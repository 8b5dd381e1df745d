"""Keeps a results folder's sheets, their joined PDF and the mail-merge list true to its marks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from srmquiz.course.marking.results import Results, Script
from srmquiz.course.outputs import gradebooks, results_file
from srmquiz.course.outputs.feedback.contents import gets_a_sheet
from srmquiz.course.outputs.feedback.sheets import sheet_for
from srmquiz.files.names import distinct_stems
from srmquiz.files.tables import as_csv
from srmquiz.files.writing import Batch
from srmquiz.parallel import Tracker, in_threads
from srmquiz.render.pdf import joined, opens, pdf_of_files
from srmquiz.render.sections import Sectioner
from srmquiz.render.templates import Templates

SHEETS, JOINED, MAIL_MERGE = "feedback", "feedback.pdf", "mail-merge.csv"


@dataclass(frozen=True)
class FeedbackFiles:
    folder: Path
    templates: Templates
    track: Tracker
    batch: Batch

    def update(
        self, results: Results, stored: results_file.Record | None, wanted: bool
    ) -> dict[str, str]:
        """Returns the name of each student's sheet. One that is still true is not made again."""
        scripts = list(filter(gets_a_sheet, results.scripts))
        ids = [script.student.id for script in scripts]
        paths = {
            id_: self.folder / SHEETS / f"{stem}.pdf"
            for id_, stem in zip(ids, distinct_stems(ids), strict=True)
        }
        reworded = wanted and self.templates.own is not None
        ready = self._still_true(scripts, paths, stored.students if stored and not reworded else ())
        due = [script for script in scripts if wanted and script.student.id not in ready]
        # Typst remembers only its last few documents, so those that share working go together.
        due.sort(key=lambda script: script.version_id)
        documents = (sheet_for(results.quiz, script, self.templates) for script in due)
        sources = map(Sectioner(self.templates), documents)
        pdfs = in_threads(lambda source: pdf_of_files(source.main, source.files), sources)
        made = self.track(pdfs, len(due), "Writing feedback")
        for script, sheet in zip(due, made, strict=True):
            ready[script.student.id] = self.batch.write(paths[script.student.id], sheet)
        names = {id_: paths[id_].name for id_ in ready}
        # With a sheet missing, these two would pass over a student in silence.
        if scripts and len(ready) == len(scripts):
            self.batch.write(self.folder / JOINED, joined(ready[id_] for id_ in ids))
            self.batch.write(self.folder / MAIL_MERGE, _mail_merge(scripts, names))
        self._remove_all_but({paths[id_] for id_ in ready})
        return names

    def _still_true(
        self,
        scripts: Sequence[Script],
        paths: Mapping[str, Path],
        records: Iterable[results_file.StudentRecord],
    ) -> dict[str, Path]:
        before = {each.student.id: each for each in records}
        return {
            id_: path
            for script, (id_, path) in zip(scripts, paths.items(), strict=True)
            if before.get(id_) == results_file.student_record(script, path.name) and opens(path)
        }

    def _remove_all_but(self, sheets: set[Path]) -> None:
        of_the_class = {self.folder / JOINED, self.folder / MAIL_MERGE} - set(self.batch.paths)
        for path in self.batch.earlier:
            if path in of_the_class or (path.parent == self.folder / SHEETS and path not in sheets):
                self.batch.remove(path)


def _mail_merge(scripts: Sequence[Script], names: Mapping[str, str]) -> bytes:
    rows = [["student", "name", "email", "file", "score", "out_of", "status"]]
    for script in scripts:
        student = script.student
        _, email, _ = gradebooks.identifiers(student)
        who = [student.id, student.name, email, f"{SHEETS}/{names[student.id]}"]
        rows.append(
            [*who, *map(gradebooks.in_a_cell, (script.score, script.out_of)), script.status]
        )
    return as_csv(rows)
