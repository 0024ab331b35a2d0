"""Co-organisers, and what they do for entrants at the desk."""

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.notifications import inbox
from accounts.social import blocking
from leaderboards.competitions import batches, entries
from leaderboards.competitions.access import locked, require_not_over, require_seated
from leaderboards.competitions.models import Competition, Entry, Fixture
from leaderboards.events.progress import Progress
from leaderboards.rulings import powers

MOST_ORGANISERS = 20
APPOINTMENTS = Limit("appointments", MOST_ORGANISERS, 3600)


def appoint(competition: Competition, by: Player, player: Player) -> None:
    with locked(competition) as competition:
        if competition.all_organisers.contains(player):
            return
        if competition.organisers.count() >= MOST_ORGANISERS:
            words = _("There can be at most %d organisers.") % MOST_ORGANISERS
            raise RequestError(409, "too_many_organisers", words)
        if blocking.blocks(player.pk, by.pk):
            raise blocking.not_approachable(player)
        APPOINTMENTS.spend(by.pk)
        competition.organisers.add(player)
        console = reverse("console", args=[competition.kind, competition.slug])
        inbox.notify([player.pk], "appointed", console, player=by.pk, competition=competition.pk)


def dismiss(competition: Competition, by: Player, player: Player) -> None:
    if competition.club and competition.club.leaders.contains(player):
        words = _("%(player)s leads %(club)s, and so organises all of its competitions.")
        raise RequestError(409, "is_leader", words % {"player": player, "club": competition.club})
    if player.pk == protected_founder(competition, by):
        raise RequestError(409, "is_founder", _("The founder cannot be removed."))
    with locked(competition) as competition:
        competition.organisers.remove(player)


def protected_founder(competition: Competition, by: Player) -> int | None:
    """The id of its founder, if `by` may not remove them. Any organiser can bring it to a club."""
    may = competition.club_id and (by.is_staff or by.pk == competition.founder_id)
    return None if may else competition.founder_id


def find(competition: Competition, number: int) -> Entry:
    if entry := competition.entries.select_related("player").filter(pk=number).first():
        return entry
    raise RequestError(404, "not_found", _("%s has no such entrant.") % competition)


def mark_present(
    competition: Competition, by: Player, present: bool, entry: Entry | None = None
) -> None:
    """Checks an entrant in or out, or with no entry everyone in."""
    with locked(competition) as competition:
        require_not_over(competition)
        if entry and not present:
            _require_no_place_to_inherit(competition, by, entry)
        entered = competition.entries.filter(state=Entry.State.ENTERED)
        entered = entered.filter(pk=entry.pk) if entry else entered
        if not entered.exists():
            raise RequestError(409, "not_entered", _("Only an entrant can check in."))
        if entry:
            entered.exclude(checked_in=present).update(checked_in=present)
            return
        entries.check_all_in(competition)
    batches.run(competition)


def withdraw(competition: Competition, by: Player, entry: Entry) -> None:
    """They can come back only by invitation. An invitation or a request is simply dropped.

    Their running matches are forfeited at no cost in rating, so it is not for one's own table.
    """
    with locked(competition) as competition:
        require_not_over(competition)
        entry.refresh_from_db()
        if entry.state == Entry.State.WITHDRAWN:
            raise RequestError(409, "not_entered", _("%s is not entered.") % entry)
        _require_own_tables_seated(competition, by)
        player = entry.player
        if player and powers.sits_at(entries.running_matches(competition, player), by):
            if player == by:
                words = _("You have a match running. To resign it and leave, use the public page.")
                raise RequestError(403, "own_table", words)
            raise powers.own_table(_("You cannot withdraw %s while you play them.") % player)
        _require_no_place_to_inherit(competition, by, entry)
        joined = entry.state in entries.JOINED
        entries.withdraw(competition, entry, barred=joined)
        url = competition.get_absolute_url()
        if player and joined:
            inbox.notify([player.pk], "withdrawn", url, competition=competition.pk)
        elif player and entry.state == Entry.State.REQUESTED:
            inbox.notify([player.pk], "entry_declined", url, competition=competition.pk)


def _require_own_tables_seated(competition: Competition, by: Player) -> None:
    """Until then, an organiser who plays has rivals that no fixture shows."""
    if competition.entries.filter(player=by).exists():
        require_seated(competition)


def _require_no_place_to_inherit(competition: Competition, by: Player, entry: Entry) -> None:
    """In a knockout the next at a table goes on for one who is gone, which would undo a loss.

    So does the next below a cut.
    """
    if competition.knockout_after is None or entry.player == by:
        return
    _require_own_tables_seated(competition, by)
    progress = Progress(competition)
    if progress.at_cut and entry.pk in progress.knockout_seeds:
        out = set(progress.ready) - set(progress.knockout_seeds)
        next_in = next((row.who for row in progress.standings if row.who in out), None)
        if next_in and progress.entries[next_in].player == by:
            words = _("You cannot take %s out, since you would make the cut in their place.")
            raise powers.own_table(words % entry)
    if not progress.knockout_rounds:
        return
    own = Fixture.objects.filter(stage=competition.stages.last(), seats__entry__player=by)
    if own.filter(seats__entry=entry).exists():
        words = _("You cannot take %s out, since you shared a table in the latest round.")
        raise powers.own_table(words % entry)
