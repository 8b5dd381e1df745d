"""What a run starts from."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias, get_args

from srmquiz import limits
from srmquiz.errors import UserError, unknown
from srmquiz.exact.points import Labels, Points, check_points
from srmquiz.kmeans.geometry import Grid, on_grid
from srmquiz.kmeans.stopping import Rules

Ties: TypeAlias = Literal["lowest", "stay"]
Empty: TypeAlias = Literal["keep", "farthest"]


@dataclass(frozen=True)
class Problem:
    """Points, a start (centers or labels, never both), stopping rules and policies."""

    points: Points
    centers: Points | None = None
    labels: Labels | None = None
    rules: Rules = field(default_factory=Rules)
    ties: Ties = "lowest"
    empty: Empty = "keep"

    def __post_init__(self) -> None:
        check_points(self.points)
        if self.ties not in get_args(Ties):
            raise unknown("tie policy", self.ties, get_args(Ties))
        if self.empty not in get_args(Empty):
            raise unknown("empty-cluster policy", self.empty, get_args(Empty))
        if self.centers is not None and self.labels is None:
            self._check_centers(self.centers)
        elif self.labels is not None and self.centers is None:
            self._check_labels(self.labels)
        else:
            raise UserError("Give one start: either initial centers or initial labels.")

    def under(self, rules: Rules) -> "Problem":
        """With other rules. The points have been checked already."""
        changed = copy(self)
        object.__setattr__(changed, "rules", rules)
        return changed

    @cached_property
    def grid(self) -> tuple[Grid, int]:
        return on_grid(self.points)

    @cached_property
    def known_means(self) -> dict[Labels, Points]:
        """By clustering. A run and the mistaken runs beside it keep meeting the same few."""
        return {}

    @cached_property
    def dim(self) -> int:
        return len(self.points[0])

    @cached_property
    def k(self) -> int:
        return max(self.labels) if self.labels else len(self.centers or ())

    def _check_centers(self, centers: Points) -> None:
        check_points(centers, "center")
        limits.at_most(len(centers), limits.CLUSTERS, "centers")
        if len(centers[0]) != self.dim:
            raise UserError(
                f"Mixed dimensions: the points are {self.dim}-D but the centers are "
                f"{len(centers[0])}-D. Put each point in brackets, as in (1,4) (5,1)."
            )

    def _check_labels(self, labels: Labels) -> None:
        if len(labels) != len(self.points):
            raise UserError(
                f"There are {len(self.points)} points but {len(labels)} labels. "
                "Give one label for each point."
            )
        if min(labels) < 1:
            raise UserError(f"Labels count from 1, so {min(labels)} is not a cluster.")
        limits.at_most(max(labels), limits.CLUSTERS, "clusters")
        if unused := set(range(1, max(labels))) - set(labels):
            raise UserError(
                f"No point has label {min(unused)}, so that cluster has no starting center. "
                "Number the clusters 1, 2, ... without gaps."
            )
