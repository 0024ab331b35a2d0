"""A player's request for a substitute, without which a seat in play is not handed on."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.notifications import inbox
from games.play import queries, writer
from games.play.store.transaction import writing
from leaderboards.rulings import powers

REQUESTS = Limit("substitute_requests", 20, 3600)


def request(match_id: str, player: Player, wanted: bool) -> None:
    """Makes the request and tells the organisers, or takes it back."""
    queries.visible(match_id, player.pk)
    if not (competition := powers.competition_of(match_id)):
        raise invalid(_("Only a match of a league or an event can have a substitute."))
    if wanted:
        REQUESTS.spend(player.pk)
    with writing():
        if writer.ask_for_substitute(match_id, player, wanted) and wanted:
            others = competition.all_organisers.exclude(pk=player.pk)
            organisers = others.values_list("pk", flat=True)
            url = reverse("console-table", args=[competition.kind, competition.slug, match_id])
            inbox.notify(
                organisers, "substitute_wanted", url, player=player.pk, competition=competition.pk
            )
