"""The home page belongs to `games`, which cannot import this app."""

from typing import Any

from django import template

from accounts.models import Player
from leaderboards.agenda import positions
from leaderboards.competitions import chat

SHOWN = 30

register = template.Library()


@register.inclusion_tag("leaderboards/agenda/_competitions.html")
def own_competitions(player: Player) -> dict[str, Any]:
    own = positions.of(list(positions.entries_of(player).prefetch_related("absences")[:SHOWN]))
    unread = chat.unread_counts(player.pk, [each.competition.pk for each in own])
    return {"own": [(each, unread[each.competition.pk]) for each in own]}
