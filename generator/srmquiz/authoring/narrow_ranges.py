"""Ranges for a number whose mistakes lie close to it."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor
from random import Random

from srmquiz.authoring.ranges import Ranges, ends_from
from srmquiz.authoring.topic import Aim, ChoiceDraft, PartDraft
from srmquiz.exact.surd import Exact

_WIDTHS = tuple(
    Fraction(10) ** power * Fraction(step)
    for power in range(-1, 3)
    for step in ("1", "1.5", "2", "2.5", "3", "4", "5", "6", "8")
)


@dataclass(frozen=True)
class NarrowRanges:
    """Few keys would fall in narrow ranges laid out beforehand, so the width is fitted to each.

    That says little of which holds it only where keys spread far beyond five of them.
    """

    widths_up: range
    """How many widths from zero the first range starts. It is drawn without regard to the key."""

    def options(self, part: PartDraft[Exact], aim: Aim[Exact]) -> list[ChoiceDraft[Exact]] | None:
        first = Random(aim.seed).choice(self.widths_up)
        for width in _WIDTHS:
            if floor(part.value / width) == first + aim.place:
                options = Ranges(ends=ends_from(first * width, width)).options(part, aim)
                if options and _shows_a_lesson(part, aim, options):
                    return options
        return None


def _shows_a_lesson(
    part: PartDraft[Exact], aim: Aim[Exact], options: list[ChoiceDraft[Exact]]
) -> bool:
    """Or cannot, as when the key is to come last and the lesson's mistake gives more."""
    has_room = any(
        aim.place > 0 if wrong.value < part.value else aim.place < len(options) - 1
        for wrong in part.wrongs
        if wrong.mistake in aim.favoured
    )
    offered = (wrong.mistake for option in options for wrong in option.wrongs)
    return not has_room or any(mistake in aim.favoured for mistake in offered)
