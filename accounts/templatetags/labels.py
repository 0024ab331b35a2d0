"""A bot account's name is never shown without its label. Every template has these filters."""

from typing import Any

from django import template
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.translation import gettext as _

from accounts.lib import formats

register = template.Library()
register.filter(formats.dated, expects_localtime=True)


@register.filter
def labelled(who: Any) -> str:
    """The name of a player, or of a thing with a `player`, such as a seat or an entry."""
    if getattr(getattr(who, "player", who), "is_bot", False):
        return format_html('{} <span class="badge">{}</span>', who, _("bot"))
    return conditional_escape(who)


@register.filter
def all_labelled(several: Any) -> str:
    return format_html_join(", ", "{}", ([labelled(who)] for who in several))
