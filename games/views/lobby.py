"""Finding something to play, setting up a table, and each game's rules and score pad."""

from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.authentication import caller, guests
from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.social import blocking, friends, presence
from games.boards.board import OptionsPreview
from games.boards.registry import BOARDS, board_of
from games.chat import unread
from games.clocks import deadlines
from games.forms import QuickPlayForm, TableForm
from games.models import Match, Seat, Status
from games.play import forfeits, queries, writer
from games.play.match_spec import Table, daily_table
from games.views import inviting, quick_play

SHOWN = 30
PREVIEWS = Limit("option_previews", 60, 60)

FEWEST_TO_LEARN = 3
"""A table of two has rules of its own, or nobody to debate with."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    untried = [game for game in BOARDS if _is_new_to(request, game)]
    mine = own_rows(request.user) if isinstance(request.user, Player) else []
    return render(request, "games/home.html", {"untried": untried, **by_turn(mine)})


@require_safe
def lobby(request: HttpRequest, template: str = "games/lobby.html") -> HttpResponse:
    reader = request.user if isinstance(request.user, Player) else None
    unfinished = queries.unfinished_of(reader) if reader else Match.objects.none()
    own = unfinished.values("pk")
    seated = [
        row(each) | {"seated": True} for each in unfinished.filter(status=Status.OPEN)[:SHOWN]
    ]
    mates = friends.ids_of(reader) if reader else []
    tables = queries.open_tables().exclude(pk__in=own)
    if reader:
        hosts = Seat.objects.filter(number=0, player__in=blocking.blockers_of(reader.pk))
        tables = tables.exclude(pk__in=hosts.filter(match__status=Status.OPEN).values("match"))
    context = {
        "open": seated + _friends_first(tables, mates),
        "queues": quick_play.queues(request.user.pk),
        "playing": _friends_first(queries.being_played().exclude(pk__in=own), mates),
        # Only the whole page calls these, and not each refresh of its tables.
        "quick_form": QuickPlayForm,
        "waiting_now": quick_play.waiting_now,
        "online": partial(_online, reader, mates) if reader else None,
    }
    return render(request, template, context)


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    board = board_of(game)
    return render(request, f"games/{board.slug}/rules.html", {"board": board})


@require_safe
def score_pad(request: HttpRequest, game: str) -> HttpResponse:
    """For people who play at a real table."""
    board = board_of(game)
    if board.score_pad is None:
        raise RequestError(404, "not_found", _("This game has no score pad."))
    return render(
        request, f"games/{board.slug}/pad.html", {"board": board, "pad": board.score_pad()}
    )


@login_required
@require_http_methods(["GET", "POST"])
def new_table(request: HttpRequest, game: str) -> HttpResponse:
    guests.require_member(caller(request))
    board = board_of(game)
    form = TableForm(board, *([request.POST, request.FILES] if request.method == "POST" else []))
    form.initial["daily"] = "daily" in request.GET
    if form.is_valid():
        try:
            match = writer.open_table(caller(request), form.table())
        except RequestError as error:
            form.add_error(None, error.detail)
        else:
            if name := request.GET.get("invite"):
                inviting.invite_by_name(request, match.id, name)
            return redirect(match)
    status = 400 if form.errors else 200
    context = {"board": board, "form": form, "untried": _is_new_to(request, game)}
    return render(request, "games/new_table.html", context, status=status)


@login_required
@require_POST
def preview_options(request: HttpRequest, game: str) -> HttpResponse:
    """The part of the new-table form that shows a host how their text or file was read."""
    guests.require_member(caller(request))
    board = board_of(game)
    if not board.preview_options:
        raise Http404
    sent = {
        name: request.FILES.get(name) or request.POST.get(name, "").strip()
        for name in board.option_fields
    }
    try:
        PREVIEWS.spend(request.user.pk)
        found = board.preview_options({name: value for name, value in sent.items() if value})
    except RequestError as error:
        found = OptionsPreview("", [], [], error.detail)
    return render(request, "games/_options_preview.html", {"preview": found})


@require_http_methods(["GET", "POST"])
def quick_match(request: HttpRequest, game: str) -> HttpResponse:
    """Straight to a table of bots, as a guest if need be. After signing in, one comes by GET."""
    board = board_of(game)
    if request.method == "GET":
        return redirect("home")
    bots = (request.POST.get("level", "easy"),) * (board.usual_seats - 1)
    table = daily_table(game) if "daily" in request.POST else Table(game, board.usual_seats, bots)
    table.as_match()  # Refuses a bad level before any guest is made.
    return redirect(writer.open_table(guests.player_of(request), table))


@require_http_methods(["GET", "POST"])
def learn(request: HttpRequest, game: str) -> HttpResponse:
    """A guided match. Someone who had to sign in first arrives by GET, and is offered it again."""
    board = board_of(game)
    if request.method == "GET":
        return redirect("rules", game)
    seats = min(max(board.usual_seats, FEWEST_TO_LEARN), board.max_seats)
    bots = ("easy",) * (seats - 1)
    table = Table(game, seats, bots, private=True, hints=True, guided=board.has_guide)
    return redirect(writer.open_table(guests.player_of(request), table))


def row(match: Match, seats: list[Seat] | None = None) -> dict[str, Any]:
    seats = seats or list(match.seats.all())
    return {
        "match": match,
        "board": BOARDS[match.game],
        "seats": seats,
        "left": [(seat, forfeits.LABELS[seat.forfeit]) for seat in seats if seat.forfeit],
        "free": match.seat_count - len(seats),
    }


def own_rows(player: Player) -> list[dict[str, Any]]:
    """The player's unfinished matches, most urgent first."""
    matches = deadlines.by_urgency(player)
    counts = unread.counts(player.pk, [own.match.id for own in matches])
    return [
        row(own.match, own.seats)
        | {"own": own, "rivals": own.rivals, "unread": counts[own.match.id]}
        for own in matches
    ]


def by_turn(rows: list[dict[str, Any]]) -> dict[str, list[dict[str, Any]]]:
    return {
        "waiting": [each for each in rows if each["own"].my_turn],
        "others": [each for each in rows if not each["own"].my_turn],
    }


def _friends_first(matches: QuerySet[Match], mates: list[int]) -> list[dict[str, Any]]:
    theirs = list(matches.filter(seats__player__in=mates).distinct()[:SHOWN])
    rest = matches.exclude(pk__in=[match.pk for match in theirs])[: SHOWN - len(theirs)]
    return [row(match) | {"friendly": match in theirs} for match in (*theirs, *rest)]


def _online(reader: Player, mates: list[int]) -> dict[str, Any]:
    here = presence.online(reader).order_by(Lower("username"))
    known, others = list(here.filter(pk__in=mates)), list(here.exclude(pk__in=mates)[:SHOWN])
    return {"friends": known, "others": others, "more": here.count() - len(known) - len(others)}


def _is_new_to(request: HttpRequest, game: str) -> bool:
    return isinstance(request.user, Player) and not queries.has_played(request.user, game)
