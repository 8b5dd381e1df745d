"""The list of kinds, and how a key says which one a part has."""

from functools import lru_cache
from typing import cast

from msgspec import Struct

from srmquiz.answers.centers import Centers
from srmquiz.answers.clusters import Clusters
from srmquiz.answers.compound import Compound
from srmquiz.answers.formula import Formula
from srmquiz.answers.kind import Kind
from srmquiz.answers.number import Number
from srmquiz.answers.observations import Observations
from srmquiz.answers.option import Option
from srmquiz.answers.point import OnePoint
from srmquiz.answers.rules import RuleSet
from srmquiz.answers.statements import Statements
from srmquiz.answers.verdict import Verdict
from srmquiz.errors import unknown

_SIMPLE = (
    Number,
    OnePoint,
    Centers,
    Clusters,
    Observations,
    RuleSet,
    Statements,
    Verdict,
    Formula,
    Option,
)


class AnswerSpec(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a key says of the answer to a part, or to one field of a compound part."""

    kind: str
    asks: str
    """The name of the quantity."""
    places: int | None = None
    label: str = ""
    fields: tuple["AnswerSpec", ...] = ()

    @property
    def answer_kind(self) -> Kind[object]:
        return _kind(self.kind, self.places, self.fields)


@lru_cache(maxsize=1024)
def _kind(name: str, places: int | None, fields: tuple[AnswerSpec, ...]) -> Kind[object]:
    compound = Compound(fields=tuple(field.answer_kind for field in fields))
    kinds = [*(kind(places) for kind in _SIMPLE), compound]
    for kind in kinds:
        if kind.name == name:
            # Only the key knows the type, so its values pass from this kind to this kind alone.
            return cast(Kind[object], kind)
    raise unknown("kind of answer", name, (kind.name for kind in kinds))
