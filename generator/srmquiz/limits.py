"""Sizes past which input is refused at once. docs/limits.md lists them for users."""

from srmquiz.errors import UserError

POINTS = 2_000
CLUSTERS = 20
DIMENSIONS = 20
ITERATIONS = 300
COORDINATE_DIGITS = 60
LANDSCAPE_POINTS = 20
PARTITIONS = 1_000_000
STARTS = 15_000
RESTARTS = 100
ODDS_BITS = 1_300_000

QUESTIONS = 200
MARKS = 1_000
SEED_DIGITS = 40
VERSIONS = 5_000
QUESTIONS_IN_ALL = 100_000
TITLE_CHARACTERS = 200
INSTRUCTION_CHARACTERS = 3_000

KEY_BYTES = 1_500_000_000
INPUT_BYTES = 20_000_000
TABLE_ROWS = 50_000
TABLE_CELLS = 5_000_000
UNPACKED_BYTES = 200_000_000

ANSWER_CHARACTERS = 300
NESTING = 12
EXPONENT = 30
VALUE_DIGITS = 400
ROOT_TERMS = 24
FORMULA_DEGREE = 60
SEPARATORS = 48


def at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise UserError(f"Too many {what}: {count:,}. The limit is {limit:,}.")
