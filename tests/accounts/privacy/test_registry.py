"""Whatever points at a player must say what the download shows of it, and what deleting does."""

import pytest

from accounts.models import Player
from accounts.privacy import registry

HOLDINGS = list(registry.every())


def test_every_relation_to_a_player_is_accounted_for():
    relations = {
        (relation.related_model._meta.label, relation.field.name)
        for relation in Player._meta.get_fields(include_hidden=True)
        if relation.auto_created and not relation.concrete and not relation.many_to_many
    }
    assert relations == {(each.model._meta.label, each.field) for each in HOLDINGS}


@pytest.mark.parametrize("holding", HOLDINGS, ids=lambda h: f"{h.model.__name__}.{h.field}")
def test_each_is_shown_or_says_why_not(ada, holding):
    assert bool(holding.section and holding.shows) != bool(holding.withheld)
    if holding.section:
        holding.describe(holding.rows(ada.player))  # Raises for a lookup that does not exist.
