"""How much room a figure's text takes, and where it can stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase, digits
from typing import TypeAlias

Box: TypeAlias = tuple[float, float, float, float]
"""Left, top, right and bottom."""
Place: TypeAlias = tuple[float, float]

_EMS = (
    dict.fromkeys(set(ascii_lowercase + digits + "-'()") - set("mw"), 0.66)
    | dict.fromkeys(" .,", 0.35)
    | dict.fromkeys("+−", 0.85)
)
_WIDEST_EMS, _LINE_EMS, _BASELINE_EMS = 1.15, 1.2, 0.35
_SIDES = ((1, -1), (-1, 1), (1, 0), (-1, 0), (0, -1), (0, 1), (-1, -1), (1, 1))


def widest(texts: Iterable[str], font: float) -> float:
    """An upper bound, since a browser may set them in any serif font."""
    return font * max(
        (sum(_EMS.get(sign, _WIDEST_EMS) for sign in text) for text in texts), default=0
    )


def shortened(name: str, font: float, room: float) -> str:
    """On one line. Long names often differ only at one end, so the middle goes."""
    name = "".join(sign if sign.isprintable() else " " for sign in name)
    kept, shown = min(len(name), int(room)) // 2, name
    while widest([shown], font) > room:
        kept -= 1
        shown = f"{name[:kept]}…{name[-kept:]}"
    return shown


def around(places: Iterable[Place], reach: float) -> list[Box]:
    return [(x - reach, y - reach, x + reach, y + reach) for x, y in places]


@dataclass
class Lettering:
    """Sets labels beside marks, inside `bounds` and never over one another."""

    bounds: Box
    written: list[Box] = field(default_factory=list)

    def place(
        self, mark: Place, width: float, font: float, gaps: Sequence[float], avoided: Sequence[Box]
    ) -> Place | None:
        """The middle of the label's baseline, at the first of `gaps` where there is room."""
        across, up = width / 2, font * _LINE_EMS / 2
        first_x, first_y, last_x, last_y = self.bounds
        taken = [*self.written, *avoided]
        for gap in gaps:
            for right, down in _SIDES:
                x = mark[0] + right * (gap + across)
                y = mark[1] + down * (up if right else gap + up)
                left, top, end, bottom = x - across, y - up, x + across, y + up
                if left < first_x or top < first_y or end > last_x or bottom > last_y:
                    continue
                if not any(a < end and left < c and b < bottom and top < d for a, b, c, d in taken):
                    self.written.append((left, top, end, bottom))
                    return round(x, 1), round(y + font * _BASELINE_EMS, 1)
        return None

    def numbers(self, centers: Sequence[Place], marks: Sequence[Box]) -> list[tuple[Place, int]]:
        """Each center's number. It matters more than the points that it may have to cover."""
        crosses, found = around(centers, 4), []
        for number, center in enumerate(centers, 1):
            width = widest([str(number)], 8.6)
            place = self.place(center, width, 8, [5.5], [*crosses, *marks]) or self.place(
                center, width, 8, [5.5, 9, 13, 19], crosses
            )
            if place:
                found.append((place, number))
        return found
