"""Who may rule on a match, and whom they may seat."""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.refusal import Refusal, invalid
from leaderboards.competitions.access import may_run
from leaderboards.competitions.models import Competition, Entry
from leaderboards.rulings import verdict
from leaderboards.rulings.models import ON_THE_RESULT, Action, Ruling


def competition_of(match_id: str) -> Competition | None:
    return Competition.objects.filter(stages__fixtures__match=match_id).first()


def may_rule(competition: Competition | None, who: Player | AnonymousUser) -> bool:
    return may_run(competition, who) if competition else who.is_staff


def require_not_overriding(ruling: Ruling, earlier: Sequence[Ruling]) -> None:
    """Once staff have spoken on the result, or on who has a seat, only they can speak again."""
    if ruling.by_staff:
        return
    subject = ruling.undoes or ruling
    for settled in verdict.settled_by_staff(earlier):
        same_result = subject.action in ON_THE_RESULT and settled.action in ON_THE_RESULT
        same_seat = subject.action == settled.action == Action.SUBSTITUTE
        if settled == subject or same_result or (same_seat and subject.seat == settled.seat):
            words = _("Staff have ruled on this, and an organiser cannot override them.")
            raise Refusal(403, "ruled_by_staff", words)


def willing_substitute(competition: Competition | None, name: str) -> Player:
    if competition is None:
        raise invalid(_("Only a match of a league or an event can have a substitute."))
    if not (player := Player.named(name).filter(is_active=True).first()):
        raise invalid(_("player: Nobody is called “%s”.") % name[:40])
    if competition.organisers.filter(pk=player.pk).exists():
        words = _("%s is an organiser, and so may not look into another’s seat.")
        raise Refusal(409, "is_organiser", words % player)
    joined = (Entry.State.ENTERED, Entry.State.WAITING)
    if not competition.entries.filter(player=player, state__in=joined).exists():
        words = _("%(player)s must join %(name)s first, since nobody is seated unasked.")
        raise Refusal(409, "not_entered", words % {"player": player, "name": competition})
    return player
