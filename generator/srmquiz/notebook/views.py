"""The engines' own results, able to display themselves as the documents that the commands print."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from srmquiz.course.marking.results import Results
from srmquiz.course.outputs.analysis import Analysis
from srmquiz.course.outputs.attention import concerns_of
from srmquiz.errors import unknown
from srmquiz.export.papers import solutions
from srmquiz.files.datasets import DataSet
from srmquiz.files.matrices import Matrix
from srmquiz.files.secrecy import keep_from_students
from srmquiz.hierarchical.report import WorkedTree
from srmquiz.hierarchical.tree import Tree
from srmquiz.kmeans.lloyd import Iteration, Run, State
from srmquiz.kmeans.problem import Problem
from srmquiz.kmeans.reports.landscapes import LandscapeSurvey
from srmquiz.kmeans.reports.solving import WorkedRun
from srmquiz.kmeans.stopping import Rules
from srmquiz.notebook.display import WORDING, Page, abridged
from srmquiz.quiz.model import Quiz
from srmquiz.render.documents import Document
from srmquiz.render.templates import Templates
from srmquiz.subjects import CATALOGUE, load_marker

_MOST_QUESTIONS = 20


class _Worked:
    def document(self, templates: Templates) -> Document:
        raise NotImplementedError

    def save(self, path: str | Path) -> None:
        """Writes the whole working to a .pdf, .md or .html file, as the command's `--out` does."""
        keep_from_students(Path(path))
        templates = CATALOGUE.templates()
        for message in self.document(templates).save(Path(path), templates):
            print(message)

    def _repr_html_(self) -> str:
        templates = CATALOGUE.templates()
        return _in_brief(self.document(templates), templates, "whole_working")


class ShownRun(_Worked, Run):
    def __init__(
        self, problem: Problem, worked: list[Iteration] | None = None, given: DataSet | None = None
    ) -> None:
        super().__init__(problem, worked)
        self.given = given or DataSet(problem.points)

    def under(self, rules: Rules) -> "ShownRun":
        return ShownRun(self.problem.under(rules), self._worked, self.given)

    def document(self, templates: Templates) -> Document:
        return WorkedRun(self.given, self).document(templates)

    def __repr__(self) -> str:
        return _repr("run", self)


@dataclass(frozen=True, repr=False)
class ShownTree(_Worked, Tree):
    given: DataSet | Matrix = field(compare=False)
    cut: int | None = field(compare=False)

    def document(self, templates: Templates) -> Document:
        return WorkedTree(self.given, self, self.cut, in_terminal=False).document(templates)

    def __repr__(self) -> str:
        return _repr("tree", self)


class ShownLandscape(LandscapeSurvey, _Worked):
    @property
    def optimum(self) -> State:
        return self.landscape.optimum

    @property
    def fixed_points(self) -> list[State]:
        """From the least WCSS up."""
        return self.landscape.fixed_points

    def __repr__(self) -> str:
        return _repr("landscape", self)


class ShownQuiz(Quiz, frozen=True, kw_only=True):
    def show(self, version: str = "A", *, answers: bool = False) -> Page:
        """One version's paper or, with `answers`, its key and worked solutions."""
        found = self.version_named(str(version))
        if found is None:
            raise unknown("version", str(version), [each.id for each in self.versions])
        templates = CATALOGUE.templates(words=self.words)
        if answers:
            document = solutions(self, found, templates, on_the_web=True)
        else:
            paper = templates.render(
                "documents/paper.md.j2", quiz=self, version=found, student=None
            )
            document = Document(self.title, paper, found.figures_shown)
        sections = re.split(r"\n(?=## )", document.markdown)
        is_cut = len(found.questions) > _MOST_QUESTIONS
        shown = sections[: _MOST_QUESTIONS + 1] if is_cut else sections
        note = templates.say(WORDING, "rest_of_quiz", self, is_cut and _MOST_QUESTIONS, answers)
        return Page(replace(document, markdown="\n".join([*shown, "", note])), templates)

    def _repr_html_(self) -> str:
        return self.show()._repr_html_()

    def __repr__(self) -> str:
        return _repr("quiz", self)

    def __eq__(self, other: object) -> bool:
        """It equals the same quiz read from its key."""
        return isinstance(other, Quiz) and structs.astuple(self) == structs.astuple(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class ShownResults(Results):
    def _repr_html_(self) -> str:
        marker = load_marker(words=self.quiz.words)
        analysis, templates = Analysis(self, marker), marker.templates
        markdown = templates.render(
            "documents/notebook-results.md.j2",
            results=self,
            analysis=analysis,
            concerns=concerns_of(self, templates),
        )
        figures = {"scores.svg": analysis.histogram} if analysis.histogram else {}
        return _in_brief(Document.titled_by_heading(markdown, figures), templates, "whole_results")

    def __repr__(self) -> str:
        return _repr("results", self)


def _in_brief(document: Document, templates: Templates, note: str) -> str:
    gap, ending = templates.say(WORDING, "gap"), templates.say(WORDING, note)
    brief = replace(document, markdown=abridged(document.markdown, gap, ending))
    return Page(brief, templates)._repr_html_()


def _repr(macro: str, shown: object) -> str:
    return f"<{CATALOGUE.templates().say(WORDING, macro, shown)}>"
