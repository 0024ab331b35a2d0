"""`{% relation_buttons player %}`: what the reader can do about another player."""

from typing import Any

from django import template

from accounts.models import Player
from accounts.social import friends, presence

register = template.Library()


@register.inclusion_tag("accounts/social/_buttons.html", takes_context=True)
def relation_buttons(context: template.Context, other: Player) -> dict[str, Any]:
    request = context["request"]
    reader = request.user
    if not isinstance(reader, Player) or reader.is_guest or reader == other or other.deleted_at:
        return {}
    return {
        "other": other,
        "back": request.get_full_path(),
        "friendship": friends.between(reader, other),
        "avoidance": reader.avoidances.filter(other=other).first(),
        "online": presence.online(reader).contains(other),
    }
