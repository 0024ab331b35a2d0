from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Categories:
    """The parts of a game's result that a profile averages, and sets beside the site's."""

    caption: StrOrPromise
    names: Mapping[str, StrOrPromise]
    read: Callable[[Any], Mapping[str, float]]
    """From a seat's breakdown to a figure for each of the names."""
    titles: Mapping[str, StrOrPromise] = field(default_factory=dict)
    """Where all share one place: each `title` that a breakdown may hold, best first."""
