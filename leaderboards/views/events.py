"""An event's pages: its standings, its rounds, its bracket and its deals."""

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import path
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games.boards.registry import board_of
from leaderboards.competitions import founding
from leaderboards.competitions.models import Format, Stage
from leaderboards.competitions.sittings import Round, Sitting
from leaderboards.events import bracket, comparison, knockout
from leaderboards.events.progress import Progress
from leaderboards.forms import EventForm
from leaderboards.views import competitions
from leaderboards.views.competitions import founding_page
from leaderboards.views.event_frame import ROWS, Context, event_page, shared_page

TABLES, ATTEMPTS = 24, 4


def standings(request: HttpRequest, progress: Progress) -> Context:
    page = Paginator(progress.standings, ROWS).get_page(request.GET.get("page"))
    winners = progress.winners[:8]
    named = progress.named([*(row.who for row in page), *winners])
    context: Context = {
        "page": page,
        "rows": [(row, named[row.who]) for row in page],
        "winners": [named[entry] for entry in winners],
    }
    if progress.stages:
        context |= _tables(progress, progress.stages[-1], slice(6))
        if progress.event.cut and not (progress.knockout_rounds or progress.event.over):
            context["last_in_cut"] = next(reversed(progress.knockout_seeds), None)
    return context | {"shown": {*named, *context.get("shown", ())}}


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
        "shown": set(named),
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


urls = [
    path("events/new/", founding_page(EventForm, founding.found_event, "events"), name="new-event"),
    path("events/<slug:slug>/", shared_page(standings), name="event"),
    path("events/<slug:slug>/bracket/", event_page(drawing), name="event-bracket"),
    path("events/<slug:slug>/rounds/<int:number>/", shared_page(tables), name="event-round"),
    path("events/<slug:slug>/rounds/<int:number>/deal/", event_page(deal), name="event-deal"),
]
