"""What the demo holds. Every match belongs to one of its competitions, and so is marked too."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.boards.registry import BOARDS
from games.clocks.pace import PRESETS
from games.models import Match
from games.play import deals, writer
from leaderboards.competitions import entries, founding, stages
from leaderboards.competitions.models import Competition, Format, Kind
from leaderboards.demo.playing import play_out

ACCOUNTS = 10


class Show(NamedTuple):
    kind: str
    slug: str
    game: str
    seats: int
    entrants: int
    stages: int
    terms: dict[str, Any]


def programme() -> dict[str, Show]:
    league = {"group_size": 5}
    swiss = {"format": Format.SWISS, "rounds": 2}
    same_deal = {"format": Format.SAME_DEAL, "rounds": 1}
    able = [board.game for board in BOARDS.values() if {3, 4} <= set(board.game.seats)]
    first, second = [game.slug for game in able if not game.cooperative][:2]
    in_teams = next(game.slug for game in able if game.cooperative)
    return {
        _("Demo league"): Show(Kind.LEAGUE, "demo-league", first, 4, 10, 1, league),
        _("Demo open"): Show(Kind.EVENT, "demo-open", second, 3, 6, 2, swiss),
        _("Demo team cup"): Show(Kind.EVENT, "demo-teams", in_teams, 3, 9, 1, same_deal),
    }


def site_is_empty() -> bool:
    """Its operator may have made their own account first."""
    people = Player.objects.filter(Q(is_staff=False) | Q(username__istartswith="demo-bot-"))
    return not (people.exists() or Match.objects.exists() or Competition.objects.exists())


def fill() -> Iterator[Competition]:
    """Each competition, once it has been played."""
    bots = [
        Player.objects.create_user(f"demo-bot-{number}", is_bot=True)
        for number in range(1, ACCOUNTS + 1)
    ]
    levels = {bot.pk: "normal" if number % 3 else "easy" for number, bot in enumerate(bots)}
    for name, show in programme().items():
        competition = _found(name, show, bots)
        for _stage in range(show.stages):
            stage = stages.start_next(competition)
            for match in Match.objects.filter(fixture__stage=stage).order_by("fixture__id"):
                play_out(match, levels)
            for deal_id in deals.closed():
                writer.unseal(deal_id)
        stages.end_if_played(competition)
        # Nobody will move for these accounts again, so no player should join and wait for them.
        Competition.objects.filter(pk=competition.pk).update(status=Competition.Status.FINISHED)
        yield competition


def _found(name: str, show: Show, bots: list[Player]) -> Competition:
    competition = founding.found(
        bots[0],
        show.kind,
        PRESETS["relaxed"][1],
        slug=show.slug,
        name=name,
        description=_("Demo data: bots played every match."),
        game=show.game,
        seats=show.seats,
        demo=True,
        **show.terms,
    )
    for number, bot in enumerate(bots[: show.entrants]):
        entries.join(competition, bot, _("Demo team %d") % (number // show.seats + 1))
    return competition
