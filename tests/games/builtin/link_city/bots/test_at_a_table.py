"""Through the real thinker, writer and chat."""

from games import tasks
from games.bots import thinker
from games.models import ChatLine, Match, Move
from games.play import writer
from tests.support.cast import SEED


def bot_is_mayor(ada, level):
    """Round 2, with the cones down."""
    match = ada.open_table(game="link-city", bots=[level], seed=SEED)
    while (seen := ada.view(match))["view"]["round"] < 2 or seen["view"]["phase"] != "plan":
        ada.move(match) if seen["legal"] else tasks.move_bots(match)
    return match


def said(ada, match):
    return [line["text"] for line in ada.get(f"matches/{match}/chat/").json()["results"]]


def test_a_bot_mayor_shows_and_says_nothing_until_the_reveal(ada):
    match = bot_is_mayor(ada, "strong")
    before, [on_its_vote] = ada.view(match), said(ada, match)
    assert ": beside " in on_its_vote
    while (seen := ada.view(match))["view"]["phase"] == "plan":
        assert seen == before
        tasks.move_bots(match)
    assert Move.objects.filter(seat=1, move__type="flip").exists()
    assert seen["seq"] == before["seq"] + 1
    assert said(ada, match) == [on_its_vote]

    ada.move(match)
    tasks.move_bots(match)
    assert said(ada, match)[1].startswith(("The plan had ", "I saw no strong link for "))


def test_a_bot_that_fails_does_not_plan_in_the_order_shown(ada, monkeypatch):
    def fail(*_):
        raise thinker.BotFailed("broken")

    match = bot_is_mayor(ada, "easy")
    monkeypatch.setattr(thinker, "ask", fail)
    monkeypatch.setattr("secrets.choice", lambda moves: moves[-1])
    tasks.move_bots(match)
    assert Move.objects.latest("pk").move["pairing"] == ada.view(match)["view"]["locations"][::-1]


def test_bots_finish_for_people_who_leave_a_pack_of_strange_words(ada, bo):
    words = [f"Zone {number}" for number in range(56)]
    match = ada.open_table(bo, game="link-city", options={"words": words})
    for person in (ada, bo):
        writer.resign(match, person.player)
    for _ in range(100):
        tasks.move_bots(match)
    assert Match.objects.get().status == "scoring"
    assert ChatLine.objects.filter(text__startswith="Only a guess").count() == 6
