"""Responses about ratings and competitions. The types' docstrings are published with the API."""

from datetime import date
from typing import Annotated, NotRequired, TypedDict

from games.api.schemas import Page, conflicts
from games.clocks.pace import Clock
from games.schemas import GameId, Moment, one_of
from leaderboards.competitions.models import Admission, Competition, Entry, Format, Repeat, Venue
from leaderboards.profiles.records import GameRecord, GameTally, Tally
from leaderboards.ratings.models import Ladder
from leaderboards.rulings.models import Action

BoardName = Annotated[str, one_of(Ladder.values)]
StageStatus = Annotated[str, one_of(["playing", "finished"])]

CANNOT_START = conflicts(
    "being_played", "too_few_entrants", "paused", "competition_over", "pairings_changed"
)
"""The 409 response to starting a season or a round."""


class Ranked(TypedDict):
    rank: int
    player: str
    bot_account: bool
    matches: int
    provisional: bool
    """Whether it rests on too few matches to be listed unasked."""


class RatedPlayer(Ranked):
    rating: int


class CooperativePlayer(Ranked):
    percentile: float
    """The mean over their daily deals."""


class CatchingUp(TypedDict):
    catching_up: bool
    """Whether these ratings are being recomputed after a ruling, and so may still change."""


class RatingBoard(Page[RatedPlayer], CatchingUp):
    """The leaderboard of a game that has ratings."""

    levels: NotRequired[dict[str, int]]
    """On the bots' board: the fixed rating of each built-in bot."""


class DailyTeam(TypedDict):
    rank: int
    players: list[str]
    score: int
    percentile: float
    bot_finished: bool
    """Whether a bot took over for one of them. Such teams share the last rank, at percentile 0."""
    finished: bool
    """False if the day ended first. Such a team shares the last rank too, and its `score` is 0."""
    forfeits: dict[str, str]
    """For each player who left: `resigned` or `timeout`."""
    match: str | None
    """Null while the deal is sealed."""


class DailyBoard(Page[DailyTeam]):
    """The teams that played one day's deal."""

    day: date
    sealed: bool
    bot_score: int | None
    """What the strongest bot made of the deal. It plays once that is unsealed."""
    streak: int | None
    """The caller's days in a row with a finished try, up to this one. Null if not signed in."""


class RatingStep(TypedDict):
    board: BoardName
    before: int
    after: int
    provisional: bool


class SeatRating(RatingStep):
    """What a match did to one seat's rating."""

    seat: int
    player: str


class MatchRatingList(Page[SeatRating], CatchingUp):
    """What a match did to ratings."""


class CompetitionSummary(TypedDict):
    slug: str
    name: str
    description: str
    rules: str
    """The rules and prizes. This and `description` are in Markdown."""
    entry: Annotated[str, one_of(Admission.values)]
    bot_accounts: bool
    """Whether they may enter."""
    rated: bool
    game: GameId
    seats: int
    """At each table."""
    clock: Clock | None
    points: list[float] | None
    """By place at a full table. Null stands for the usual, which are 10, 6, 3, 1 at four seats."""
    cap: int | None
    """The most entrants. Any more join a waiting list."""
    check_in: bool
    """Whether entrants must check in to be seated."""
    starts_at: Moment | None
    time_zone: str
    stage_minutes: int | None
    """How long a season or round may last."""
    demo: bool
    """Whether it is demo data, played by bots."""
    status: Annotated[str, one_of(Competition.Status.values)]
    paused: bool
    organisers: list[str]
    """With the leaders of its club."""
    club: str | None
    """The slug of its club."""


class StandingRow(TypedDict):
    rank: int
    name: str
    player: str | None
    """Null for an entrant who has no account."""
    bot_account: bool
    team: str | None
    points: float
    adjustment: float
    """How many of the points were added by rulings, or if negative taken away."""
    played: int
    wins: int
    withdrawn: bool


class Entrant(TypedDict):
    """Where the caller stands with a league or an event."""

    state: Annotated[str, one_of(Entry.State.values)]
    team: NotRequired[str | None]
    checked_in: NotRequired[bool]


class AbsenceRecord(TypedDict):
    number: int
    """That of the round or season which is missed."""


class EntrantRecord(TypedDict):
    """Someone's part in a league or an event, as its organisers see it."""

    id: int
    name: str
    player: str | None
    """Null for someone who has no account."""
    team: str | None
    status: Annotated[str, one_of(Entry.State.values)]
    checked_in: bool
    fixed_table: int | None
    """The real table that they keep in every round."""


class ListedEntrant(EntrantRecord):
    absences: list[int]
    """The rounds or seasons that they have said they will miss, past ones too."""


class ClaimRecord(TypedDict):
    """An account's request for the results of someone who was entered by name."""

    id: int
    player: str
    entrant: int
    name: str
    at: Moment


class PairedTable(TypedDict):
    number: int | None
    """Null for a bye."""
    division: str | None
    entrants: list[EntrantRecord]
    """By seat."""


class ComingPairings(Page[PairedTable]):
    """Part of the tables of the coming round or season."""

    number: int
    """That of the round or season."""
    edited: bool
    stamp: str
    """Send it with the start, to start these pairings or none."""


class RosterRow(TypedDict):
    row: int
    name: str
    player: str | None
    team: str | None
    division: int | None
    fault: str | None


class CompetitionState(TypedDict):
    """How a league or an event stands after an organiser's action."""

    status: Annotated[str, one_of(Competition.Status.values)]
    paused: bool
    starts_at: Moment | None
    organisers: list[str]


class LeagueDetail(CompetitionSummary):
    group_size: int | None
    """The size that a division aims at."""
    entrants: int
    seasons: int
    """How many have begun."""


class SeasonSummary(TypedDict):
    number: int
    """From 1."""
    status: StageStatus
    started_at: Moment
    deadline: Moment | None
    finished_at: Moment | None


class DivisionTable(TypedDict):
    tier: int
    """From 1, the highest."""
    name: str
    """Such as `1` or `2B`, without the word "division"."""
    matches: list[str]
    """Their ids."""
    standings: list[StandingRow]


class SeasonDetail(SeasonSummary):
    divisions: list[DivisionTable]


class Champion(TypedDict):
    name: str
    """A player's, or a team's."""
    players: list[str]
    points: float


class SeasonChampions(TypedDict):
    season: int
    finished_at: Moment | None
    champions: list[Champion]
    """Several if they were level, and none if first place rests on forfeits."""


class AllTimeRow(TypedDict):
    """One player's record over a league's finished seasons."""

    rank: int
    name: str
    player: str | None
    titles: int
    top_points: float
    """Those earned in the top tier."""
    best_tier: int
    seasons: int
    played: int
    wins: int | None
    """Null in a league of teams."""


class PathStep(TypedDict):
    """One season of a player's path through the tiers."""

    season: int
    status: StageStatus
    tier: int
    division: str
    team: str | None
    rank: int
    size: int
    """How many players or teams the division had."""
    points: float
    champion: bool


class TierInSeason(TypedDict):
    season: int
    tier: int
    champion: bool


class LeagueCareer(TypedDict):
    league: str
    """Its slug."""
    name: str
    titles: int
    path: list[TierInSeason]
    """Oldest first."""


class EventSummary(CompetitionSummary):
    format: Annotated[str, one_of(Format.values)]
    venue: Annotated[str, one_of(Venue.values)]
    cut: int | None
    """How many play on after the Swiss rounds."""
    repeat: Annotated[str, one_of(Repeat.values)] | None


class EventRound(TypedDict):
    number: int
    """From 1."""
    status: StageStatus
    deadline: Moment | None
    matches: list[str]
    """Their ids."""
    byes: list[str]
    """Who sits this round out."""


class EventDetail(EventSummary):
    planned_rounds: int | None
    next_event: str | None
    """The slug of the next in its series, once that has been founded."""
    rounds: list[EventRound]
    """Those that have begun."""
    standings: list[StandingRow]
    winners: list[str]
    """Empty until it is finished with no table disputed, and if first place rests on a forfeit or
    on byes alone."""


class AnnouncementRecord(TypedDict):
    id: int
    by: str
    text: str
    at: Moment


class RulingRecord(TypedDict):
    """A decision on a match. A field that its action does not use is null."""

    id: int
    match: str | None
    """Null if it is about an entrant, or a table that has no match."""
    action: Annotated[str, one_of(Action.values)]
    summary: str
    """What was done, in a sentence."""
    reason: str
    by: str
    staff: bool
    """Whether it was made as staff, and not as an organiser."""
    at: Moment
    undone: bool
    places: list[int] | None
    seat: int | None
    seconds: int | None
    player: str | None
    """The substitute, or whoever was given the time."""
    replaced: str | None
    entrant: int | None
    """The id of the entrant whose points it is about."""
    points: float | None
    ruling: int | None
    """The ruling that this one undoes."""


class SubstituteRequest(TypedDict):
    wanted: bool
    """Whether an organiser may now give the caller's seat to a substitute."""


class PastRating(RatingStep):
    """What one match did to a player's rating."""

    match: str
    game: GameId
    finished_at: Moment | None


class PastRatingList(Page[PastRating], CatchingUp):
    """Part of a player's rating history."""


class CurrentRating(TypedDict):
    game: GameId
    board: BoardName
    rating: int
    matches: int
    provisional: bool


class PlayerSummary(TypedDict):
    name: str
    bot_account: bool
    ratings: list[CurrentRating]


class PlayerList(Page[PlayerSummary], CatchingUp):
    """Part of the list of players."""


class PlayerProfile(PlayerSummary, CatchingUp):
    games: list[GameRecord]


class OpponentRecord(Tally):
    opponent: str


class HeadToHeadRecord(OpponentRecord):
    player: str
    games: list[GameTally]
