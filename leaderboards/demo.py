"""A site for a newcomer to look round, played by bots.

Its club and competitions are marked as a demo, and every match belongs to one of them.
"""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.boards.registry import BOARDS
from games.bots.protocol import situation
from games.bots.registry import bots_of
from games.clocks.pace import PRESETS
from games.models import Match, Status
from games.models.snapshot import Snapshot
from games.play import deals, writer
from games.play.store.transaction import writing
from leaderboards.clubs import circuits, members
from leaderboards.clubs import founding as clubs
from leaderboards.clubs.models import Club, Joining
from leaderboards.competitions import absences, entries, founding, stages
from leaderboards.competitions.models import Competition, Format, Kind, Venue
from leaderboards.in_person import guests, reporting, scores, tables

ACCOUNTS = 10
CLUB = "demo-club"


class Demo(NamedTuple):
    kind: str
    slug: str
    game: str
    seats: int
    entrants: int
    stages: int
    terms: dict[str, Any]


def programme() -> dict[str, Demo]:
    league = {"group_size": 5}
    swiss = {"format": Format.SWISS, "rounds": 2}
    same_deal = {"format": Format.SAME_DEAL, "rounds": 1}
    able = [board.game for board in BOARDS.values() if {3, 4} <= set(board.game.seats)]
    first, second = [game.slug for game in able if not game.cooperative][:2]
    in_teams = next(game.slug for game in able if game.cooperative)
    return {
        _("Demo league"): Demo(Kind.LEAGUE, "demo-league", first, 4, 10, 3, league),
        _("Demo open"): Demo(Kind.EVENT, "demo-open", second, 3, 6, 2, swiss),
        _("Demo team cup"): Demo(Kind.EVENT, "demo-teams", in_teams, 3, 9, 1, same_deal),
    }


def site_is_empty() -> bool:
    """Its operator may have made their own account first."""
    people = Player.objects.filter(Q(is_staff=False) | Q(username__istartswith="demo-bot-"))
    made = (model.objects.exists() for model in (Match, Competition, Club))
    return not (people.exists() or any(made))


def fill() -> Iterator[Competition]:
    """Each competition, once it has been played."""
    bots = [
        Player.objects.create_user(f"demo-bot-{number}", is_bot=True)
        for number in range(1, ACCOUNTS + 1)
    ]
    levels = {bot.pk: "normal" if number % 3 else "easy" for number, bot in enumerate(bots)}
    club = _found_club(bots)
    for name, demo in programme().items():
        competition = _found(name, demo, bots)
        for begun in range(demo.stages):
            if demo.kind == Kind.LEAGUE and begun == 1:
                absences.declare(competition, bots[2])
            stage = stages.start_next(competition)
            for match in Match.objects.filter(fixture__stage=stage).order_by("fixture__id"):
                play_out(match, levels)
            for deal_id in deals.closed():
                writer.unseal(deal_id)
        stages.end_if_played(competition)
        # Nobody will move for these accounts again, so no player should join and wait for them.
        Competition.objects.filter(pk=competition.pk).update(status=Competition.Status.FINISHED)
        yield competition
    yield _hold_evening(bots)
    events = ["demo-open", "demo-teams", "demo-evening"]
    circuits.create(club, bots[0], "demo-circuit", name=_("Demo circuit"), events=events, best_of=2)


def _found_club(bots: list[Player]) -> Club:
    about = _("Demo data: its members are bots.")
    club = clubs.found(
        bots[0], CLUB, _("Demo club"), description=about, joining=Joining.INVITATION, demo=True
    )
    for bot in bots[1:]:
        members.join(club, bot, club.invitation)
    members.set_leader(club, bots[0], bots[1].username, True)
    return club


def _hold_evening(bots: list[Player]) -> Competition:
    """An in-person event with guests. Nobody sat at its tables, so its scores are drawn by lot."""
    game = next(iter(programme().values())).game
    terms = {"format": Format.SWISS, "rounds": 2, "venue": Venue.IN_PERSON}
    about = _("Demo data: its guests and scores are made up.")
    demo = Demo(Kind.EVENT, "demo-evening", game, 4, 5, 2, terms | {"description": about})
    event, chance = _found(_("Demo evening"), demo, bots[1:]), Random(demo.slug)
    for number in range(1, 4):
        guests.enter(event, bots[0], _("Demo guest %d") % number)
    for _round in range(demo.stages):
        stages.start_next(event)
        stage = event.stages.latest("number")
        for fixture in stage.fixtures.all():
            table = tables.find(stage, fixture.number or 0)
            drawn = scores.read(table, chance.sample(range(40, 70), demo.seats), checked=True)
            organiser = reporting.Sender(None, bots[0], organiser=True)
            reporting.send(table, organiser, reporting.Action.RESULT, drawn)
    return event


def _found(name: str, demo: Demo, bots: list[Player]) -> Competition:
    competition = founding.found(
        bots[0],
        demo.kind,
        PRESETS["relaxed"][1],
        slug=demo.slug,
        name=name,
        club=CLUB,
        game=demo.game,
        seats=demo.seats,
        demo=True,
        **{"description": _("Demo data: bots played every match."), **demo.terms},
    )
    for number, bot in enumerate(bots[: demo.entrants]):
        entries.join(competition, bot, _("Demo team %d") % (number // demo.seats + 1))
    return competition


def play_out(match: Match, levels: Mapping[int, str]) -> None:
    """Plays a match to its end with no worker. `levels` says which bot moves for each account."""
    now, chance = match.snapshot(match.load_seats()), Random(match.id)
    with writing():  # One commit for the match, and not one for each move.
        while now.status == Status.PLAYING:
            now = _moved(now, levels, chance)
    writer.finish(match.id)


def _moved(now: Snapshot, levels: Mapping[int, str], chance: Random) -> Snapshot:
    bots, everyone = bots_of(now.game), frozenset(range(now.seat_count))
    for number in now.rules.awaiting(now.position):
        seat = now.seats[number]
        player = seat.player or 0
        think = bots.get(levels[player], bots["normal"])
        move = think(situation(now.rules, now.position, number, everyone), chance)
        if move is not None:
            return writer.move(now.id, player, seat.turn, msgspec.to_builtins(move))
    raise RuntimeError(f"Every bot is waiting for another in match {now.id}.")
