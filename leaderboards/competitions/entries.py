"""Who takes part. Joining counts from the next stage, and nobody is seated unasked."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.lookups import among
from accounts.lib.parsing import one_line
from accounts.models import Notice, Player
from accounts.moderation.restrictions import require_voice
from accounts.notifications import inbox
from games.models import Match, Status
from games.models.match import RESIGNABLE
from games.play import writer
from leaderboards.competitions import batches
from leaderboards.competitions.access import locked, may_run, require_not_over, require_seated
from leaderboards.competitions.models import Admission, Competition, Entry, PendingWork
from leaderboards.competitions.notifying import notify_entrants
from leaderboards.in_person import names

MOST_ENTRANTS = 10_000
LONGEST_TEAM_NAME = 40

State = Entry.State
JOINED = (State.ENTERED, State.WAITING)

left = Signal()
"""With the locked `competition`, once someone has left it and their place has been offered."""


class Invitation(NamedTuple):
    player: Player
    team: str = ""
    tier: int | None = None


def join(competition: Competition, player: Player, team: str = "") -> Entry:
    """Enters a player, or asks the organisers to. Joining again accepts new terms, or a team."""
    with locked(competition) as competition:
        require_not_over(competition)
        (entry,) = _entries(competition, [player])
        if entry.barred:
            raise RequestError(
                403, "barred", _("The organisers removed you, and can invite you back.")
            )
        if words := obstacle(competition, player, entry):
            raise RequestError(403, "entry_closed", words)
        entry.team = read_team(competition, entry, team or entry.team, required=True)
        if entry.team and not competition.entries.filter(team=entry.team).exists():
            require_voice(player)  # A new team's name is their own words.
        if needs_approval(competition, player, entry):
            entry.state = State.REQUESTED
            _ask_organisers(competition)
        elif entry.state not in JOINED:
            _admit(competition, [entry])
        entry.accepted_bank, entry.accepted_increment = competition.bank, competition.increment
        entry.accepted_rated = competition.rated
        entry.save()
        inbox.settle(player.pk, _action_url(competition, "join"))
        return entry


def obstacle(competition: Competition, player: Player, entry: Entry | None) -> str:
    """Why the terms keep this player out, if they do."""
    if player.is_bot and not competition.bot_accounts:
        return _("Bot accounts cannot enter %s.") % competition
    if competition.entry == Admission.OPEN or _welcome(competition, player, entry):
        return ""
    if competition.entry == Admission.INVITATION:
        return _("%s is by invitation only.") % competition
    club = competition.club
    if competition.entry == Admission.MEMBERS and not (club and club.members.contains(player)):
        return _("%s is only for the members of its club.") % competition
    return ""


def needs_approval(competition: Competition, player: Player, entry: Entry | None) -> bool:
    return competition.entry == Admission.APPROVAL and not _welcome(competition, player, entry)


def approve(competition: Competition, entry: Entry) -> None:
    """Lets in someone who asked, or takes back someone who has no account to ask with."""
    with locked(competition) as competition:
        require_not_over(competition)
        entry.refresh_from_db()
        if entry.state in JOINED:
            return
        if entry.player and entry.state != State.REQUESTED:
            raise RequestError(409, "not_requested", _("%s has not asked to enter.") % entry)
        entry.team = read_team(competition, entry, entry.team, required=False)
        _admit(competition, [entry])
        entry.save()
        notify_entrants(competition, "approved", [entry.player_id] if entry.player_id else [])


def leave(competition: Competition, player: Player, barred: bool = False) -> None:
    """Resigns their running matches, or declines an invitation. `barred` means by an organiser."""
    with locked(competition) as competition:
        require_not_over(competition)
        if entry := competition.entries.filter(player=player).first():
            withdraw(competition, entry, barred)


def withdraw(competition: Competition, entry: Entry, barred: bool = False) -> None:
    """As `leave`, with or without an account. The competition must be locked."""
    own = competition.entries.filter(pk=entry.pk)
    own.update(state=State.WITHDRAWN, checked_in=False, **({"barred": True} if barred else {}))
    entry.absences.filter(number__gt=competition.stages.count()).delete()
    if player := entry.player:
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


def check_all_in(competition: Competition) -> None:
    """Begins to check in everyone who is entered now. The competition must be locked."""
    missing = competition.entries.filter(state=State.ENTERED, checked_in=False)
    batches.begin(competition, PendingWork.Kind.CHECK_IN, [*missing.values_list("pk", flat=True)])


@batches.handles(PendingWork.Kind.CHECK_IN, size=500)
def _check_in_some(_competition: Competition, entries: list[int]) -> None:
    Entry.objects.filter(pk__in=entries, state=State.ENTERED).update(checked_in=True)


def invite(competition: Competition, invitations: Sequence[Invitation]) -> None:
    """Invites all or none. Nobody is asked again, and whoever has asked to enter is let in.

    The notices follow in batches.
    """
    with locked(competition) as competition:
        require_not_over(competition)
        entries = _entries(competition, [each.player for each in invitations])
        teams = _teams(competition, but=[e for e in entries if e.state not in JOINED])
        asked = [entry.player_id or 0 for entry in entries if entry.state == State.WITHDRAWN]
        approved = [entry for entry in entries if entry.state == State.REQUESTED]
        for entry, (_player, team, tier) in zip(entries, invitations, strict=True):
            entry.tier, entry.revision = tier or entry.tier, entry.revision + 1
            if entry.state not in JOINED:
                entry.team = _join_team(competition, entry, team or entry.team, teams, False)
            if entry.state == State.WITHDRAWN:
                entry.state, entry.barred = State.INVITED, False
        _admit(competition, approved)
        changed = ["state", "barred", "team", "tier", "joined_at", "checked_in", "revision"]
        Entry.objects.bulk_create(
            entries, update_conflicts=True, update_fields=changed, unique_fields=["id"]
        )
        accept, decline = _action_url(competition, "join"), _action_url(competition, "leave")
        notify_entrants(competition, "invitation", asked, accept=accept, decline=decline)
        notify_entrants(competition, "approved", [entry.player_id or 0 for entry in approved])


def fill_places(competition: Competition) -> None:
    """Admits from the waiting list, in the order of joining. The competition must be locked."""
    waiting = competition.entries.filter(state=State.WAITING)[: free_places(competition)]
    if admitted := dict(waiting.values_list("pk", "player")):
        Entry.objects.filter(pk__in=among(list(admitted))).update(state=State.ENTERED)
        notify_entrants(competition, "admitted", filter(None, admitted.values()))


def close_invitations(competition: Competition) -> None:
    """Takes the buttons off its invitations, which can only fail once it is over."""
    competition.pending_work.filter(facts__notice="invitation").delete()
    invited = competition.entries.filter(state=State.INVITED).values("player")
    asked = Notice.objects.filter(player__in=invited, accept_url=_action_url(competition, "join"))
    asked.update(accept_url="", decline_url="", read=True)


def concerned(competition: Competition) -> set[int]:
    """The players who have joined it, and those who run it."""
    organisers = competition.all_organisers.values_list("pk", flat=True)
    return {*competition.entries.joined().player_ids(), *organisers}


def ready(competition: Competition) -> list[Entry]:
    """The entries that may be paired now, in the order of joining."""
    return list(ready_now(competition).select_related("player"))


def ready_now(competition: Competition) -> QuerySet[Entry]:
    entries = competition.entries.filter(state=State.ENTERED).exclude(player__is_active=False)
    if not competition.bot_accounts:
        entries = entries.exclude(player__is_bot=True)
    return entries.filter(checked_in=True) if competition.check_in else entries


def full_teams(entries: Sequence[Entry], seats: int) -> dict[str, list[Entry]]:
    """A team plays once it fills a table."""
    teams: dict[str, list[Entry]] = {}
    for entry in entries:
        teams.setdefault(entry.team, []).append(entry)
    return {name: members for name, members in teams.items() if len(members) == seats}


def _entries(competition: Competition, players: Sequence[Player]) -> list[Entry]:
    """Theirs, with an unsaved one for each who has none."""
    stored = {e.player_id: e for e in competition.entries.filter(player__in=players)}
    require_room(competition, len(players) - len(stored))
    if competition.in_person:
        names.make_way(competition, *(p.username for p in players if p.pk not in stored))
    new = {"competition_id": competition.pk, "state": State.WITHDRAWN, "joined_at": timezone.now()}
    return [stored.get(player.pk) or Entry(player=player, **new) for player in players]


def _welcome(competition: Competition, player: Player, entry: Entry | None) -> bool:
    """Whether they are in already, are invited, or could invite themselves."""
    return bool(entry and entry.state in (*JOINED, State.INVITED)) or may_run(competition, player)


def _admit(competition: Competition, entries: Sequence[Entry]) -> None:
    """Gives each a place, or one on the waiting list, and saves none."""
    free, begun = free_places(competition), competition.stages.exists()
    for number, entry in enumerate(entries):
        entry.state, entry.barred = State.ENTERED if number < free else State.WAITING, False
        # A latecomer is evidently here.
        entry.joined_at, entry.checked_in = timezone.now(), begun


def _ask_organisers(competition: Competition) -> None:
    """Notifies those who have read of the last request, so that many make one notice."""
    url = reverse("console-entrants", args=[competition.kind, competition.slug])
    organisers = set(competition.all_organisers.values_list("pk", flat=True))
    unread = Notice.objects.filter(player__in=organisers, read=False, url=url)
    organisers -= set(unread.values_list("player", flat=True))
    inbox.notify(organisers, "entry_requested", url, competition=competition.pk)


def require_room(competition: Competition, more: int = 1) -> None:
    if competition.entries.count() + more > MOST_ENTRANTS:
        raise RequestError(409, "competition_full", _("At most %d can enter.") % MOST_ENTRANTS)


def free_places(competition: Competition) -> int:
    entered = competition.entries.filter(state=State.ENTERED).count()
    return max(0, (competition.cap or MOST_ENTRANTS) - entered)


def read_team(competition: Competition, entry: Entry, name: str, required: bool) -> str:
    """The team's name as its first member wrote it."""
    return _join_team(competition, entry, name, _teams(competition, but=[entry]), required)


def _teams(competition: Competition, but: Collection[Entry]) -> dict[str, list[str]]:
    """By a team's name in any letter case, how each of its members has it."""
    others = competition.entries.exclude(state=State.WITHDRAWN).exclude(team="")
    teams = defaultdict(list)
    for name in others.exclude(pk__in=[e.pk for e in but if e.pk]).values_list("team", flat=True):
        teams[name.casefold()].append(name)
    return teams


def _join_team(
    competition: Competition, entry: Entry, name: str, teams: dict[str, list[str]], required: bool
) -> str:
    name = one_line(name)
    if not competition.in_teams or not (name or required):
        return ""
    if not 1 <= len(name) <= LONGEST_TEAM_NAME:
        words = _("This game is played in teams. Name a team, in at most %d characters.")
        raise invalid(words % LONGEST_TEAM_NAME)
    if entry.team and name.casefold() != entry.team.casefold():
        require_seated(competition, "being_played")  # They may have been paired in the old one.
    if len(mates := teams[name.casefold()]) >= competition.seats:
        raise RequestError(409, "team_full", _("The team “%s” is full.") % name)
    mates.append(name)
    return mates[0]


def _action_url(competition: Competition, action: str) -> str:
    return reverse(f"competition-{action}", args=[competition.kind, competition.slug])
