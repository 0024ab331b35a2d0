"""The pages of clubs, their members and their circuits."""

import re
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Case, Count, Q, When
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.authentication import caller, guests
from accounts.lib import name_keys
from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.lib.qr import qr_svg
from accounts.models import Player
from games.boards.registry import BOARDS
from games.moderation.reports import Subject
from games.views import reports
from leaderboards.clubs import access, circuit_standings, circuits, founding, members
from leaderboards.clubs.models import Club, Joining, Membership
from leaderboards.competitions.models import Competition, Entry
from leaderboards.files.naming import Directory
from leaderboards.forms import show_error
from leaderboards.views.club_forms import CircuitForm, ClubForm

CARDS, ROWS = 24, 50

View = Callable[..., HttpResponse]

with_forms = require_http_methods(["GET", "HEAD", "POST"])


def for_leaders(view: View) -> View:
    @login_required
    @never_cache
    @with_forms
    def guarded(request: HttpRequest, slug: str, **more: str) -> HttpResponse:
        access.require_manager(club := access.find(slug), caller(request))
        return view(request, club, **more)

    return guarded


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    name, player = one_line(request.GET.get("name", ""))[:80], request.user
    found = access.with_counts(Club.objects.filter(name__iregex=re.escape(name)))
    page = Paginator(found.order_by("-member_count", "id"), CARDS).get_page(request.GET.get("page"))
    mine = access.joined_by(player) if isinstance(player, Player) and not name else None
    context = {"page": page, "name": name, "mine": mine is not None and access.with_counts(mine)}
    return render(request, "leaderboards/clubs/list.html", context)


@login_required
@with_forms
def new(request: HttpRequest) -> HttpResponse:
    guests.require_member(player := caller(request))
    form = ClubForm(_sent(request))
    return _form_page(request, "new", form, lambda fields: founding.found(player, **fields))


@require_safe
def home(request: HttpRequest, slug: str) -> HttpResponse:
    club, key = access.find(slug), request.GET.get("invitation", "")
    own = club.memberships.filter(player=request.user.pk or 0).first()
    entered = Count("entries", filter=Q(entries__state=Entry.State.ENTERED))
    over = Q(status__in=[Competition.Status.FINISHED, Competition.Status.CANCELLED])
    every = club.competitions.annotate(entrants=entered).alias(past=over)
    soonest = Case(When(~over, then="starts_at")).asc(nulls_last=True)
    every = every.order_by("past", soonest, Coalesce("starts_at", "created_at").desc(), "-id")
    page = Paginator(every, CARDS).get_page(request.GET.get("page"))
    cards = [(each, BOARDS[each.game]) for each in page]
    outcome = members.outcome(club, own, key)
    return _page(
        request,
        "home",
        club,
        own=own,
        key=key,
        outcome=outcome,
        stale_link=key and outcome != Membership.Status.MEMBER and not own,
        last_leader=own and own.leader and members.is_last_leader(club, own.player),
        answerable=_answerable(club),
        requests=club.memberships.filter(status=Membership.Status.REQUESTED).count,
        circuits=club.circuits.annotate(event_count=Count("events")).order_by("-id"),
        page=page,
        current=[card for card in cards if not card[0].over],
        past=[card for card in cards if card[0].over],
    )


@require_POST
def enter(request: HttpRequest, slug: str, joining: bool) -> HttpResponse:
    club, player = access.find(slug), request.user
    if not isinstance(player, Player):
        return redirect_to_login(club.get_absolute_url())
    if joining:
        members.join(club, player, request.POST.get("invitation", ""))
    else:
        members.leave(club, player)
    return redirect(club)


@with_forms
def member_list(request: HttpRequest, slug: str) -> HttpResponse:
    club = access.find(slug)
    if request.method == "POST":
        if not isinstance(player := request.user, Player):
            return redirect_to_login(request.path)
        access.require_manager(club, player)
        try:
            _decide(club, player, request.POST.get("action"), request.POST.get("player", ""))
        except RequestError as error:
            messages.error(request, error.detail)
        return redirect(request.get_full_path())
    name = one_line(request.GET.get("name", ""))[:80]
    listed = members.listed(club, request.user)
    found = listed.filter(player__spelling__contains=name_keys.spelling(name))
    page = Paginator(found, ROWS).get_page(request.GET.get("page"))
    able = [each.player for each in club.leaderships if each.player.is_active]
    last = able[0] if len(able) == 1 else None
    return _page(request, "members", club, page=page, name=name, last_leader=last)


def _decide(club: Club, by: Player, action: str | None, name: str) -> None:
    match action:
        case "approve":
            members.approve(club, by, name)
        case "invite":
            members.invite(club, by, Directory().find(name))
        case "remove":
            members.remove(club, by, name)
        case "promote" | "demote":
            members.set_leader(club, by, name, action == "promote")
        case _:
            raise invalid(_("That is not something that a leader can do."))


def invite(request: HttpRequest, club: Club) -> HttpResponse:
    name, error = one_line(request.POST.get("player", "")), None
    if request.POST.get("action") == "replace":
        founding.replace_link(club, caller(request))
        messages.success(request, _("The link is replaced, and the old one no longer works."))
        return redirect(request.path)
    if request.method == "POST":
        try:
            own = members.invite(club, caller(request), Directory().find(name))
        except RequestError as refused:
            error = refused.detail
        else:
            words = (
                _("%s is invited.") if own.status == own.Status.INVITED else _("%s is a member.")
            )
            messages.success(request, words % own.player)
            return redirect(request.path)

    def link(address: str) -> dict[str, str]:
        url = request.build_absolute_uri(address)
        return {"url": url, "qr": qr_svg(url, _("QR code for %s") % url)}

    return _page(
        request,
        "invite",
        club,
        status=400 if error else 200,
        name=name,
        error=error,
        public=club.joining != Joining.INVITATION and link(club.get_absolute_url()),
        private=club.joining != Joining.OPEN and link(club.invitation_url),
    )


def settings(request: HttpRequest, club: Club) -> HttpResponse:
    player = caller(request)
    if request.POST.get("action") == "delete":
        founding.delete(club, player)
        return redirect("clubs")
    return _form_page(
        request,
        "settings",
        ClubForm(_sent(request), club),
        lambda fields: founding.change(club, player, **fields),
        club=club,
        may_manage=True,
        may_delete=founding.may_delete(club, player),
    )


@login_required
@with_forms
def report(request: HttpRequest, slug: str) -> HttpResponse:
    """Staff get a copy of its words as they stand, in a report about whoever answers for them."""
    if not (player := _answerable(club := access.find(slug))):
        raise RequestError(404, "not_found", _("This club has no leader. Staff run it."))
    lines = [club.get_absolute_url(), club.name, club.description]
    lines += club.circuits.values_list("name", flat=True)
    subject = Subject(f"club {club.pk}", club.name, "\n".join(filter(None, lines)))
    return reports.form_page(request, player, [], subject=subject)


def _answerable(club: Club) -> Player | None:
    """Who last wrote its name or description, or if they cannot be sanctioned, a leader."""
    if club.author and club.author.is_active and not club.author.is_staff:
        return club.author
    return next((each.player for each in club.leaderships), None)


@require_safe
def circuit_page(request: HttpRequest, slug: str, circuit: str) -> HttpResponse:
    found = circuits.find(club := access.find(slug), circuit)
    events = circuit_standings.events_of(found)
    table = circuit_standings.standings(found, events)
    page = Paginator(table, ROWS).get_page(request.GET.get("page"))
    own = [row for row in table if row.player == request.user and row not in page.object_list]
    rows = [*page, *own]
    return _page(request, "circuit", club, circuit=found, events=events, page=page, rows=rows)


def edit_circuit(request: HttpRequest, club: Club, circuit: str = "") -> HttpResponse:
    found, player = circuits.find(club, circuit) if circuit else None, caller(request)
    if found and request.POST.get("action") == "delete":
        circuits.delete(found, player)
        return redirect(club)

    def save(fields: dict[str, Any]) -> Any:
        if found:
            return circuits.change(found, player, **fields)
        return circuits.create(club, player, **fields)

    form = CircuitForm(_sent(request), club, found)
    return _form_page(request, "edit_circuit", form, save, club=club, circuit=found)


def _sent(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _page(
    request: HttpRequest, template: str, club: Club, status: int = 200, **context: Any
) -> HttpResponse:
    context |= {"club": club, "may_manage": access.may_manage(club, request.user)}
    return render(request, f"leaderboards/clubs/{template}.html", context, status=status)


def _form_page(
    request: HttpRequest,
    template: str,
    form: forms.Form,
    save: Callable[[dict[str, Any]], Any],
    **context: Any,
) -> HttpResponse:
    if form.is_valid():
        try:
            return redirect(save(form.cleaned_data))
        except RequestError as error:
            if error.code == "slug_taken":
                form.add_error("slug", error.detail)
            else:
                show_error(form, error)
    context["form"], status = form, 400 if form.errors else 200
    return render(request, f"leaderboards/clubs/{template}.html", context, status=status)


urlpatterns = [
    path("clubs/", listing, name="clubs"),
    path("clubs/new/", new, name="new-club"),
    path("clubs/<slug:slug>/", home, name="club"),
    path("clubs/<slug:slug>/join/", enter, {"joining": True}, name="club-join"),
    path("clubs/<slug:slug>/leave/", enter, {"joining": False}, name="club-leave"),
    path("clubs/<slug:slug>/members/", member_list, name="club-members"),
    path("clubs/<slug:slug>/invite/", for_leaders(invite), name="club-invite"),
    path("clubs/<slug:slug>/settings/", for_leaders(settings), name="club-settings"),
    path("clubs/<slug:slug>/report/", report, name="club-report"),
    path("clubs/<slug:slug>/circuits/new/", for_leaders(edit_circuit), name="new-circuit"),
    path("clubs/<slug:slug>/circuits/<slug:circuit>/", circuit_page, name="circuit"),
    path(
        "clubs/<slug:slug>/circuits/<slug:circuit>/edit/",
        for_leaders(edit_circuit),
        name="edit-circuit",
    ),
]
