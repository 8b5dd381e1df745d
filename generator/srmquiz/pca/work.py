"""The seconds that each step takes a practised student with a calculator."""

OPERATION = 10
"""A difference, product, quotient or root, with finding its figures and writing it down."""
TERM = 6
"""Each term of a sum."""
READING_OFF = 12
"""The height of one point of a plot."""
STEP = 20
"""Any other line of arithmetic or thought."""


def products(count: int) -> int:
    """A sum of so many products or squares."""
    return count * (OPERATION + TERM)
