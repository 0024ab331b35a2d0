"""Matches of each game, a league and an event online, and what people do around a match."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from games import tasks
from games.clocks.pace import Clock
from games.models import Analysis, BotRun, ChatLine, Deal, Match
from games.play import writer
from games.rules.registry import GAMES
from leaderboards.competitions import entries, founding, stages
from scripts.fixture_site.facts import Facts, accepted
from tests.support.cast import play_out
from tests.support.rulings import ruled
from tests.support.stored_site import BANK


def matches(ada: Any, bo: Any, cy: Any) -> str:
    """Gives the match that has chat."""
    for game in GAMES:
        play_out(ada.open_table(bo, cy, game=game))
        running = ada.open_table(bo, game=game, bots=["easy"], clock={"bank": BANK})
        play_out(running, moves=14, score=False)
    # Not in Link City, where a seat may have to keep silent.
    talkative = Match.objects.get(game="cities", status="playing").id
    accepted(ada.post(f"matches/{talkative}/chat/", text="Olá, “neighbour” 🏙"))
    accepted(bo.get(f"matches/{talkative}/chat/"))
    return talkative


def competitions(referee: Any, *people: Any) -> None:
    """The league's season is over, and the event is in the middle of its round."""
    for kind, game, terms in (
        ("league", "two-cities", {"group_size": 3}),
        ("event", "cities", {"format": "swiss", "rounds": 1}),
    ):
        terms = terms | {"slug": "old", "name": f"An old {kind}", "game": game, "seats": 3}
        competition = founding.found(people[0].player, kind, Clock(BANK, 0), **terms)
        for person in people:
            entries.join(competition, person.player)
        stage = stages.start_next(competition)
        assert stage is not None
        assert stage.deadline is None
        for match in Match.objects.filter(fixture__stage=stage):
            if kind == "league":
                last = play_out(match.id)
            else:
                play_out(match.id, moves=5, score=False)
        stages.end_if_played(competition)
    ruled(referee, last, "void")  # Nobody rules on their own match.


def study(facts: Facts, ada: Any) -> None:
    """A note, a branch and its analysis. The branch is late, so there is little to judge."""
    played = Match.objects.get(game="cities", status="finished")
    accepted(ada.put(f"matches/{played.id}/note/", text="Parks first, next time"))
    facts.answer(ada, f"matches/{played.id}/note/", "text")

    late = {"move": played.moves.count() - 24, "seat": ada.view(played.id)["seat"], "level": "easy"}
    branch = play_out(accepted(ada.post(f"matches/{played.id}/branches/", **late))["id"])
    facts.answer(ada, f"matches/{branch}/", "rules_version branched_at")

    accepted(ada.post(f"matches/{branch}/analysis/"))
    while working := Analysis.objects.filter(due_at__isnull=False).first():
        tasks.analyse(working.pk)
    facts.answer(ada, f"matches/{branch}/analysis/", "status decisions n cost flagged expected")


def daily_deal(facts: Facts, ada: Any, french: Any) -> None:
    """Yesterday's, closed and ranked. The real bots play in it, and so make their remarks."""
    match = accepted(ada.post("matches/", game="link-city", daily=True))["id"]
    while (view := ada.view(match))["status"] == "playing":
        if view["legal"]:
            accepted(ada.move(match))
        else:
            tasks.move_bots(match)
    tasks.score(match)

    day = timezone.now().date() - timedelta(days=1)
    Deal.objects.update(day=day, closes_at=timezone.now())
    writer.unseal(Deal.objects.get().pk)
    while run := BotRun.objects.filter(due_at__isnull=False).first():
        tasks.run_bot(run.pk)
    assert BotRun.objects.get().score is not None
    keys = "sealed bot_score results rank players score percentile match"
    facts.answer(ada, f"leaderboards/link-city/?day={day}&board=bots", keys)

    # The stored text is English, so French can only have come from the facts.
    remarks = ChatLine.objects.filter(room__match=match, remark__isnull=False)
    assert remarks.exists()
    facts.answer(ada, f"matches/{match}/chat/", "results seat")
    english = list(remarks.values_list("text", flat=True))
    facts.page(french, f"/api/v1/matches/{match}/chat/", '"text":', hides=english)
