"""The list of leagues and events, and what goes into the parts that their pages share."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.boards.registry import BOARDS
from games.models import Match, Seat
from leaderboards.competitions import access, outcomes
from leaderboards.competitions.entries import running_matches
from leaderboards.competitions.models import Competition, Entry, Fixture

SHOWN = 30


class Line(NamedTuple):
    """One entrant at a table. The score and the place are None until the result is public."""

    entry: Entry
    substitute: Player | None = None
    score: int | None = None
    place: int | None = None
    forfeit: bool = False


class TableCard(NamedTuple):
    number: int
    match: Match | None
    lines: list[Line]


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    entered = Count("entries", filter=Q(entries__state=Entry.State.ENTERED))
    statuses = Case(*(When(status=s, then=n) for n, s in enumerate(Competition.Status)))
    every = Competition.objects.annotate(entrants=entered).order_by(statuses, "-id")
    page = Paginator(every, SHOWN).get_page(request.GET.get("page"))
    mine = every.filter(_of(request.user)) if isinstance(request.user, Player) else every.none()
    context = {
        "page": page,
        "mine": [(each, BOARDS[each.game]) for each in mine[:SHOWN]],
        "every": [(each, BOARDS[each.game]) for each in page],
    }
    return render(request, "leaderboards/competitions/list.html", context)


def head(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    """The context of `_head.html`."""
    states = competition.entries.order_by().values_list("state").annotate(Count("id"))
    own = competition.entries.filter(player_id=request.user.pk or 0).first()
    return {
        "competition": competition,
        "board": BOARDS[competition.game],
        "organisers": list(competition.organisers.all()),
        "entrants": dict(states),
        "own_entry": own,
        "own_running": own and running_matches(competition, own.player).count(),
        "clock_to_accept": own and not (competition.in_teams or own.accepts(competition.clock)),
        "announcements": list(competition.announcements.select_related("by")[:SHOWN]),
        "may_run": access.may_run(competition, request.user),
    }


def tables(
    fixtures: Iterable[Fixture], entries: Mapping[int, Entry], first: int = 1
) -> list[TableCard]:
    """The `tables` of `_fixtures.html`, from fixtures that came by `outcomes.with_matches`."""
    return [
        TableCard(number, fixture.match, _lines(fixture, entries))
        for number, fixture in enumerate(fixtures, first)
    ]


def _lines(fixture: Fixture, entries: Mapping[int, Entry]) -> list[Line]:
    if not (match := fixture.match):
        return [Line(entries[entry]) for entry in fixture.lineup]

    def line(entry: Entry, seat: Seat) -> Line:
        substitute = None if seat.player_id == entry.player_id else seat.player
        if not outcomes.counts(fixture):
            return Line(entry, substitute)
        sharing = match.seats.all() if BOARDS[match.game].game.cooperative else [seat]
        return Line(entry, substitute, seat.score, seat.place, any(s.forfeit for s in sharing))

    seats = zip(fixture.lineup, match.seats.all(), strict=True)
    return sorted((line(entries[e], seat) for e, seat in seats), key=lambda own: own.place or 0)


def _of(player: Player) -> Q:
    """Those that are not over, and that the player is in or runs."""
    entered: QuerySet[Entry] = player.entries.exclude(state=Entry.State.WITHDRAWN)
    own = Q(pk__in=entered.values("competition")) | Q(pk__in=player.organised.values("pk"))
    return own & Q(status__in=[Competition.Status.OPEN, Competition.Status.PLAYING])
