"""What is stored about a player: how it reads in their download, and whether it outlives them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from accounts import signals
from accounts.models import Player

Rows = QuerySet[Any]


@dataclass(frozen=True)
class PersonalData:
    """One relation to Player. A test fails for a relation that has none."""

    model: type[Model]
    field: str
    section: str = ""
    """Its name in the download. With none, `withheld` says why."""
    shows: Sequence[str] | Callable[[Rows], Sequence[object]] = ()
    """Lookups such as `friend__username`, which is shown as `friend`, or a function of the rows."""
    withheld: str = ""
    kept: str = ""
    """Why the rows stay when the account is deleted. With no reason, they go."""

    def rows(self, player: Player) -> Rows:
        return self.model._default_manager.filter(**{self.field: player})

    def describe(self, rows: Rows) -> Sequence[object]:
        if callable(self.shows):
            return self.shows(rows)
        keys = [lookup.removesuffix("__username").replace("__", "_") for lookup in self.shows]
        return [dict(zip(keys, row, strict=True)) for row in rows.values_list(*self.shows)]


def every() -> Iterator[PersonalData]:
    responses: list[tuple[Any, Any]] = signals.personal_data_wanted.send(Player)
    for _receiver, declared in responses:
        yield from declared
