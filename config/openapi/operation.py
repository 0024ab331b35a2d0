"""What is said of one route."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.api.serializers import Strict


@dataclass(frozen=True)
class Operation:
    route: str
    """The method, and the path under `/api/v1/`."""
    name: str
    """Generated clients call it this, so it never changes."""
    summary: str
    answer: Any
    """A msgspec type, a list of such if it is any one of them, or a component's name."""
    words: str = ""
    status: int = 200
    query: type[Strict] | None = None
    body: Any = None
    """A serializer, a msgspec type or a component's name."""
    example: Mapping[str, Any] | None = None
    """Of the body."""
    conflicts: tuple[str, ...] = ()
    """The codes that it may give with 409."""
    fixed: Mapping[str, str] = field(default_factory=dict)
    """Parameters of the route that are spelt out in the document."""
    media: str = "application/json"
    other_media: tuple[str, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    """Of the answer, each with its meaning."""

    @property
    def method(self) -> str:
        return self.route.split()[0]

    @property
    def template(self) -> str:
        return f"/api/v1/{self.route.split()[1]}"

    @property
    def path(self) -> str:
        path = self.template
        for name, value in self.fixed.items():
            path = path.replace(f"{{{name}}}", value)
        return path
