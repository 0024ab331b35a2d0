"""The routes of leagues, events and rulings."""

from config.openapi.operation import Operation
from games.api.schemas import Page
from games.api.serializers import Paged
from leaderboards.api import schemas
from leaderboards.api.competitions import Joining
from leaderboards.api.events import Filters, NewEvent
from leaderboards.api.leagues import LeagueQuery, NewLeague
from leaderboards.api.rulings import MatchQuery, NewRuling, WantedSubstitute

_FOUNDING = "You become its organiser, without being entered."
_STARTING = ("being_played", "too_few_entrants", "paused", "competition_over")


def _entering(kind: str) -> list[Operation]:
    fixed, name = {"kind": f"{kind}s"}, kind.title()
    return [
        Operation(
            "POST {kind}/{slug}/join/",
            f"join{name}",
            f"Enter the {kind}",
            schemas.Entrant,
            body=Joining,
            fixed=fixed,
            conflicts=("competition_over", "competition_full", "team_full"),
        ),
        Operation(
            "POST {kind}/{slug}/leave/",
            f"leave{name}",
            f"Withdraw from the {kind}",
            schemas.Entrant,
            "It also resigns your running matches there.",
            fixed=fixed,
            conflicts=("not_entered",),
        ),
        Operation(
            "POST {kind}/{slug}/check-in/",
            f"checkInTo{name}",
            "Check in",
            schemas.Entrant,
            fixed=fixed,
            conflicts=("not_entered",),
        ),
        Operation(
            "GET {kind}/{slug}/announcements/",
            f"list{name}Announcements",
            "List its announcements, newest first",
            Page[schemas.AnnouncementRecord],
            query=Paged,
            fixed=fixed,
        ),
        Operation(
            "GET {kind}/{slug}/rulings/",
            f"list{name}Rulings",
            "List its rulings, newest first",
            Page[schemas.RulingRecord],
            query=Paged,
            fixed=fixed,
        ),
    ]


LEAGUES = [
    Operation(
        "GET leagues/", "listLeagues", "List leagues", Page[schemas.LeagueDetail], query=LeagueQuery
    ),
    Operation(
        "POST leagues/",
        "foundLeague",
        "Found a league",
        schemas.LeagueDetail,
        _FOUNDING,
        status=201,
        body=NewLeague,
        conflicts=("slug_taken",),
        example={"slug": "harbour", "name": "Harbour League", "game": "cities", "seats": 3},
    ),
    Operation("GET leagues/{slug}/", "getLeague", "Read a league", schemas.LeagueDetail),
    Operation(
        "GET leagues/{slug}/seasons/",
        "listSeasons",
        "List seasons",
        Page[schemas.SeasonSummary],
        query=Paged,
    ),
    Operation(
        "POST leagues/{slug}/seasons/",
        "startSeason",
        "Start the next season now",
        schemas.SeasonDetail,
        "For an organiser.",
        status=201,
        conflicts=_STARTING,
    ),
    Operation(
        "GET leagues/{slug}/seasons/{number}/",
        "getSeason",
        "Read a season's divisions and standings",
        schemas.SeasonDetail,
    ),
    *_entering("league"),
]

EVENTS = [
    Operation(
        "GET events/",
        "listEvents",
        "List events, newest first",
        Page[schemas.EventSummary],
        query=Filters,
    ),
    Operation(
        "POST events/",
        "foundEvent",
        "Found an event",
        schemas.EventDetail,
        _FOUNDING,
        status=201,
        body=NewEvent,
        conflicts=("slug_taken",),
        example={
            "slug": "spring-open",
            "name": "Spring Open",
            "game": "two-cities",
            "seats": 4,
            "format": "swiss",
            "rounds": 3,
        },
    ),
    Operation(
        "GET events/{slug}/",
        "getEvent",
        "Read an event's rounds and standings",
        schemas.EventDetail,
    ),
    Operation(
        "POST events/{slug}/rounds/",
        "startRound",
        "Pair and start the next round now",
        schemas.EventRound,
        "For an organiser.",
        status=201,
        conflicts=_STARTING,
    ),
    *_entering("event"),
]

RULINGS = [
    Operation(
        "GET rulings/",
        "listRulings",
        "List the rulings on public matches",
        Page[schemas.RulingRecord],
        query=Paged,
    ),
    Operation(
        "GET matches/{match_id}/rulings/",
        "listMatchRulings",
        "List a match's rulings, newest first",
        Page[schemas.RulingRecord],
        query=MatchQuery,
    ),
    Operation(
        "POST matches/{match_id}/rulings/",
        "makeRuling",
        "Rule on a match",
        schemas.RulingRecord,
        "For its organiser, or staff. Each action takes exactly the fields that name it. "
        "Whoever has or had a seat gets 403 `own_table`, unless they give time to another seat.",
        status=201,
        body=NewRuling,
        conflicts=(
            "no_change",
            "not_started",
            "not_playing",
            "not_finished",
            "seat_in_use",
            "superseded",
        ),
        example={"action": "void", "reason": "Two seats were played from one account."},
    ),
    Operation(
        "POST matches/{match_id}/substitute-request/",
        "askForSubstitute",
        "Ask the organisers for a substitute",
        schemas.SubstituteRequest,
        "In a league or an event. Your clock runs on until they seat one.",
        body=WantedSubstitute,
        conflicts=("not_playing",),
    ),
]
