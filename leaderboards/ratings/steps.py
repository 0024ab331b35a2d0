"""The steps of the fold for a run of matches: what they should be, and how the stored differ.

A step starts from what its players' last stored steps left, so any run can be folded alone.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.db.models import F, OuterRef, QuerySet, Subquery, prefetch_related_objects

from accounts.models import Player
from games.boards.registry import BOARDS
from games.models import Match, Seat
from games.models.known_game import UNKNOWN_LUCK
from games.models.match import had_real_play
from leaderboards.ratings.bots import BotSkills
from leaderboards.ratings.models import Ladder, Rating, RatingChange
from leaderboards.ratings.skill import NEWCOMER, Skill, rate
from leaderboards.rulings.verdict import for_ratings


class Key(NamedTuple):
    """Names a rating, which need not be stored yet."""

    player_id: int
    game: str
    board: str


class Step(NamedTuple):
    key: Key
    finish_order: int
    before: int
    after: int
    mu: float
    sigma: float
    matches: int


class Difference(NamedTuple):
    match: Match
    seat: int
    stored: Step | None
    due: Step | None


def differences(run: Sequence[Match]) -> list[Difference]:
    """The wrong steps of matches in finishing order, with none of their game left out between."""
    run = [match for match in run if BOARDS[match.game].game.luck != UNKNOWN_LUCK]
    if not run:
        return []
    due = dict(_fold(run))
    changes = RatingChange.objects.filter(match__in=run).select_related("rating")
    stored = {(change.match_id, change.seat): _step(change) for change in changes}
    return [
        Difference(match, seat, stored.get((match.id, seat)), due.get((match.id, seat)))
        for match in run
        for seat in range(match.seat_count)
        if stored.get((match.id, seat)) != due.get((match.id, seat))
    ]


def key_of(rating: Rating) -> Key:
    return Key(rating.player_id, rating.game, rating.board)


def ratings_of(keys: set[Key]) -> QuerySet[Rating]:
    """These, and perhaps a few more of the same players."""
    players, games, boards = ({key[part] for key in keys} for part in range(3))
    return Rating.objects.filter(player__in=players, game__in=games, board__in=boards)


def last_steps(ratings: QuerySet[Rating], before: int | None = None) -> dict[Key, Step]:
    own = RatingChange.objects.filter(rating=OuterRef("pk"), finish_order=F("match__finish_order"))
    if before is not None:
        own = own.filter(finish_order__lt=before)
    last = ratings.annotate(last=Subquery(own.order_by("-finish_order").values("pk")[:1]))
    changes = RatingChange.objects.filter(pk__in=last.values("last")).select_related("rating")
    return {step.key: step for step in map(_step, changes)}


def _fold(run: Sequence[Match]) -> Iterator[tuple[tuple[str, int], Step]]:
    rated = [match for match in run if match.rated]
    prefetch_related_objects(rated, "seats__player", "former_seats__player", "rulings")
    keys = {match: _keys(match) for match in rated}
    everyone = {key for table in keys.values() for key in table.values()}
    last = last_steps(ratings_of(everyone), before=run[0].finish_order)
    bots = BotSkills()
    for match, table in keys.items():
        voided, ruled = for_ratings(list(match.rulings.all()))
        if voided or (luck := BOARDS[match.game].game.luck) is None:
            continue
        seats = list(match.seats.all())
        before = [
            bots.of(match, s.bot) if s.bot else _skill(last.get(table[s.number])) for s in seats
        ]
        places = ruled or [seat.earned_place or 0 for seat in seats]
        for number, key in table.items():
            if not (rivals := _rivals(match, seats[number], places, bool(ruled))):
                continue
            compared, old = [number, *rivals], before[number]
            new = rate([before[n] for n in compared], [places[n] for n in compared], luck)[0]
            played = last[key].matches + 1 if key in last else 1
            last[key] = Step(key, match.finish_order or 0, old.shown, new.shown, *new, played)
            yield (match.id, number), last[key]


def _rivals(match: Match, seat: Seat, places: Sequence[int], ruled: bool) -> list[int]:
    """The seats that this one is rated against: those where people's play settled the order."""
    if not (seat.rated and had_real_play(match.seats.all())):
        return []
    rivals = [other for other in match.seats.all() if other.contested and other != seat]
    if seat.forfeit and not ruled:
        rivals = [other for other in rivals if places[other.number] < places[seat.number]]
    elif match.decided_by_bots(match.seats.all()) and not ruled:
        rivals = [other for other in rivals if other.forfeit]
    return [other.number for other in rivals]


def _keys(match: Match) -> dict[int, Key]:
    """Whose rating each seat plays for: its first holder's, whoever came on later."""
    holders: dict[int, Player] = {s.number: s.player for s in match.seats.all() if s.player}
    for former in reversed(list(match.former_seats.all())):
        holders[former.number] = former.player
    people = sum(not player.is_bot for player in holders.values())
    board = Ladder.PLAYERS if people == match.seat_count else Ladder.BOTS
    return {seat: Key(player.pk, match.game, board.value) for seat, player in holders.items()}


def _skill(last: Step | None) -> Skill:
    return Skill(last.mu, last.sigma) if last else NEWCOMER


def _step(change: RatingChange) -> Step:
    return Step(key_of(change.rating), *(getattr(change, name) for name in Step._fields[1:]))
