"""In a daily deal, the same play meets the same bots, whatever else happens."""

from datetime import timedelta
from random import Random

import pytest

from games import tasks
from games.bots import thinker
from games.jobs import bot_turns, claims
from games.models import BotRun, Match, Move
from tests.support.cast import EVERY_GAME, play_out, refusal

pytestmark = pytest.mark.sqlite_only


def daily(person, game):
    response = person.post("matches/", game=game, daily=True)
    assert response.status_code == 201, response.json()
    return response.json()["id"]


def log(match):
    return list(Move.objects.filter(match=match).values_list("seat", "move"))


def play(person, match, turns, between=lambda: None):
    """Hasty unless `between` gives the bots a chance before each move."""
    chance = Random(1)
    for _ in range(turns):
        between()
        while not (legal := person.view(match)["legal"]):
            between()
            tasks.move_bots(match)
        assert person.move(match, chance.choice(legal)).status_code == 200


@EVERY_GAME
def test_haste_load_and_a_new_process_change_no_move(ada, bo, game, later, monkeypatch):
    later(timedelta())
    first, second = daily(ada, game), daily(bo, game)
    assert ada.view(first)["seat"] == bo.view(second)["seat"]
    play(ada, first, 7)

    with pytest.raises(thinker.BotFailed):  # So that its process is replaced.
        thinker.ask(game, "no such level", None)
    monkeypatch.setattr(bot_turns, "SHARE", 0)
    monkeypatch.setattr(bot_turns, "_effort", lambda _match: bot_turns.LEAST_EFFORT)
    efforts, ask = set(), thinker.ask
    monkeypatch.setattr(thinker, "ask", lambda *q: efforts.add(q[2].effort) or ask(*q))
    play(bo, second, 7, between=lambda: tasks.move_bots(second))
    assert log(first) == log(second)
    assert len(log(first)) > 7
    assert efforts == {1}


def test_a_bot_that_is_cut_off_is_asked_until_it_answers(ada, bo, later, monkeypatch):
    later(timedelta())
    calm, troubled = daily(ada, "two-cities"), daily(bo, "two-cities")
    ada.move(calm), bo.move(troubled)
    tasks.move_bots(calm)

    def cut_off(*_):
        raise thinker.BotInterrupted("no answer")

    with monkeypatch.context() as patch:
        patch.setattr(thinker, "ask", cut_off)
        for _ in range(bot_turns.TRIES + 2):
            tasks.move_bots(troubled)
            later(claims.CLAIM_TIMEOUT)
    assert len(log(troubled)) == 1
    tasks.move_bots(troubled)
    assert log(troubled) == log(calm)
    assert len(log(calm)) == 4


def test_a_bot_that_raises_makes_the_same_plain_move_for_all(ada, bo, monkeypatch):
    def broken(*_):
        raise thinker.BotFailed("broken")

    monkeypatch.setattr(thinker, "ask", broken)
    first, second = daily(ada, "two-cities"), daily(bo, "two-cities")
    play(ada, first, 4), play(bo, second, 4)
    assert log(first) == log(second)


def test_no_suggestion_races_the_bots(ada):
    match = daily(ada, "two-cities")
    play(ada, match, 3)
    stored = Match.objects.get()
    suggestion = stored.rules.optional(stored.position, ada.view(match)["seat"])[0]
    sent = {name: getattr(suggestion, name) for name in suggestion.__struct_fields__}
    assert ada.view(match)["optional"] == []
    refused = ada.move(match, {"type": "suggest", **sent})
    assert (refusal(refused), refused.json()["reason"]) == ((400, "illegal_move"), "not_your_turn")


def test_the_strong_bot_plays_the_same_seat_once_the_deal_has_closed(ada, later):
    match = play_out(daily(ada, "link-city"))
    day = Match.objects.get().deal.day
    tasks.sweep()
    assert not BotRun.objects.exists()
    later(timedelta(days=1))
    tasks.sweep()
    assert "is playing this deal now" in ada.browser().get("/daily/link-city/", {"day": day}).text
    while run := BotRun.objects.filter(due_at__isnull=False).first():
        tasks.run_bot(run.pk)
    run = BotRun.objects.get()
    assert (run.number, run.levels[run.number]) == (ada.view(match)["seat"], "strong")
    assert ada.get("leaderboards/link-city/", day=day).json()["bot_score"] == run.score >= 4
    page = ada.browser().get("/daily/link-city/", {"day": day}).text
    assert f"The strong bot scored {run.score} " in page
    assert page.count('<article class="card stack">') == 2
