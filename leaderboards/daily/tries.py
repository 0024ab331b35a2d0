"""A player's own try at a daily deal, and its result as text to share."""

from dataclasses import replace

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.registry import BOARDS
from games.models import Deal
from games.play import deals, queries
from leaderboards.daily.teams import Team, team_of


def own_try(deal: Deal | None, player: int | None) -> Team | None:
    """One who signs in as a guest who has played may have two. The account's own comes first."""
    if not (deal and player):
        return None
    own = deal.matches.filter(pk__in=deals.seats_in(deal.pk).filter(player=player).values("match"))
    match = queries.with_seats(own).defer("state").order_by("private", "created_at").first()
    return team_of(deal, match) if match else None


def with_rank(own: Team, everyone: list[Team]) -> Team:
    """For a guest's try, the rank that it would have."""
    return replace(own, rank=1 + sum(each.counted and each.score > own.score for each in everyone))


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
