"""An event's pages: its standings, its rounds, its bracket and its deals."""

import hashlib
from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.lib.errors import RequestError
from games.boards.registry import board_of
from games.models import UNFINISHED, Match
from leaderboards.competitions import access, founding, versions
from leaderboards.competitions.models import Entry, Format, Stage
from leaderboards.competitions.sittings import Round, Sitting, each
from leaderboards.events import bracket, comparison, knockout
from leaderboards.events.progress import CachedProgress, Progress
from leaderboards.forms import EventForm
from leaderboards.in_person.tables import RealTable, listed
from leaderboards.views import competitions
from leaderboards.views.competitions import founding_page

ROWS, TABLES, ATTEMPTS = 50, 24, 4

Context = dict[str, Any]


def event_page(view: Callable[..., Context]) -> Callable[..., HttpResponse]:
    """Puts a view inside the event's frame. A poll that has seen this version takes a query."""

    @require_safe
    def page(request: HttpRequest, slug: str, **more: int) -> HttpResponse:
        if not (found := versions.of_event_pages(slug)):
            raise access.not_found()
        event, facts = found
        version = hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
        if request.headers.get("X-Seen") == version:
            return HttpResponse(status=204, headers={"X-Now": timezone.now().isoformat()})
        progress = CachedProgress(event)
        context = competitions.head(request, event)
        context |= _own_part(request, progress, context["own_entry"])
        context |= {"progress": progress, "version": version, "view": view.__name__}
        context |= view(request, progress, **more)
        return render(request, f"leaderboards/events/{view.__name__}.html", context)

    return page


def standings(request: HttpRequest, progress: Progress) -> Context:
    page = Paginator(progress.standings, ROWS).get_page(request.GET.get("page"))
    entry = progress.event.entries.filter(player=request.user.pk or 0).values_list("pk").first()
    own = [row for row in progress.standings if (row.who,) == entry]
    rows = [*page, *(row for row in own if row not in page.object_list)]
    winners = progress.winners[:8]
    named = progress.named([*(row.who for row in rows), *winners])
    context = {
        "page": page,
        "rows": [(row, named[row.who]) for row in rows],
        "winners": [named[entry] for entry in winners],
    }
    if progress.stages:
        context |= _tables(progress, progress.stages[-1], slice(6))
        if progress.event.cut and not (progress.knockout_rounds or progress.event.over):
            context["last_in_cut"] = next(reversed(progress.knockout_seeds), None)
    return context


def tables(request: HttpRequest, progress: Progress, number: int) -> Context:
    stage, sittings = find_round(progress, number)
    page = Paginator(sittings, TABLES).get_page(request.GET.get("page"))
    first = (page.number - 1) * TABLES
    return {"page": page} | _tables(progress, stage, slice(first, first + TABLES))


def drawing(request: HttpRequest, progress: Progress) -> Context:
    if (after := progress.event.knockout_after) is None:
        raise RequestError(404, "not_found", _("Only a knockout has a bracket."))
    length, seats = (progress.length or 0) - after, progress.event.seats
    drawn = bracket.draw(progress.knockout_rounds, seats, length, progress.knockout_seeds)
    if not drawn:
        return {"most": bracket.MOST_TABLES}

    def lines(sitting: Sitting, through: set[int]) -> list[Context]:
        seats = range(len(sitting.lineup))
        order = sorted(seats, key=sitting.places.__getitem__) if sitting.places else seats
        return [
            {
                "y": bracket.HEAD + row * bracket.LINE,
                "entry": progress.entries[sitting.lineup[seat]],
                "score": sitting.scores[seat] if sitting.scores else "",
                "forfeit": (forfeit := bool(sitting.forfeits and sitting.forfeits[seat])),
                "letters": 7 if forfeit else 11,
                "through": sitting.lineup[seat] in through,
            }
            for row, seat in enumerate(order)
        ]

    def column(number: int, boxes: list[bracket.Box]) -> Context:
        through = _through(progress, number)
        filled = [(box, lines(box.sitting, through) if box.sitting else []) for box in boxes]
        return {"number": number, "x": boxes[0].x, "boxes": filled}

    columns = [column(after + number, boxes) for number, boxes in drawn.columns]
    return {"drawn": drawn, "columns": columns, "wide": bracket.WIDTH, "line": bracket.LINE}


def deal(request: HttpRequest, progress: Progress, number: int) -> Context:
    stage, sittings = find_round(progress, number)
    if progress.event.format != Format.SAME_DEAL or progress.event.in_person:
        raise RequestError(404, "not_found", _("The tables of this event have different deals."))
    if not _unsealed(stage):
        raise RequestError(403, "sealed", _("This deal is sealed until its last match has ended."))
    board_of(progress.event.game)  # The page is drawn with the game's own templates.
    if not (sizes := comparison.sizes(sittings)):
        return {"stage": stage}
    size = _chosen(request, "size", sizes)
    seat = _chosen(request, "seat", list(range(1, size + 1))) - 1
    attempts = comparison.attempts(progress, sittings, size, seat)
    page = Paginator(attempts, ATTEMPTS).get_page(request.GET.get("page"))
    recaps = comparison.recaps(list(page), seat)
    return {
        "stage": stage,
        "sizes": sizes,
        "size": size,
        "seats": range(1, size + 1),
        "seat": seat + 1,
        "page": page,
        "recaps": recaps,
        "parts": comparison.across([recap.parts for recap in recaps]),
        "choices": comparison.across([recap.choices for recap in recaps]),
    }


def _chosen(request: HttpRequest, name: str, offered: list[int]) -> int:
    return next((n for n in offered if str(n) == request.GET.get(name)), offered[0])


def find_round(progress: Progress, number: int) -> tuple[Stage, Round]:
    if not 1 <= number <= len(progress.stages):
        raise RequestError(404, "not_found", _("That round has not been played."))
    return progress.stages[number - 1], progress.rounds[number - 1]


def _tables(progress: Progress, stage: Stage, shown: slice) -> Context:
    sittings = progress.rounds[stage.number - 1]
    named = progress.named(entry for sitting in sittings[shown] for entry in sitting.lineup)
    return {
        "stage": stage,
        "tables": competitions.tables(progress.event, sittings[shown], named),
        "table_count": len(sittings),
        "through": _through(progress, stage.number),
        "unsealed": progress.event.format == Format.SAME_DEAL and _unsealed(stage),
    }


def _unsealed(stage: Stage) -> bool:
    """A voided match may play the deal on after its round has ended."""
    return bool(stage.finished_at) and not stage.fixtures.filter(match__sealed=True).exists()


def _through(progress: Progress, number: int) -> set[int]:
    """Who went on from that round of a knockout, or would as things stand, or won its final."""
    rounds, number = progress.knockout_rounds, number - (progress.event.knockout_after or 0)
    if not 1 <= number <= len(rounds):
        return set()
    if number < len(rounds):
        return {entry for sitting in rounds[number] for entry in sitting.lineup}
    if len(rounds[-1]) == 1 and rounds[-1][0].status == "counted":
        final = rounds[-1][0]
        return {e for e in final.lineup if final.place_of(e) == 1 and not final.forfeited(e)}
    seed = {entry: number for number, entry in enumerate(progress.knockout_seeds)}
    ready = set(progress.ready)
    settled = (sitting for sitting in rounds[-1] if sitting.status != "playing")
    return {entry for sitting in settled for entry in knockout.going_on(sitting, seed, ready)}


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
        "own_bye_earns": entry and any(result.who == entry.pk for result in progress.results),
        "sitting_out": waiting and not sitting,
        "has_played": entry and any(entry.pk in s.lineup for s in each(progress.rounds)),
    }


def _own_table(progress: Progress, sitting: Sitting | None) -> RealTable | None:
    if not (sitting and sitting.number and progress.event.in_person):
        return None
    seated = listed(progress.stages[-1].fixtures.filter(number=sitting.number)).first()
    return RealTable(seated) if seated else None


urls = [
    path("events/new/", founding_page(EventForm, founding.found_event, "events"), name="new-event"),
    path("events/<slug:slug>/", event_page(standings), name="event"),
    path("events/<slug:slug>/bracket/", event_page(drawing), name="event-bracket"),
    path("events/<slug:slug>/rounds/<int:number>/", event_page(tables), name="event-round"),
    path("events/<slug:slug>/rounds/<int:number>/deal/", event_page(deal), name="event-deal"),
]
