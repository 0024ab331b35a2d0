from collections.abc import Callable
from typing import NamedTuple

from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.urls import get_resolver


class Route(NamedTuple):
    name: str
    """With its namespaces. One that has no name goes by its pattern."""
    pattern: str
    view: Callable


def every_route():
    for view, pattern, spaces, name in extract_views_from_urlpatterns(get_resolver().url_patterns):
        yield Route(":".join([*(spaces or []), name or pattern]), pattern, view)
