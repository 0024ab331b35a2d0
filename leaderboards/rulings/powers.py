"""Who may rule on a match, whom they may seat, and what only staff may do."""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from games.clocks.pace import DAY
from games.models import Match
from leaderboards.competitions.access import may_run, require_seated
from leaderboards.competitions.models import Competition
from leaderboards.rulings import verdict
from leaderboards.rulings.models import ON_THE_RESULT, Action, Ruling

# An organiser's limits for one seat of a rated match, since only staff may sway ratings. A loss
# that is put off for ever is a loss spared, so whatever fills a clock has a limit.
MOST_DAYS = 30
MOST_SUBSTITUTES = 3


def competition_of(match_id: str) -> Competition | None:
    return Competition.objects.filter(stages__fixtures__match=match_id).first()


def may_rule(competition: Competition | None, who: Player | AnonymousUser) -> bool:
    return may_run(competition, who) if competition else who.is_staff


def sits_at(matches: QuerySet[Match], who: Player) -> bool:
    """Whether they have or had a seat at any of these."""
    return matches.filter(Q(seats__player=who) | Q(former_seats__player=who)).exists()


def own_seats(match: Match, who: Player) -> frozenset[int]:
    """The numbers of those that they have or had."""
    held = (match.seats.filter(player=who), match.former_seats.filter(player=who))
    return frozenset(n for seats in held for n in seats.values_list("number", flat=True))


def shares_deal(match: Match, who: Player) -> bool:
    """Whether a look into one of its seats would show them a deal that they play too."""
    return match.sealed and sits_at(Match.objects.filter(deal=match.deal_id), who)


def require_not_own_table(ruling: Ruling, match: Match) -> None:
    """Staff are bound too. Giving time to a rival is the one ruling that cannot help its maker."""
    by = ruling.by
    own = own_seats(match, by)
    if ruling.action == Action.ADD_TIME:
        if ruling.seat in own:
            raise own_table(_("You cannot give time to your own seat."))
    elif own:
        raise own_table(_("You cannot rule on a match in which you have or had a seat."))
    elif ruling.action == Action.SUBSTITUTE and shares_deal(match, by):
        raise own_table(_("You cannot seat a substitute in a deal that you play too."))


def own_table(cause: str) -> RequestError:
    return RequestError(403, "own_table", f"{cause} {_('Ask another organiser, or staff.')}")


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
            raise RequestError(403, "ruled_by_staff", words)


def willing_substitute(competition: Competition | None, name: str) -> Player:
    if competition is None:
        raise invalid(_("Only a match of a league or an event can have a substitute."))
    require_seated(competition)  # Or they could take a seat in a deal that they are yet to play.
    if not (player := Player.named(name).filter(is_active=True).first()):
        raise invalid(_("player: Nobody is called “%s”.") % name[:40])
    if competition.all_organisers.filter(pk=player.pk).exists():
        words = _("%s is an organiser, and so may not look into another’s seat.")
        raise RequestError(409, "is_organiser", words % player)
    if not competition.entries.joined().filter(player=player).exists():
        words = _("%(player)s must join %(name)s first, since nobody is seated unasked.")
        raise RequestError(409, "not_entered", words % {"player": player, "name": competition})
    return player


def require_time_to_give(ruling: Ruling, earlier: Sequence[Ruling]) -> None:
    if sum(each.seconds or 0 for each in _alike(ruling, earlier)) > MOST_DAYS * DAY:
        raise _too_much_time()


def require_time_for_all(seats: Sequence[tuple[str, int]], by: Player, seconds: int) -> None:
    """Refuses beforehand what `require_time_to_give` would refuse for any of these seats."""
    given = Ruling.objects.filter(
        match__in={match for match, _seat in seats},
        match__rated=True,
        action=Action.ADD_TIME,
        by_staff=False,
    )
    totals = given.order_by().values_list("match", "seat").annotate(total=Sum("seconds"))
    full = {row[:2] for row in totals.filter(total__gt=MOST_DAYS * DAY - seconds)}
    if not by.is_staff and not full.isdisjoint(seats):
        raise _too_much_time()


def _too_much_time() -> RequestError:
    words = _("In a rated match, only staff can add more than %d days to one clock.")
    return _staff_only(words % MOST_DAYS)


def require_seat_to_give(ruling: Ruling, earlier: Sequence[Ruling]) -> None:
    if len(_alike(ruling, earlier)) > MOST_SUBSTITUTES:
        words = _("In a rated match, only staff can give one seat more than %d substitutes.")
        raise _staff_only(words % MOST_SUBSTITUTES)


def _alike(ruling: Ruling, earlier: Sequence[Ruling]) -> list[Ruling]:
    """The like rulings on its seat. Undone ones count too, as their time may have been used."""
    kind = ruling.action, ruling.seat, False
    return [each for each in (*earlier, ruling) if (each.action, each.seat, each.by_staff) == kind]


def _staff_only(words: str) -> RequestError:
    return RequestError(403, "staff_only", words)
