"""Candidates of size on a printed page, in ems, and from them what stands beside a picture."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase

from srmquiz.render.markdown import Element, text_of

PAGE_EMS, _POINTS_IN_AN_EM, _GUTTER_EMS = 49, 10, 1
_WIDE, _NARROW = frozenset(ascii_uppercase + "mw%=≈≤>+−√"), frozenset(" ,.:fijlrt")
_LINE, _GAP, _ROW = 1.3, 0.35, 1.6


@dataclass(frozen=True)
class Beside:
    blocks: list[Element]
    picture: Element


@lru_cache(maxsize=4096)
def ems_of(text: str) -> float:
    return sum(0.85 if sign in _WIDE else 0.34 if sign in _NARROW else 0.52 for sign in text)


def _width(node: Element) -> float:
    ems = ems_of(text_of(node).strip())
    return ems * 1.2 if [child.kind for child in node.children] == ["Strong"] else ems


def column_widths(table: Element) -> list[float]:
    columns = zip(*(row.children for row in table.children), strict=True)
    return [max(map(_width, column)) + 1.5 for column in columns]


def _height(block: Element, room: float) -> float:
    if block.kind == "Table":
        return _ROW * len(block.children) + 1
    return _LINE * math.ceil(_width(block) / room) + _GAP


def _size(block: Element, pictures: Mapping[str, str]) -> tuple[float, float] | None:
    """Of a paragraph that is one picture, if that leaves half of the page's width free."""
    match block:
        case Element("Paragraph", [Element("Image", address=address)]) if address in pictures:
            if found := re.search(r'width="([\d.]+)pt" height="([\d.]+)pt"', pictures[address]):
                width, height = (float(points) / _POINTS_IN_AN_EM for points in found.groups())
                return (width, height) if width <= PAGE_EMS / 2 else None
    return None


def _fits(block: Element | Beside, room: float) -> bool:
    if isinstance(block, Beside) or block.kind not in ("Table", "List", "Paragraph"):
        return False
    if block.kind == "Table":
        return sum(column_widths(block)) <= room
    return all(child.kind != "Image" for child in block.children)


def arranged(blocks: Sequence[Element], pictures: Mapping[str, str]) -> list[Element | Beside]:
    """A small picture moves up to the last heading or wide table, and text runs down its left."""
    placed: list[Element | Beside] = []
    waiting = list(blocks)
    while waiting:
        block = waiting.pop(0)
        if (size := _size(block, pictures)) is None:
            placed.append(block)
            continue
        room, height = PAGE_EMS - _GUTTER_EMS - size[0], size[1]
        while placed and isinstance(above := placed[-1], Element) and _fits(above, room):
            waiting.insert(0, above)
            placed.pop()
        placed.append(Beside(_take(waiting, room, height), block))
    return placed


def _take(waiting: list[Element], room: float, height: float) -> list[Element]:
    """Removes enough from the front to fill the height. A list's last items may be left."""
    taken = []
    while height > 0 and waiting and _fits(waiting[0], room):
        block = waiting.pop(0)
        if block.kind == "List" and block.first_number is None:
            items, left = [], list(block.children)
            while left and height > 0:
                items.append(left.pop(0))
                height -= _height(items[-1], room)
            taken.append(Element("List", items))
            if left:
                waiting.insert(0, Element("List", left))
        else:
            taken.append(block)
            height -= _height(block, room)
    leads_in = waiting and waiting[0].kind in ("List", "Table")
    if leads_in and len(taken) > 1 and taken[-1].kind == "Paragraph":
        waiting.insert(0, taken.pop())
    return taken
