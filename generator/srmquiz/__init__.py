"""Writes and marks exam questions on k-means, hierarchical clustering and PCA."""

from typing import TYPE_CHECKING

from srmquiz.errors import UserError

if TYPE_CHECKING:
    from srmquiz.api import generate, grade, hclust, landscape, solve

__all__ = ["UserError", "generate", "grade", "hclust", "landscape", "solve"]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__} - {"TYPE_CHECKING"})


def __getattr__(name: str) -> object:
    # Loaded on first use, so that the command line does not pay for them.
    if name in __all__:
        from srmquiz import api

        return getattr(api, name)
    raise AttributeError(f"module 'srmquiz' has no attribute {name!r}")
