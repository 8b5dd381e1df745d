"""Finds, compiles and runs the Jinja templates, an instructor's own before ours."""

import hashlib
import re
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

import jinja2
from jinja2.environment import TemplateModule
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from msgspec import convert

from srmquiz.errors import UserError, unknown
from srmquiz.files.text import read_text
from srmquiz.quiz.model import USUAL_WORDS, Words
from srmquiz.render.filters import FILTERS
from srmquiz.render.lexicon import lexicon_for
from srmquiz.render.markdown import plain
from srmquiz.render.maths import BadMaths
from srmquiz.render.rewording import Rewording

T = TypeVar("T")
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the templates inside the package; a checkout keeps them at its top level.
BUILT_IN = next(
    p for p in (_PACKAGE / "templates", _PACKAGE.parents[1] / "templates") if p.is_dir()
)

_LONE_TAG = re.compile(
    r"""
    ^[ \t]*
    (?P<tag> <[%\#] (?: (?![%\#]>) . )*? )  # a statement or a comment, up to its first closer
    (?P<closer> [%\#]> )
    [ \t]* \n                               # and nothing more on the line
    """,
    re.MULTILINE | re.VERBOSE,
)
_SOFT_BREAK = re.compile(
    r"""
    \n (?<= [^\n|\\] \n )            # after neither a blank line, a table row nor a hard break
    (?! [\n|\#>] | -[ ] | \$\$ )     # and before nothing that starts a block
    """,
    re.VERBOSE,
)
_IF_OUTDATED = ". If {} is from an earlier srmquiz, keep only the macros that you changed."
_BLANK_LINES = re.compile(r"\n\n+")
_CODE_BLOCK = re.compile(r"^(```\n.*?\n```)$", re.MULTILINE | re.DOTALL)
_NUMBERED = re.compile(r"1\. |\d+\. .*\n\d+\. ")


def _unwrapped(markdown: str) -> str:
    lines = "\n".join([line.strip() for line in markdown.strip().split("\n")])
    paragraphs = _BLANK_LINES.split(lines)
    return "\n\n".join(p if _NUMBERED.match(p) else _SOFT_BREAK.sub(" ", p) for p in paragraphs)


class _LoneTags(Extension):
    """A line with only a tag prints nothing. `trim_blocks` also joins lines that end in one."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _LONE_TAG.sub(r"\g<tag>\n\g<closer>", source)


class _InWords(Extension):
    rewording: Callable[[str], Rewording]

    def filter_stream(self, stream: TokenStream) -> Iterable[Token]:
        return self.rewording(stream.name or "").of(list(stream))


def _fitted(value: object) -> object:
    """A macro of several lines can be called in the middle of a sentence."""
    return value.strip() if isinstance(value, str) and value.endswith("\n") else value


class _Inheriting(jinja2.Template):
    """An instructor's copy may be older than the templates that import it, or cut short."""

    def make_module(
        self,
        vars: dict[str, object] | None = None,
        shared: bool = False,
        locals: Mapping[str, object] | None = None,
    ) -> TemplateModule:
        if Path(self.filename or "").is_relative_to(BUILT_IN):
            return super().make_module(vars, shared, locals)
        built_in = self.environment.get_template(f"built-in/{self.name}")
        ours = built_in.make_module(vars, shared, locals).__dict__
        module = super().make_module(ours | (vars or {}), shared, locals)
        for name, value in ours.items():
            theirs = module.__dict__.setdefault(name, value)
            if isinstance(theirs, dict) and isinstance(value, dict):
                # In place, because their macros hold this very table.
                theirs.update({key: entry for key, entry in value.items() if key not in theirs})
        return module


class Templates:
    def __init__(self, own: Path | None = None, words: Words = USUAL_WORDS) -> None:
        self.own, self.words = own, words
        self._word_lists = (BUILT_IN / "words.toml").read_bytes()
        compiled_with = hashlib.sha256(repr(words).encode() + self._word_lists).hexdigest()[:12]
        self._environment = jinja2.Environment(
            loader=jinja2.FunctionLoader(self._source),
            # Jinja's usual delimiters collide with LaTeX and Typst.
            variable_start_string="<<",
            variable_end_string=">>",
            block_start_string="<%",
            block_end_string="%>",
            comment_start_string="<#",
            comment_end_string="#>",
            extensions=[_LoneTags],
            undefined=jinja2.StrictUndefined,
            autoescape=jinja2.select_autoescape(["html.j2", "svg.j2", "xml.j2"]),
            finalize=_fitted,
            bytecode_cache=jinja2.FileSystemBytecodeCache(
                pattern=f"srmquiz-2-{compiled_with}-%s.cache"
            ),
            auto_reload=False,
        )
        in_words = _InWords(self._environment)
        in_words.rewording = self._rewording
        self._environment.extensions[in_words.identifier] = in_words
        self._environment.template_class = _Inheriting
        self._environment.filters.update(FILTERS)
        self._environment.globals["zip"] = zip
        self._environment.globals["with_other_subjects"] = self._with_other_subjects
        self._exports: dict[str, dict[str, object]] = {}
        self._checked: set[str] = set()
        if own is not None:
            self._check_names(own)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process loads its own set."""
        return load_templates, (self.own, self.words)

    def in_words(self, words: Words) -> "Templates":
        return self if words == self.words else load_templates(self.own, words)

    def add_filters(self, filters: Mapping[str, Callable[..., object]]) -> None:
        self._environment.filters.update(filters)

    def render(self, name: str, /, **facts: object) -> str:
        text = self._guarded(name, lambda: self._environment.get_template(name).render(facts))
        if self.own is not None and name not in self._checked:
            from srmquiz.render import markup_faults

            self._checked.add(name)
            markup_faults.check(text, name, self.own)
        return self._tidied(name, text) + "\n" if name.endswith(".md.j2") else text

    def exports(self, name: str) -> dict[str, object]:
        """The macros and variables that a template sets."""
        if name not in self._exports:
            module = self._guarded(name, lambda: self._environment.get_template(name).module)
            self._exports[name] = vars(module)
        return self._exports[name]

    def say(self, name: str, macro: str, *arguments: object) -> str:
        """The Markdown that a template's macro prints."""
        call = self.exports(name).get(macro)
        if not callable(call):
            raise UserError(f"{self._path(name)}, line 1: the macro {macro!r} is missing.")
        return self._tidied(name, self._guarded(name, lambda: call(*arguments)))

    def caption(self, macro: str, *arguments: object) -> str:
        return self.say("documents/captions.md.j2", macro, *arguments)

    def _with_other_subjects(self, table: str, ours: dict[str, object]) -> dict[str, object]:
        """Adds the table of that name in each subject's names.md.j2, and loads no subject."""
        names = (path.relative_to(BUILT_IN) for path in sorted(BUILT_IN.glob("*/names.md.j2")))
        tables = (self.exports(name.as_posix()).get(table, {}) for name in names)
        return ours | {k: v for each in tables for k, v in convert(each, dict[str, object]).items()}

    def _tidied(self, name: str, text: str) -> str:
        markdown = text.strip()
        if "\n" in markdown:
            pieces = _CODE_BLOCK.split(markdown)
            pieces[::2] = map(_unwrapped, pieces[::2])
            markdown = "\n\n".join(filter(None, pieces))
        if self.own is not None:
            try:
                plain(markdown)
            except BadMaths as error:
                raise UserError(f"{self._place_of(error.culprit, name)}: {error}") from None
        return markdown

    def _guarded(self, name: str, action: Callable[[], T]) -> T:
        try:
            return action()
        except (UserError, OSError) as error:
            if not isinstance(error, jinja2.TemplateNotFound):
                raise
            raise UserError(f"{self._failing_line(name)}: no template {error.name}.") from None
        except jinja2.TemplateSyntaxError as error:
            raise UserError(f"{error.filename}, line {error.lineno}: {error.message}") from None
        except Exception as error:
            advice = _IF_OUTDATED.format(self.own) if self.own else ""
            raise UserError(f"{self._failing_line(name)}: {error}{advice}") from error

    def _failing_line(self, name: str) -> str:
        try:
            self._environment.handle_exception()
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
        places = [(Path(f.filename), f.lineno) for f in frames if f.filename.endswith(".j2")]
        own = [place for place in places if not place[0].is_relative_to(BUILT_IN)]
        path, line = (own or places or [(self._path(name), 1)])[-1]
        return f"{path}, line {line}"

    def _place_of(self, culprit: str, name: str) -> str:
        for path in [self._path(name), *sorted((self.own or BUILT_IN).rglob("*.md.j2"))]:
            for number, line in enumerate(read_text(path).splitlines(), 1):
                if culprit.startswith("\\") and culprit in line:
                    return f"{path}, line {number}"
        return str(self._path(name))

    def _path(self, name: str) -> Path:
        if self.own is not None and (self.own / name).is_file():
            return self.own / name
        return BUILT_IN / name.removeprefix("built-in/")

    def _source(self, name: str) -> tuple[str, str, None] | None:
        path = self._path(name)
        if not path.is_file():
            return None
        text = path.read_text("utf-8") if path.is_relative_to(BUILT_IN) else read_text(path)
        return text, str(path), None

    def _rewording(self, name: str) -> Rewording:
        """Until other words are chosen, the lines that an instructor wrote stay as written."""
        path, kept = self._path(name), set[int]()
        if self.words == USUAL_WORDS and not path.is_relative_to(BUILT_IN):
            ours = set(read_text(BUILT_IN / name).split("\n"))
            kept = {n for n, line in enumerate(read_text(path).split("\n"), 1) if line not in ours}
        lexicon = lexicon_for(name.removeprefix("built-in/"), self._word_lists, self.words)
        return Rewording(lexicon, name, kept)

    def _check_names(self, own: Path) -> None:
        """A misnamed file would be ignored in silence, and the paper printed without it."""
        known = [path.relative_to(BUILT_IN).as_posix() for path in BUILT_IN.rglob("*.j2")]
        given = [path.relative_to(own).as_posix() for path in sorted(own.rglob("[!._]*.j2*"))]
        if not given:
            raise UserError(
                f"{own} holds no template. `srmquiz templates {own}` copies ours there."
            )
        for name in given:
            if name not in known and not name.endswith(("~", ".bak")):
                raise unknown(f"template in {own}:", name, known)


@cache
def load_templates(own: Path | None = None, words: Words = USUAL_WORDS) -> Templates:
    """One set for each process, so that each template is compiled once."""
    return Templates(own, words)
