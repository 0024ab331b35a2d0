"""A league's pages. Each shows one division, so that it is as short for 1,000 players as for 7."""

from itertools import groupby
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.lib.errors import RequestError
from accounts.lib.parsing import one_line
from games.views.lobby import own_rows
from leaderboards.competitions import access, founding
from leaderboards.competitions.models import Competition, Entry, Kind, Stage
from leaderboards.forms import LeagueForm
from leaderboards.leagues import all_time, divisions, history, ladder, running
from leaderboards.leagues.cross_table import cross_table
from leaderboards.leagues.divisions import Side
from leaderboards.leagues.overview import overview
from leaderboards.views.competitions import TableCard, founding_page, head, tables

ENTRANTS_SHOWN = 100
RECORDS_SHOWN = 25
SEASONS_SHOWN = 12
PAST_SEASONS_SHOWN = 20
CHAMPIONS_SHOWN = 5


class Row(NamedTuple):
    side: Side
    own: bool
    climb: int
    """The tiers gained for the next season, or below 0 those lost."""


class TeamLine(NamedTuple):
    card: TableCard
    team: str
    own: bool
    score: int | None
    forfeit: bool


@require_safe
def league_page(
    request: HttpRequest, slug: str, season: int | None = None, division: str = ""
) -> HttpResponse:
    league = access.find(Kind.LEAGUE, slug)
    context = head(request, league)
    context |= {"shape": ladder.shape(league), "deal_count": running.DEALS}
    own = context["own_entry"]
    context["offers_push"] = own and own.state == Entry.State.ENTERED and not league.over
    latest = league.stages.last()
    shown = latest if season is None else league.stages.filter(number=season).first()
    if shown:
        context |= _season(request, league, shown, division) | {"latest": latest}
        if own:
            context["careers"] = history.careers([own])
        if context["own_running"] and shown == latest:
            rows = own_rows(own.player)
            context["own_matches"] = [row for row in rows if row["match"].league == league.slug]
    elif season is None:
        entered = league.entries.filter(state=Entry.State.ENTERED).select_related("player")
        context["page"] = Paginator(entered, ENTRANTS_SHOWN).get_page(request.GET.get("page"))
    else:
        raise RequestError(404, "not_found", _("%s has had no such season.") % league)
    return render(request, "leaderboards/leagues/league.html", context)


@require_safe
def player_path(request: HttpRequest, slug: str, name: str = "") -> HttpResponse:
    league, name = access.find(Kind.LEAGUE, slug), one_line(name or request.GET.get("name", ""))
    entry = history.find(league, name)
    placements = entry.placements.select_related("stage").order_by("-stage__number")
    page = Paginator(placements, SEASONS_SHOWN).get_page(request.GET.get("page"))
    steps = history.path(league, entry, list(page))
    context = {
        "competition": league,
        "entry": entry,
        "page": page,
        "steps": steps,
        "careers": history.careers([entry]),
        "missed": [
            each.number for each in entry.absences.filter(number__lte=league.stages.count())
        ],
    }
    return render(request, "leaderboards/leagues/path.html", context)


@require_safe
def history_page(request: HttpRequest, slug: str) -> HttpResponse:
    """The all-time table and the seasons, each with pages of its own."""
    league = access.find(Kind.LEAGUE, slug)
    records = all_time.table(league)
    page = Paginator(records, RECORDS_SHOWN).get_page(request.GET.get("page"))
    own = league.entries.filter(player_id=request.user.pk or 0).values_list("pk", flat=True).first()
    shown = [each for each in records if each.entry == own and each not in page] + list(page)
    shown.sort(key=lambda each: each.rank)
    entries = league.entries.select_related("player").in_bulk([each.entry for each in shown])
    ended = league.stages.exclude(finished_at=None).reverse()
    seasons = Paginator(ended, PAST_SEASONS_SHOWN).get_page(request.GET.get("seasons"))
    context = {
        "competition": league,
        "page": page,
        "rows": [(each, entries[each.entry], each.entry == own) for each in shown],
        "seasons": seasons,
        "titles": history.titles(league, list(seasons)),
    }
    return render(request, "leaderboards/leagues/history.html", context)


def _season(request: HttpRequest, league: Competition, season: Stage, name: str) -> dict[str, Any]:
    """The context for one division: the one named, or the reader's own, or the top one."""
    own = season.placements.filter(entry__player_id=request.user.pk or 0).first()
    name = name.upper() or (own.name if own else "")
    rungs, following = overview(league, season)
    if not (rung := next((each for each in rungs if name in ("", each.name)), None)):
        raise RequestError(404, "not_found", _("That season has no such division."))
    (division,) = divisions.read(league, Q(stage=season, division=rung.number))
    # Before any result, a forecast would only show the order of joining.
    marked = any(side.standing.played for side in division.sides) or season != league.stages.last()
    following = following if marked else {}
    rows = [
        Row(
            side,
            any(own and own.entry_id == entry.pk for entry in side.entries),
            division.tier - following.get(side.entries[0].pk, division.tier),
        )
        for side in division.sides
    ]
    entries = {entry.pk: entry for side in division.sides for entry in side.entries}
    cards = tables(league, division.sittings, entries)
    ended = league.stages.exclude(finished_at=None).filter(number__lte=season.number)
    return {
        "season": season,
        "division": division,
        "own_division": own and own.name,
        "ladder": [(tier, list(row)) for tier, row in groupby(rungs, lambda each: each.tier)],
        "rows": rows,
        "marked": marked,
        "cross_table": cross_table(league, division),
        "tables": cards,
        "deals": _deals(cards, rows) if league.in_teams else None,
        "titles": history.titles(league, list(ended.reverse()[:CHAMPIONS_SHOWN])),
    }


def _deals(cards: list[TableCard], rows: list[Row]) -> list[list[TeamLine]]:
    """The teams' tables, a deal at a time."""
    row_of = {entry: row for row in rows for entry in row.side.entries}

    def line(card: TableCard) -> TeamLine:
        first, forfeit = card.lines[0], any(each.forfeit for each in card.lines)
        row = row_of[first.entry]
        return TeamLine(card, row.side.name, row.own, first.score, forfeit)

    deals = groupby(cards, lambda card: card.sitting.deal)
    return [[line(card) for card in deal] for _deal, deal in deals]


urlpatterns = [
    path(
        "leagues/new/",
        founding_page(LeagueForm, founding.found_league, "leagues"),
        name="new-league",
    ),
    path("leagues/<slug:slug>/", league_page, name="league"),
    path("leagues/<slug:slug>/seasons/<int:season>/", league_page, name="league"),
    path("leagues/<slug:slug>/seasons/<int:season>/<slug:division>/", league_page, name="league"),
    path("leagues/<slug:slug>/history/", history_page, name="league-history"),
    path("leagues/<slug:slug>/players/", player_path, name="league-path"),
    path("leagues/<slug:slug>/players/<str:name>/", player_path, name="league-path"),
]
