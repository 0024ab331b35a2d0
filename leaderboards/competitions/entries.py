"""Who takes part. Joining counts from the next stage, and nobody is seated unasked."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from accounts.notifications import inbox
from games.models import Match, Status
from games.models.match import RESIGNABLE
from games.play import writer
from leaderboards.competitions.access import locked, require_not_over, require_seated
from leaderboards.competitions.models import Competition, Entry
from leaderboards.in_person import names

MOST_ENTRANTS = 10_000
LONGEST_TEAM_NAME = 40

State = Entry.State

left = Signal()
"""With the locked `competition`, once someone has left it and their place has been offered."""


class Invitation(NamedTuple):
    player: Player
    team: str = ""
    tier: int | None = None


def join(competition: Competition, player: Player, team: str = "") -> Entry:
    """Enters a player, invited or not. Joining again accepts the clock, and may change the team."""
    with locked(competition) as competition:
        require_not_over(competition)
        entry = _entry(competition, player)
        if entry.barred:
            raise RequestError(
                403, "barred", _("The organisers removed you, and can invite you back.")
            )
        entry.team = read_team(competition, entry, team or entry.team, required=True)
        if entry.team and not competition.entries.filter(team=entry.team).exists():
            require_voice(player)  # A new team's name is their own words.
        if entry.state not in (State.ENTERED, State.WAITING):
            entry.state = State.ENTERED if free_places(competition) else State.WAITING
            # A latecomer is evidently here.
            entry.joined_at, entry.checked_in = timezone.now(), competition.stages.exists()
        entry.accepted_bank = entry.accepted_increment = None
        entry.save()
        inbox.settle(player.pk, _action_url(competition, "join"))
        return entry


def leave(competition: Competition, player: Player, barred: bool = False) -> None:
    """Resigns their running matches, or declines an invitation. `barred` means by an organiser."""
    with locked(competition) as competition:
        require_not_over(competition)
        own = competition.entries.filter(player=player)
        own.update(state=State.WITHDRAWN, checked_in=False, **({"barred": True} if barred else {}))
        inbox.settle(player.pk, _action_url(competition, "join"))
        for match_id in list(running_matches(competition, player).values_list("id", flat=True)):
            with suppress(RequestError):  # It has ended meanwhile.
                writer.resign(match_id, player, withdrawn=barred, leaving=True)
        fill_places(competition)
        left.send(Entry, competition=competition)


def running_matches(competition: Competition, player: Player) -> QuerySet[Match]:
    """The matches that leaving would resign, a substitute's too."""
    seats = player.seats.filter(RESIGNABLE)
    playing = Match.objects.filter(fixture__stage__competition=competition, status=Status.PLAYING)
    return playing.filter(pk__in=seats.values("match")).order_by("id")


def check_in(competition: Competition, player: Player) -> None:
    with locked(competition) as competition:
        require_not_over(competition)
        if not competition.entries.filter(player=player, state=State.ENTERED).update(
            checked_in=True
        ):
            raise RequestError(409, "not_entered", _("Only an entrant can check in."))


def invite(competition: Competition, invitations: Sequence[Invitation]) -> list[Entry]:
    """Invites all or none. Someone who is in or invited already is not asked again."""
    with locked(competition) as competition:
        require_not_over(competition)
        entries, asked = [], []
        for player, team, tier in invitations:
            entry = _entry(competition, player)
            entry.tier = tier or entry.tier
            if entry.state not in (State.ENTERED, State.WAITING):
                entry.team = read_team(competition, entry, team or entry.team, required=False)
            if entry.state == State.WITHDRAWN:
                entry.state, entry.barred = State.INVITED, False
                asked.append(player.pk)
            entry.save()
            entries.append(entry)
        buttons = _action_url(competition, "join"), _action_url(competition, "leave")
        url = competition.get_absolute_url()
        inbox.notify(asked, "invitation", url, *buttons, competition=competition.pk)
        return entries


def fill_places(competition: Competition) -> None:
    """Admits from the waiting list, in the order of joining. The competition must be locked."""
    waiting = competition.entries.filter(state=State.WAITING)[: free_places(competition)]
    admitted = Entry.objects.filter(pk__in=list(waiting.values_list("pk", flat=True)))
    admitted.update(state=State.ENTERED)
    url = competition.get_absolute_url()
    inbox.notify(admitted.player_ids(), "admitted", url, competition=competition.pk)


def close_invitations(competition: Competition) -> None:
    """Takes the buttons off its invitations, which can only fail once it is over."""
    for player in competition.entries.filter(state=State.INVITED).player_ids():
        inbox.settle(player, _action_url(competition, "join"))


def concerned(competition: Competition) -> set[int]:
    """The players who have joined it, and those who run it."""
    organisers = competition.all_organisers.values_list("pk", flat=True)
    return {*competition.entries.joined().player_ids(), *organisers}


def ready(competition: Competition) -> list[Entry]:
    """The entries that may be paired now, in the order of joining."""
    return list(ready_now(competition).select_related("player"))


def ready_now(competition: Competition) -> QuerySet[Entry]:
    entries = competition.entries.filter(state=State.ENTERED).exclude(player__is_active=False)
    return entries.filter(checked_in=True) if competition.check_in else entries


def full_teams(entries: Sequence[Entry], seats: int) -> dict[str, list[Entry]]:
    """A team plays once it fills a table."""
    teams: dict[str, list[Entry]] = {}
    for entry in entries:
        teams.setdefault(entry.team, []).append(entry)
    return {name: members for name, members in teams.items() if len(members) == seats}


def _entry(competition: Competition, player: Player) -> Entry:
    if entry := competition.entries.filter(player=player).first():
        return entry
    require_room(competition)
    if competition.in_person:
        names.make_way(competition, player.username)
    now = timezone.now()
    return Entry(competition=competition, player=player, state=State.WITHDRAWN, joined_at=now)


def require_room(competition: Competition, more: int = 1) -> None:
    if competition.entries.count() + more > MOST_ENTRANTS:
        raise RequestError(409, "competition_full", _("At most %d can enter.") % MOST_ENTRANTS)


def free_places(competition: Competition) -> int:
    entered = competition.entries.filter(state=State.ENTERED).count()
    return max(0, (competition.cap or MOST_ENTRANTS) - entered)


def read_team(competition: Competition, entry: Entry, name: str, required: bool) -> str:
    """The team's name as its first member wrote it."""
    name = one_line(name)
    if not competition.in_teams or not (name or required):
        return ""
    if not 1 <= len(name) <= LONGEST_TEAM_NAME:
        words = _("This game is played in teams. Name a team, in at most %d characters.")
        raise invalid(words % LONGEST_TEAM_NAME)
    if entry.team and name.casefold() != entry.team.casefold():
        require_seated(competition, "being_played")  # They may have been paired in the old one.
    others = competition.entries.exclude(state=State.WITHDRAWN).exclude(pk=entry.pk)
    mates = [t for t in others.values_list("team", flat=True) if t.casefold() == name.casefold()]
    if len(mates) >= competition.seats:
        raise RequestError(409, "team_full", _("The team “%s” is full.") % name)
    return mates[0] if mates else name


def _action_url(competition: Competition, action: str) -> str:
    return reverse(f"competition-{action}", args=[competition.kind, competition.slug])
