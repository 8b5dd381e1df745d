"""Options for a linkage that look alike, whichever is the key."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from random import Random

from srmquiz.authoring.options import Frame
from srmquiz.authoring.topic import APART, Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import Exact, in_units, terms_of
from srmquiz.quiz.model import LETTERS

_GAPS = len(LETTERS) - 1
_PATIENCE, _FILLERS = 3, 4
"""After so many data sets, one more option may be a slip, from among so many."""


def is_round(value: Exact) -> bool:
    """Whole, or the root of a whole number, as one dissimilarity is and an average seldom is."""
    (_, factor), *others = terms_of(value)
    return not others and factor.denominator == 1


@dataclass(frozen=True)
class Spaced:
    """Mistakes crowd around the key, so the narrowest and widest gaps are placed before the data.

    The one average among round numbers would stand out too, and so would the reverse.
    """

    fillers: Iterable[Exact]

    def options(self, part: PartDraft[Exact], aim: Aim[Exact]) -> list[ChoiceDraft[Exact]] | None:
        narrowest, widest = Random(aim.seed).sample(range(_GAPS), 2)
        most_slips = min(len(aim.earlier_keys) // _PATIENCE, 2)
        favoured, others = part.offered(aim)
        fillers = aim.shuffled(self.fillers)[:_FILLERS] if most_slips else []
        places, key = part.quantity.kind.places or 0, part.value
        by_size: dict[int, Exact] = {}
        for value in (key, *favoured, *others, *fillers):
            if value > 0 and is_round(value) == is_round(key):
                by_size.setdefault(in_units(value, places), value)
        own, *sizes = by_size
        lessons, named = ({in_units(x, places) for x in xs} for xs in (favoured, others + favoured))
        rows = []
        for below, above in product(
            combinations(sorted(size for size in sizes if size < own), aim.place),
            combinations(sorted(size for size in sizes if size > own), _GAPS - aim.place),
        ):
            row = [*below, own, *above]
            gaps = [high - low for low, high in pairwise(row)]
            if gaps[narrowest] == min(gaps) > APART and gaps[widest] == max(gaps):
                rows.append((len({*below, *above} - named), -len(lessons.intersection(row)), row))
        if not rows:
            return None
        slips, _, row = min(aim.shuffled(rows), key=lambda each: each[:2])
        if slips > most_slips:
            return None
        return Frame([by_size[size] for size in row]).options(part, aim)
