"""Listing, founding and entering leagues and events, and the parts that their pages share."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.authentication import caller, guests
from accounts.lib.errors import RequestError, invalid
from accounts.lib.formats import decimal
from accounts.lib.parsing import one_line
from accounts.models import Player
from games.boards.registry import BOARDS
from games.history.seat_rows import SeatRow, seats_of
from games.models import Match
from leaderboards.clubs.forms import offer_clubs
from leaderboards.competitions import absences, access, chat, entries
from leaderboards.competitions.entries import running_matches
from leaderboards.competitions.models import Competition, Entry, Fixture, Kind
from leaderboards.competitions.sittings import Sitting
from leaderboards.events import series
from leaderboards.forms import CompetitionForm, show_error
from leaderboards.in_person.tables import RealTable, listed

SHOWN = 30


class Line(NamedTuple):
    """One entrant at a table. The score and the place are None until the result is public."""

    entry: Entry
    substitute: SeatRow | None = None
    score: int | None = None
    place: int | None = None
    forfeit: bool = False


class TableCard(NamedTuple):
    sitting: Sitting
    match: Match | None
    lines: list[Line]
    real: RealTable | None = None


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    entered = Count("entries", filter=Q(entries__state=Entry.State.ENTERED))
    statuses = Case(*(When(status=s, then=n) for n, s in enumerate(Competition.Status)))
    every = Competition.objects.annotate(entrants=entered).order_by(statuses, "-id")
    mine = every.filter(_of(request.user)) if isinstance(request.user, Player) else every.none()
    own = list(mine[:SHOWN])
    others = every.exclude(pk__in=[each.pk for each in own])
    page = Paginator(others, SHOWN).get_page(request.GET.get("page"))
    unread = chat.unread_if_admitted(request.user.pk, [each.pk for each in own])
    context = {
        "page": page,
        "mine": [(each, BOARDS[each.game], unread.get(each.pk)) for each in own],
        "others": [(each, BOARDS[each.game]) for each in page],
    }
    return render(request, "leaderboards/competitions/list.html", context)


def head(request: HttpRequest, competition: Competition) -> dict[str, Any]:
    """The context of `_head.html`."""
    states = competition.entries.order_by().values_list("state").annotate(Count("id"))
    player = request.user if isinstance(request.user, Player) else None
    own = competition.entries.filter(player=player).first() if player else None
    if own:
        own.player = player
    organisers = list(competition.all_organisers)
    may_run = bool(player and (player.is_staff or player in organisers))
    may_chat = player and (may_run or (own and own.state in entries.JOINED))
    return {
        "following": series.following(competition) if competition.series_start else None,
        "closed": player and entries.obstacle(competition, player, own),
        "must_ask": player and entries.needs_approval(competition, player, own),
        "competition": competition,
        "board": BOARDS[competition.game],
        "prizes": prizes(competition),
        "organisers": organisers,
        "entrants": dict(states),
        "own_entry": own,
        "missing": _missing(competition, own),
        "own_running": own and own.player and running_matches(competition, own.player).count(),
        "terms_to_accept": own
        and competition.rated
        and not (competition.in_teams or own.accepts(competition.clock)),
        "announcements": list(competition.announcements.select_related("by")[:SHOWN]),
        "unread_chat": dict(chat.unread_counts(player.pk, [competition.pk]))
        if player and may_chat
        else {},
        "may_run": may_run,
    }


def prizes(competition: Competition) -> str:
    return " / ".join(decimal(float(prize)) for prize in competition.prizes)


def tables(
    competition: Competition, sittings: Sequence[Sitting], entries: Mapping[int, Entry]
) -> list[TableCard]:
    """The `tables` of `_fixtures.html`. A match adds only its links and its substitutes."""
    ids = [sitting.match for sitting in sittings if sitting.match]
    matches, seats = Match.objects.defer("state").in_bulk(ids), seats_of(ids)
    in_person = [sitting.fixture for sitting in sittings if competition.in_person]
    real = {each.pk: RealTable(each) for each in listed(Fixture.objects.filter(pk__in=in_person))}

    def line(sitting: Sitting, seat: int) -> Line:
        entry = entries[sitting.lineup[seat]]
        holder = seats[sitting.match][seat] if sitting.match else None
        substitute = holder if holder and holder.player_id != entry.player_id else None
        if not sitting.places:
            return Line(entry, substitute)
        forfeit = any(sitting.forfeits) if competition.in_teams else sitting.forfeits[seat]
        return Line(entry, substitute, sitting.scores[seat], sitting.places[seat], forfeit)

    def card(sitting: Sitting) -> TableCard:
        lines = [line(sitting, seat) for seat in range(len(sitting.lineup))]
        lines.sort(key=lambda each: each.place or 0)
        return TableCard(sitting, matches.get(sitting.match), lines, real.get(sitting.fixture))

    return [card(sitting) for sitting in sittings]


def _of(player: Player) -> Q:
    """The competitions that are not over, and that the player is in or runs."""
    entered: QuerySet[Entry] = player.entries.exclude(state=Entry.State.WITHDRAWN)
    own = Q(pk__in=entered.values("competition")) | Q(pk__in=Competition.run_by(player))
    return own & Q(status__in=[Competition.Status.OPEN, Competition.Status.PLAYING])


@require_POST
def enter(request: HttpRequest, kind: str, slug: str, action: str) -> HttpResponse:
    competition, player = access.find(kind, slug), request.user
    if not isinstance(player, Player):
        return redirect_to_login(competition.get_absolute_url())
    match action:
        case "join":
            entries.join(competition, player, request.POST.get("team", ""))
        case "leave":
            entries.leave(competition, player)
        case "check-in":
            entries.check_in(competition, player)
        case "miss" | "attend":
            change = absences.declare if action == "miss" else absences.take_back
            change(competition, player, _stage_number(request))
    return redirect(competition)


def _stage_number(request: HttpRequest) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", typed := request.POST.get("number", "")):
        raise invalid(_("number: Choose a round or a season."))
    return int(typed)


def _missing(competition: Competition, own: Entry | None) -> dict[str, Any]:
    """What the reader misses and could miss, for `_absences.html`."""
    if not own or own.state != Entry.State.ENTERED or competition.over:
        return {}
    begun = competition.stages.count()
    missed = set(own.absences.values_list("number", flat=True))
    possible = absences.missable(competition, begun)
    return {
        "now": begun if begun in missed else None,
        "coming": [number for number in possible if number in missed],
        "possible": [number for number in possible if number not in missed],
        "seasons_kept": absences.SEASONS_KEPT,
        "loses_place": all(begun - back in missed for back in range(absences.SEASONS_KEPT)),
    }


def founding_page(
    questions: type[CompetitionForm], found: Callable[..., Competition], folder: str
) -> Callable[[HttpRequest], HttpResponse]:
    @login_required
    @require_http_methods(["GET", "POST"])
    def page(request: HttpRequest) -> HttpResponse:
        guests.require_member(caller(request))
        initial = {}
        if folder == "events" and "copy" in request.GET:
            earlier = access.find(Kind.EVENT, one_line(request.GET["copy"]))
            initial = series.terms_of(earlier) | {"slug": series.free_slug(earlier)}
        form = questions(request.POST if request.method == "POST" else None, initial)
        offer_clubs(form, caller(request), request.GET.get("club"))
        if form.is_valid():
            try:
                return redirect(found(caller(request), **form.terms()))
            except RequestError as error:
                show_error(form, error)
        status = 400 if form.errors else 200
        return render(request, f"leaderboards/{folder}/new.html", {"form": form}, status=status)

    return page
