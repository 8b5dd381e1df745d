"""What a run must show for a question on how far its centers move."""

from srmquiz.authoring.topic import UnsuitableData
from srmquiz.kmeans.lloyd import Run


def require_movement(run: Run, t: int) -> None:
    if run[t].measured("max") == 0:
        raise UnsuitableData(
            f"No center moves in iteration {t}, so there is nothing to measure. "
            "Ask about an earlier `iteration`, or start elsewhere."
        )


def moves_unevenly(run: Run, t: int) -> bool:
    """Whether the maximum, the total and the smallest movement all differ."""
    return len({movement for movement in run[t].movements if movement != 0}) > 1
