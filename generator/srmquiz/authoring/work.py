"""How long a question may take by hand. The real exam allows six minutes for each."""

from srmquiz.quiz.model import Difficulty

BANDS: dict[Difficulty, range] = {
    "easy": range(90, 331),
    "medium": range(240, 481),
    "hard": range(360, 661),
}
"""In seconds."""
READING = 60
"""For the stem, and for finding one's answer among the options."""
