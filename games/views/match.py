"""The page of a match, and the forms on it."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.authentication import caller, guests
from accounts.lib.errors import RequestError
from accounts.models import Player
from games import limits
from games.boards.registry import BOARDS
from games.chat import match_chat, unread
from games.clocks import deadlines
from games.forms import level_choices
from games.history import catching_up
from games.jobs import analysis
from games.matchmaking import invitations
from games.models import UNFINISHED, Match, Note, Seat, Status
from games.play import forfeits, queries, writer
from games.views import inviting
from games.views.link_previews import preview

Action = Callable[[HttpRequest, str, Player], HttpResponse]

WANTED_SEAT = "wanted_seat"
SEAT_KEPT_IN_MIND = 3600
"""Seconds that a newcomer has to sign up, and still be seated unasked."""


@require_safe
@never_cache
def page(request: HttpRequest, match_id: str) -> HttpResponse:
    invitation = request.GET.get("invitation", "")
    key = invitation and invitations.pending_key(match_id, request.user.pk)
    if key and key != invitation:  # The link in their notice or mail has been renewed since.
        return redirect(address(match_id, key))
    wanted = _take_wanted_seat(request, match_id, invitation)
    match, seats = queries.visible(match_id, request.user.pk, invitation)
    invited = queries.is_seated(seats, request.user.pk) or queries.invites(match, invitation)
    invitation = match.invitation if invited and match.by_invitation else ""
    own = queries.seat_of(seats, request.user.pk)
    context: dict[str, object] = {
        "match": match,
        "own_seat": own,
        "board": BOARDS[match.game],
        "invitation": invitation,
    }
    if not match.has_rules:
        return _without_board(request, match, seats, context)
    context |= {
        "invitation_link": request.build_absolute_uri(address(match_id, invitation)),
        "may_join": invited or not match.by_invitation,
        "chat_length": limits.CHAT_LENGTH,
        "room": match_chat.room(match.id),
        "unread_lines": own and unread.counts(caller(request).pk, [match.id])[match.id],
        "note": request.user.pk and Note.text_of(match.id, request.user.pk),
        "last_seen": own and catching_up.last_seen(match, own),
        "among_people": sum(bool(seat.bot) for seat in seats) < match.seat_count - 1,
        **_deadline(match, own),
        "preview": preview(request, match, seats),
        "inviting": inviting.panel(request, match, seats),
        "levels": level_choices(match.game),
        "may_analyse": own and not match.sealed and analysis.is_offered(match.game),
    }
    response = render(request, "games/match.html", context)
    if wanted:
        response.delete_cookie(WANTED_SEAT, samesite="Lax")
    return response


@require_safe
@never_cache
def due(request: HttpRequest, match_id: str) -> HttpResponse:
    """The line of the page that names its competition, and says when a move is due."""
    match, seats = queries.visible(match_id, request.user.pk, request.GET.get("invitation", ""))
    context = _deadline(match, queries.seat_of(seats, request.user.pk))
    return render(request, "games/match/_due.html", context)


def _deadline(match: Match, own: Seat | None) -> dict[str, object]:
    """A live match leaves the time of a move to its clock."""
    occasion = deadlines.occasions([match]).get(match.id)
    end = occasion.deadline if occasion and match.status == Status.PLAYING else None
    waits = match.over_days and own and not own.stand_in and own.number in match.awaiting
    return {
        "occasion": occasion,
        "seconds_to_end": end and int(deadlines.seconds_until(end)),
        "waits": waits,
        "due_at": own and waits and deadlines.due_at(own, occasion, match.site_time),
    }


def _without_board(
    request: HttpRequest, match: Match, seats: list[Seat], context: dict[str, object]
) -> HttpResponse:
    """A result needs no rules. A match that has none yet can only say why it waits."""
    ranked = sorted(seats, key=lambda seat: seat.place or 0)
    results = [(seat, forfeits.label(match.game, seat, seats)) for seat in ranked]
    waits = match.status in UNFINISHED
    context |= {"seats": seats, "results": results, "waits": waits}
    return render(request, "games/match_unavailable.html", context, status=409 if waits else 200)


def _action(act: Action) -> Callable[..., HttpResponse]:
    """A form on the match page. Someone who must sign in first comes back to the table."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        if not isinstance(request.user, Player):
            return redirect_to_login(address(match_id, request.POST.get("invitation", "")))
        return act(request, match_id, request.user)

    return view


@require_POST
def join(request: HttpRequest, match_id: str) -> HttpResponse:
    invitation = request.POST.get("invitation", "")
    if isinstance(request.user, Player) and not request.user.is_guest:
        writer.join(match_id, request.user, invitation)
        return redirect("match", match_id)
    response = redirect_to_login(address(match_id, invitation), guests.way_in(request))
    # Not in the session, which a guest's signing up replaces.
    response.set_signed_cookie(
        WANTED_SEAT, match_id[:40], max_age=SEAT_KEPT_IN_MIND, httponly=True, samesite="Lax"
    )
    return response


def _take_wanted_seat(request: HttpRequest, match_id: str, invitation: str) -> bool:
    """For someone who pressed “Take a seat” and had to sign in first. A link alone seats nobody."""
    wanted = request.get_signed_cookie(WANTED_SEAT, None, max_age=SEAT_KEPT_IN_MIND)
    if wanted != match_id or not isinstance(request.user, Player) or request.user.is_guest:
        return False
    try:
        writer.join(match_id, request.user, invitation)
    except RequestError as error:
        messages.error(request, error.detail)
    return True


@_action
def add_bot(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    writer.add_bot(match_id, player, request.POST.get("level", "normal"))
    return redirect("match", match_id)


@_action
def leave(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    writer.leave(match_id, player)
    return redirect("lobby")


@_action
def renew_link(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    writer.renew_invitation(match_id, player)
    messages.success(request, _("The table has a new link. The old one no longer works."))
    return redirect("match", match_id)


@_action
def resign(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    writer.resign(match_id, player)
    return redirect("match", match_id)


@_action
def come_back(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    writer.come_back(match_id, player)
    return redirect("match", match_id)


@_action
def rematch(request: HttpRequest, match_id: str, player: Player) -> HttpResponse:
    return redirect(writer.rematch(match_id, player))


def address(match_id: str, invitation: str) -> str:
    query = f"?{urlencode({'invitation': invitation})}" if invitation else ""
    return reverse("match", args=[match_id]) + query
