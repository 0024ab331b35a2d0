"""An in-person event's pages for the room: pairings by name, the projector, check-in, claims."""

from urllib.parse import urlsplit

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from accounts.authentication import caller, guests
from accounts.lib.errors import RequestError
from accounts.lib.parsing import one_line
from accounts.lib.qr import qr_svg
from leaderboards.competitions import access, entries
from leaderboards.competitions.models import Competition, Entry, Kind
from leaderboards.events.progress import Progress
from leaderboards.in_person import claims, desk, names, room
from leaderboards.views import competitions
from leaderboards.views.event_frame import Context, event_page, shared_page
from leaderboards.views.events import find_round

ROWS = 100


class ClaimForm(forms.Form):
    entry = forms.ModelChoiceField(Entry.objects.none(), label=gettext_lazy("You were entered as"))


def by_name(request: HttpRequest, progress: Progress, number: int) -> Context:
    desk.require_in_person(progress.event)
    stage, search = find_round(progress, number)[0], one_line(request.GET.get("name", ""))
    places = room.by_name(progress.event, number)
    found = [place for place in places if names.fits(place.name, search)] if search else places
    page = Paginator(found, ROWS).get_page(request.GET.get("page"))
    return {"stage": stage, "name": search, "page": page, "shown": {p.entry for p in page}}


def projector(request: HttpRequest, progress: Progress) -> Context:
    """Entrants before the first round, pairings during each, and standings in between."""
    desk.require_in_person(event := progress.event)
    if not progress.stages:
        here = entries.ready(event)
        return {"here": sorted(here, key=lambda e: names.plain(e.name))} | poster(request, event)
    stage, show = progress.stages[-1], request.GET.get("show")
    if show not in ("names", "tables", "standings"):
        show = "standings" if stage.finished_at or event.over else "names"
    context: Context = {"stage": stage, "show": show}
    context["out"] = [s.number for s in progress.rounds[-1] if s.status == "playing"]
    if show == "standings":
        named = names.of(event)
        return context | {"rows": [(row, named[row.who]) for row in progress.standings]}
    places = room.by_name(event, stage.number)
    return context | {"places": places, "tables": room.by_table(places)}


def poster(request: HttpRequest, event: Competition) -> Context:
    """The context of `_poster.html`."""
    address = request.build_absolute_uri(reverse("event-arrive", args=[event.slug]))
    return {
        "address": address,
        "code": qr_svg(address, _("QR code for checking in")),
        "unreachable": urlsplit(address).hostname in ("127.0.0.1", "localhost", "::1"),
    }


@require_http_methods(["GET", "HEAD", "POST"])
def arrive(request: HttpRequest, slug: str) -> HttpResponse:
    """Where the QR code at the door leads. One tap enters a player, and checks them in."""
    desk.require_in_person(event := access.find(Kind.EVENT, slug))
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            entry = entries.join(event, caller(request), request.POST.get("team", ""))
            if entry.state == Entry.State.ENTERED:
                entries.check_in(event, caller(request))
                messages.success(request, _("You are checked in. Your table will show here."))
            return redirect(event)
        except RequestError as error:
            messages.error(request, error.detail)
    return render(request, "leaderboards/room/arrive.html", competitions.head(request, event))


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def claim(request: HttpRequest, slug: str) -> HttpResponse:
    desk.require_in_person(event := access.find(Kind.EVENT, slug))
    guests.require_member(player := caller(request))
    form = ClaimForm(request.POST if request.method == "POST" else None)
    form.fields["entry"].queryset = event.entries.filter(player=None).order_by("entered_as")  # type: ignore[attr-defined]
    context: Context = {"competition": event, "form": form}
    try:
        claims.require_no_results(event, player)
        if form.is_valid():
            claims.ask(event, player, form.cleaned_data["entry"])
            return redirect(request.path)
    except RequestError as error:
        context["obstacle"] = error.detail
    context["asked"] = claims.pending(event).filter(player=player).first()
    return render(request, "leaderboards/room/claim.html", context)


urls = [
    path("events/<slug:slug>/rounds/<int:number>/names/", shared_page(by_name), name="event-names"),
    path("events/<slug:slug>/projector/", event_page(projector), name="event-projector"),
    path("events/<slug:slug>/here/", arrive, name="event-arrive"),
    path("events/<slug:slug>/claim/", claim, name="event-claim"),
]
