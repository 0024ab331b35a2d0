"""The frame round an event's pages, and their polls.

Hundreds have such a page open at once. So a page has a `#top` that is its reader's own, and a
`#view` that is drawn once for all. A poll is sent `#top` only when something in it has changed.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.boards.registry import BOARDS
from games.models import UNFINISHED, Match
from leaderboards.competitions import access
from leaderboards.competitions.models import Competition, Entry
from leaderboards.competitions.sittings import Sitting, each
from leaderboards.events import news
from leaderboards.events.progress import CachedProgress, Progress
from leaderboards.in_person.tables import RealTable, listed
from leaderboards.views import competitions

ROWS = 50
"""On a page of the standings."""

Context = dict[str, Any]
View = Callable[..., Context]


def event_page(view: View) -> Callable[..., HttpResponse]:
    """For a view whose template extends the frame, and is drawn for each reader."""

    def draw(request: HttpRequest, event: Competition, poll: Context, **more: int) -> HttpResponse:
        context = poll | _top(request, progress := CachedProgress(event))
        return render(request, _template(view), context | view(request, progress, **more))

    return _polled(view, draw)


def shared_page(view: View) -> Callable[..., HttpResponse]:
    """For a view that ignores who reads it, and whose template is only the inside of `#view`.

    Its context has `shown`, the ids of the entries that it names. Only those entrants have it
    drawn for themselves, so that their own row is marked.
    """

    def content(
        request: HttpRequest, progress: Progress, own: int | None, **more: int
    ) -> tuple[SafeString, set[int]]:
        event = progress.event
        context: Context = view(request, progress, **more) | {
            "competition": event,
            "progress": progress,
            "board": BOARDS[event.game],
            "prizes": competitions.prizes(event),
            "own_entry": own and Entry(pk=own),
            "view": view.__name__,
            "user": None,
        }
        return render_to_string(_template(view), context, request), context["shown"]

    def draw(request: HttpRequest, event: Competition, poll: Context, **more: int) -> HttpResponse:
        reading = translation.get_language(), timezone.get_current_timezone_name()
        key = news.digest((poll["news"].version, request.get_full_path(), reading))
        progress = cache(partial(CachedProgress, event))
        if not (drawn := caches["pages"].get(key)):
            caches["pages"].set(key, drawn := content(request, progress(), None, **more))
        if poll["own"].entry in drawn[1]:
            drawn = content(request, progress(), poll["own"].entry, **more)
        context = poll | {"content": drawn[0]}
        if request.headers.get("X-Seen", "").endswith(poll["own"].top):
            return render(request, "leaderboards/events/_news.html", context)
        # Before the first round the top needs no standings, which each check-in changes.
        unstarted = event.status == Competition.Status.OPEN
        context |= _top(request, Progress(event) if unstarted else progress())
        return render(request, "leaderboards/events/base.html", context)

    return _polled(view, draw)


def _polled(view: View, draw: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    def page(request: HttpRequest, slug: str, **more: int) -> HttpResponse:
        seen = request.headers.get("X-Seen", "")
        if not (found := news.read(slug, polling=bool(seen))):
            raise access.not_found()
        event, version = found
        if seen.startswith(version):
            return HttpResponse(status=204, headers={"X-Now": timezone.now().isoformat()})
        latest = news.of(event, version)
        own = latest.of_player(request.user.pk)
        poll = {
            "competition": event,
            "view": view.__name__,
            "round_number": more.get("number"),
            "news": latest,
            "own": own,
            "own_page": own.row // ROWS + 1,
            "version": version + own.top,
        }
        return draw(request, event, poll, **more)

    return page


def _template(view: View) -> str:
    return f"leaderboards/events/{view.__name__}.html"


def _top(request: HttpRequest, progress: Progress) -> Context:
    """Whatever of this can change must be in `news.Own.top`."""
    head = competitions.head(request, progress.event)
    return head | {"progress": progress} | _own_part(request, progress, head["own_entry"])


def _own_part(request: HttpRequest, progress: Progress, entry: Entry | None) -> Context:
    """The reader's tables, as a substitute too, or why an entrant has none in this round."""
    own = Match.objects.filter(
        event=progress.event.slug, status__in=UNFINISHED, seats__player=request.user.pk or 0
    )
    sittings = progress.rounds[-1] if progress.stages else []
    sitting = next((s for s in sittings if entry and entry.pk in s.lineup), None)
    waiting = entry and entry.state == Entry.State.ENTERED and sittings and not progress.event.over
    return {
        "own_matches": list(own.values_list("id", flat=True)),
        "own_table": _own_table(progress, sitting),
        "own_bye": waiting and sitting and sitting.bye,
        "own_bye_earns": entry and sitting and any(r.who == entry.pk for r in progress.results),
        "sitting_out": waiting and not sitting,
        "has_played": entry and any(entry.pk in s.lineup for s in each(progress.rounds)),
    }


def _own_table(progress: Progress, sitting: Sitting | None) -> RealTable | None:
    if not (sitting and sitting.number and progress.event.in_person):
        return None
    seated = listed(progress.stages[-1].fixtures.filter(number=sitting.number)).first()
    return RealTable(seated) if seated else None
