"""The dissimilarity between clusters under each linkage, and the merges that follow from it."""

from functools import partial

from srmquiz.authoring.topic import Form, Topic, sized
from srmquiz.hierarchical.asking import between, cut_range, merging, next_merge
from srmquiz.hierarchical.asking.own_data import at_merge, two_clusters
from srmquiz.quiz.model import Difficulty


def points_to_merge(difficulty: Difficulty, dim: int) -> tuple[int, int]:
    return {"easy": 5, "medium": 6, "hard": 7}[difficulty] - (dim - 1), 0


_TWO_CLUSTERS = sized((6, 0), (7, 0), (7, 0))
_MATRIX = sized((5, 0), (6, 0), (7, 0))
_SHORT: tuple[Difficulty, ...] = ("easy", "medium")
_HEIGHT = Form(
    "height",
    partial(merging.sample_height, False),
    merging.ask_height,
    points_to_merge,
    adopt=partial(at_merge, "points"),
)
_MATRIX_HEIGHT = Form(
    "matrix-height",
    partial(merging.sample_height, True),
    merging.ask_height,
    _MATRIX,
    adopt=partial(at_merge, "dissimilarities"),
)
_NEXT_MERGE = Form(
    "next-merge",
    next_merge.sample_next,
    next_merge.ask_next,
    _TWO_CLUSTERS,
    None,
    _SHORT,
    partial(at_merge, ""),
)
_CUT_RANGE = Form(
    "cut-range",
    cut_range.sample,
    cut_range.ask,
    _MATRIX,
    adopt=partial(at_merge, "dissimilarities"),
)
TOPIC = Topic(
    "linkage",
    "The dissimilarity between two clusters, the next merge, or a merge's height",
    forms=[
        Form(
            "between",
            between.sample_one,
            between.ask,
            _TWO_CLUSTERS,
            2,
            _SHORT,
            partial(two_clusters, False),
        ),
        Form(
            "difference",
            between.sample_difference,
            between.ask,
            _TWO_CLUSTERS,
            2,
            _SHORT,
            partial(two_clusters, True),
        ),
        _HEIGHT,
        # A matrix's entries are free, so its options hide the key best.
        *[_MATRIX_HEIGHT, _CUT_RANGE] * 5,
        *[_NEXT_MERGE] * 2,
    ],
    quantities=[between.BETWEEN, merging.HEIGHT, cut_range.CUT_RANGE, next_merge.NEXT_MERGE],
    outcomes=("complete", "single", "average"),
    lessons=("another-linkage", "averaged-averages"),
    group="hierarchical clustering",
    position=30,
)
