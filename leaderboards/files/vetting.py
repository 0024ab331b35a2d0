"""What inviting a roster would do, line by line, and then doing it: all or none."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.name_keys import spelling
from accounts.lib.rate_limits import Limit
from accounts.lib.spreadsheets import readable
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from accounts.social import blocking
from leaderboards.competitions import batches
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.entries import LONGEST_TEAM_NAME, State
from leaderboards.competitions.models import Competition, Entry, Kind
from leaderboards.files import inviting, naming
from leaderboards.files.inviting import Row
from leaderboards.files.roster import MOST_PLAYERS, Line, Roster
from leaderboards.in_person import guests, names
from leaderboards.leagues import roster_moves

LOWEST_DIVISION = 99
INVITATIONS = Limit("invitations", MOST_PLAYERS, 24 * 3600)
INVITATIONS_OF_ONE = Limit("invitations_of_one", 5, 24 * 3600)


@dataclass
class Verdict:
    line: Line
    player: Player | None = None
    entry: Entry | None = None
    """Theirs, if they are in already or have been asked."""
    tier: int | None = None
    team: str = ""
    fault: str = ""
    guest: str = ""
    """The name of someone who has no account, told apart from the others."""


def vet(competition: Competition, roster: Roster, by: Player | None = None) -> list[Verdict]:
    require_not_over(competition)
    unwilling = set(blocking.blockers_of(by.pk)) if by else set()
    every = list(competition.entries.select_related("player"))
    staying = [entry for entry in every if entry.state != State.WITHDRAWN]
    present = {entry.player_id: entry for entry in staying}
    directory = naming.Directory(line.name for line in roster.lines)
    verdicts = [Verdict(line) for line in roster.lines]
    first: dict[Player, Line] = {}
    guest_list = _GuestList(every, roster)
    for verdict in verdicts:
        try:
            if verdict.line.overflows:
                raise invalid(_("This row has more cells than there are headings."))
            if verdict.line.person and not readable(verdict.line.name):
                guest_list.vet(verdict, competition.in_teams)
                continue
            verdict.player = player = directory.find(readable(verdict.line.name))
            if (earlier := first.setdefault(player, verdict.line)) is not verdict.line:
                words = _("%(player)s is listed already, in row %(row)d.")
                raise invalid(words % {"player": player, "row": earlier.number})
            verdict.entry = present.get(player.pk)
            if player.pk in unwilling and not verdict.entry:
                raise blocking.not_approachable(player)
            if player.is_bot and not competition.bot_accounts:
                raise invalid(_("%s is a bot account, and those cannot enter.") % player)
            if competition.kind == Kind.LEAGUE:
                verdict.tier = _tier(readable(verdict.line.division))
            if competition.in_teams:
                verdict.team = _team(verdict)
        except RequestError as error:
            verdict.fault = error.detail
    _fill_teams([v for v in verdicts if v.team], staying, competition.seats)
    return verdicts


def invite(competition: Competition, roster: Roster, by: Player | None = None) -> list[Verdict]:
    """Invites all, or none if a line has a fault. With `by`, it counts against their limits."""
    verdicts = vet(competition, roster, by)
    if any(verdict.fault for verdict in verdicts):
        return verdicts
    people = [(v.guest, v.team) for v in verdicts if v.guest and not v.entry]
    if by:
        if any(verdict.team or verdict.guest for verdict in verdicts):
            require_voice(by)
        guests.NAMES.spend(by.pk, len(people))
        _spend(by, [v.player for v in verdicts if v.player and not v.entry])
    with locked(competition) as competition:
        moving = [v.entry.pk for v in verdicts if v.entry and v.player and v.team != v.entry.team]
        competition.entries.filter(pk__in=moving, state=State.INVITED).update(team="")
        rows = [Row(v.player.pk, "", v.team, v.tier) for v in verdicts if v.player]
        inviting.begin(competition, rows + [Row(None, *person, None) for person in people])
    batches.run(competition)
    return verdicts


def moves(competition: Competition, verdicts: list[Verdict]) -> list[roster_moves.Move]:
    """Who would begin in another division than theirs, if everyone who is invited accepted."""
    if competition.kind != Kind.LEAGUE:
        return []
    every = list(competition.entries.select_related("player"))
    stored = {entry.player: entry for entry in every}
    coming = {e.pk: e for e in every if e.state in (State.ENTERED, State.INVITED)}
    # Nothing is saved. New entries are numbered as they would be, after the others.
    numbers = count(max((entry.pk for entry in every), default=0) + 1)
    for verdict in verdicts:
        if player := verdict.player:
            entry = stored.get(player) or Entry(next(numbers), player=player)
            coming[entry.pk] = entry
            entry.tier, entry.team = verdict.tier or entry.tier, verdict.team or entry.team
    able = [entry for entry in coming.values() if entry.team or not competition.in_teams]
    return roster_moves.moves(competition, able)


class _GuestList:
    """A roster's second Sam is the event's second Sam, so a second import adds nobody twice."""

    def __init__(self, every: list[Entry], roster: Roster) -> None:
        self.entered = {spelling(e.entered_as): e for e in every if not e.player}
        accounts = [e.name for e in every if e.player] + [line.name for line in roster.lines]
        self.taken = set(map(spelling, accounts))

    def vet(self, verdict: Verdict, in_teams: bool) -> None:
        if not (name := verdict.line.full_name):
            raise invalid(_("The name is missing."))
        verdict.guest = names.told_apart(names.read(name), self.taken)
        self.taken.add(spelling(verdict.guest))
        verdict.entry = self.entered.get(spelling(verdict.guest))
        verdict.team = _team(verdict) if in_teams else ""
        if in_teams and not verdict.team:
            raise invalid(_("The team is missing."))


def _spend(by: Player, invited: list[Player]) -> None:
    INVITATIONS.spend(by.pk, len(invited))
    for player in invited:
        try:
            INVITATIONS_OF_ONE.spend(f"{by.pk}:{player.pk}")
        except RequestError as error:
            words = _("You have invited %(player)s %(count)d times today, which is the most.")
            detail = words % {"player": player, "count": INVITATIONS_OF_ONE.count}
            raise RequestError(429, error.code, detail, **error.extra) from None


def _tier(cell: str) -> int | None:
    if not cell:
        return None
    value = naming.number(re.sub(r"(?i)^(division|div\.?|tier) ?|^'", "", cell))
    if value is None or value not in range(1, LOWEST_DIVISION + 1):
        words = _("The division “%(cell)s” is not a whole number from 1, the top, to %(most)d.")
        raise invalid(words % {"cell": cell[:40], "most": LOWEST_DIVISION})
    return int(value)


def _team(verdict: Verdict) -> str:
    name, entry = str(readable(verdict.line.team)), verdict.entry
    own = entry.team if entry else ""
    if not name or name.casefold() == own.casefold():
        return own
    if entry and entry.state != State.INVITED:
        words = _("%(player)s has joined the team “%(team)s” already.")
        raise invalid(words % {"player": entry, "team": own})
    if len(name) > LONGEST_TEAM_NAME:
        raise invalid(_("A team’s name may have at most %d characters.") % LONGEST_TEAM_NAME)
    return name


def _fill_teams(verdicts: list[Verdict], present: Iterable[Entry], seats: int) -> None:
    """Teams are judged as they will end up, so that two players can trade places."""
    moving = [v for v in verdicts if not v.entry or v.entry.team != v.team]
    leaving = {verdict.entry for verdict in moving}
    teams: dict[str, list[str]] = defaultdict(list)
    for entry in present:
        if entry not in leaving:
            teams[entry.team.casefold()].append(entry.team)
    for verdict in moving:
        mates = teams[verdict.team.casefold()]
        if len(mates) >= seats:
            words = _("The team “%(team)s” is full: a table seats %(seats)d.")
            verdict.fault = words % {"team": verdict.team, "seats": seats}
        mates.append(verdict.team)
        verdict.team = mates[0]
