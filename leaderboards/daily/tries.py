"""A player's own try at a daily deal, and its result as text to share."""

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.registry import BOARDS
from games.models import Deal, Match
from games.play import deals
from leaderboards.daily.teams import Team, Try, read


def own_try(deal: Deal | None, player: int | None) -> Try | None:
    """One who signs in as a guest who has played may have two. The account's own comes first."""
    if not (deal and player):
        return None
    own = deals.seats_in(deal.pk).filter(player=player).values_list("match", flat=True)
    first = own.order_by("match__private", "match__created_at")[:1]
    tries = read(deal, Match.objects.filter(pk__in=list(first)))
    return tries[0] if tries else None


def share_text(deal: Deal, own: Team, streak: int, link: str) -> str:
    """No part of the score, since that would tell what pays in this deal."""
    board = BOARDS[deal.game]
    facts = [_("Score %(score)d") % {"score": own.score}]
    if not board.game.cooperative:
        seat, size = own.seats[0], own.match.seat_count
        words = _("%(place)s at a table of %(size)d")
        facts.append(words % {"place": ordinal(seat.place or size), "size": size})
    if streak > 1:
        words = ngettext("🔥 %(days)d day in a row", "🔥 %(days)d days in a row", streak)
        facts.append(words % {"days": streak})
    heading = _("%(game)s, the deal of %(day)s") % {"game": board.title, "day": deal.day}
    return "\n".join([heading, " · ".join(facts), link])
