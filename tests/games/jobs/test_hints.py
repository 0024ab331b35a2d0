from dataclasses import replace
from random import Random

import pytest
from django.db import IntegrityError, connection, transaction

from accounts.lib.errors import RequestError
from games import limits, tasks
from games.bots import registry, thinker
from games.bots.protocol import situation
from games.jobs import bot_turns, hints
from games.models import ChatLine, Deal, Hint, Job, Match
from games.play import deals, writer
from games.play.match_spec import Table
from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME, SEED, play_out, refusal
from tests.support.waiting import until


def ask(person, match):
    return person.post(f"matches/{match}/hint/")


def read(person, match):
    return person.get(f"matches/{match}/hint/")


def think():
    for seat in Hint.objects.values_list("pk", flat=True):
        tasks.think_hint(seat)


def test_a_practice_match_is_unrated_and_says_so_and_so_is_its_rematch(ada, bo):
    match = ada.open_table(bo, hints=True, rated=True)
    assert "Practice · unrated" in bo.browser().get(f"/matches/{match}/").text
    again = bo.post(f"matches/{play_out(match)}/rematch/").json()
    for detail in (bo.detail(match), again):
        assert (detail["hints"], detail["rated"]) == (True, False)
    assert "Practice, with hints" in bo.browser().get(f"/matches/{again['id']}/").text


def test_the_table_form_makes_one(ada):
    fields = {"seats": 3, "bots": 1, "level": "easy", "rated": "on", "hints": "on"}
    ada.browser().post("/games/cities/new/", fields)
    assert Match.objects.values_list("hints", "rated", "guided").get() == (True, False, False)


@pytest.mark.parametrize(
    "terms",
    [{}, {"rated": False}, {"private": True}, {"seed": SEED}, {"game": "link-city", "daily": True}],
)
def test_no_other_table_gives_hints(ada, bo, terms):
    match = ada.open_table(bo, **terms)
    for door in (ask, read):
        assert refusal(door(ada, match)) == (403, "no_hints")
    assert refusal(ada.post(f"matches/{match}/hint/", hints=True)) == (400, "invalid")
    assert 'id="hint"' not in ada.browser().get(f"/matches/{match}/").text


@pytest.mark.parametrize("kind", ["league", "event", "deal"])
def test_a_competition_neither_gives_hints_nor_can_be_made_to(ada, bo, kind):
    deal = Deal.objects.create(game="cities") if kind == "deal" else None
    table = Table("cities", 2, rated=False, **({} if deal else {kind: "spring"}))
    players = [ada.player, bo.player]
    with pytest.raises(RequestError, match="no hints"):
        writer.start_table(replace(table, hints=True), players, deal)
    match = writer.start_table(table, players, deal)
    assert refusal(ask(bo, match.id)) == (403, "no_hints")
    with pytest.raises(IntegrityError), transaction.atomic():
        Match.objects.update(hints=True)


@pytest.mark.parametrize(
    "terms", [{"daily": True}, {"options": {"words": [f"Zone {n}" for n in range(56)]}}]
)
def test_the_daily_deal_and_strange_words_cannot_be_practised(ada, terms):
    response = ada.post("matches/", game="link-city", seats=2, hints=True, **terms)
    assert refusal(response) == (400, "invalid")


def test_a_copy_of_a_sealed_deal_gives_none(ada, bo):
    match = ada.open_table(bo, game="link-city", hints=True, seed=deals.today("link-city").seed)
    assert refusal(ask(bo, match)) == (403, "no_hints")


def test_only_a_seat_that_owes_a_move_may_ask(ada, bo, cy, stranger):
    match = ada.open_table(bo, hints=True)
    assert refusal(ask(stranger, match))[0] == 401
    assert refusal(ask(cy, match)) == (403, "not_seated")
    assert refusal(ask(cy, ada.open_table(bo, hints=True, private=True))) == (404, "not_found")
    assert refusal(ask(ada, ada.open_table(seats=2, hints=True))) == (409, "not_awaited")
    ada.move(match)
    writer.resign(match, bo.player)
    for person in (ada, bo):
        assert refusal(ask(person, match)) == (409, "not_awaited")


def test_a_hint_has_its_reason_and_is_told_to_nobody_else(ada, bo):
    match = ada.open_table(bo, game="link-city", hints=True, seed=SEED)
    while ada.view(match)["view"]["phase"] != "guess":
        (ada if ada.view(match)["legal"] else bo).move(match)
    before = ada.view(match)
    assert ask(bo, match).json()["status"] == "thinking"
    think()
    hint = read(bo, match).json()
    assert hint["move"] in bo.view(match)["legal"]
    assert ": beside " in hint["reason"]
    assert ada.view(match) == before
    assert refusal(read(ada, match)) == (404, "not_found")
    assert not ChatLine.objects.exists()


@pytest.mark.parametrize("thought_first", [True, False])
def test_it_is_dropped_once_the_position_has_moved_on(ada, bo, thought_first):
    match = ada.open_table(bo, hints=True)
    seq = ask(ada, match).json()["seq"]
    if thought_first:
        think()
    bo.move(match)
    think()
    assert read(ada, match).json() == {
        "status": "dropped",
        "seq": seq,
        "move": None,
        "reason": None,
    }
    assert (Hint.objects.get().move is not None) == thought_first


def test_new_hints_are_limited_in_rate_and_a_repeat_is_free(ada, bo, monkeypatch):
    monkeypatch.setattr(limits, "HINTS", replace(limits.HINTS, count=1, seconds=10**9))
    match = ada.open_table(bo, hints=True)
    assert [ask(ada, match).status_code for _ in range(2)] == [202, 202]
    bo.move(match)
    assert refusal(ask(ada, match)) == (429, "throttled")


def test_a_bot_is_asked_once_outside_any_transaction_and_may_fail(
    transactional_db, ada, bo, monkeypatch
):
    asked = []

    def fail(game, level, facing):
        asked.append((level, connection.in_atomic_block))
        raise thinker.BotFailed("broken")

    monkeypatch.setattr(thinker, "ask", fail)
    match = ada.open_table(bo, game="link-city", hints=True, seed=SEED)
    ask(bo, match)
    think()
    think()
    assert asked == [("strong", False)]
    assert read(bo, match).json()["status"] == "failed"
    assert ask(bo, match).json()["status"] == "thinking"


def test_the_sweep_finds_a_lost_hint_and_in_the_end_gives_up(ada, bo, later):
    match = ada.open_table(bo, hints=True)
    ask(ada, match)
    later(Job.GRACE)
    assert [len(hints.overdue()) for _ in range(2)] == [1, 0]
    later(hints.GIVE_UP_AFTER)
    tasks.sweep()
    assert read(ada, match).json()["status"] == "failed"


@EVERY_GAME
def test_advice_at_a_table_of_people_is_never_to_wait(game):
    rules, chance = GAMES[game].rules, Random(1)
    state = rules.start(bytes.fromhex(SEED), 3, rules.options_type())
    for _ in range(30):
        seat = rules.awaiting(state)[0]
        if optional := rules.optional(state, seat):  # Such as a suggestion, which a bot waits on.
            state = rules.apply(state, seat, optional[0])
        facing = situation(rules, state, seat, frozenset([seat]))
        facing = replace(facing, advising=True, effort=bot_turns.LEAST_EFFORT)
        move = registry.answer(game, registry.strongest_of(game), facing, chance).move
        # A mayor's flip is the one optional move that is a step towards an owed one.
        assert move in facing.legal or (move in facing.optional and rules.unnoticed(move))
        state = rules.apply(state, seat, move)


@pytest.mark.sqlite_only
@EVERY_GAME
def test_a_hint_comes_through_the_real_worker_and_can_be_played(server, game):
    players = server.players(3)
    match = players[0].open_table(*players[1:], game=game, hints=True)
    asker = next(player for player in players if player.view(match)["legal"])
    asker.post(f"matches/{match}/hint/")
    until(lambda: asker.get(f"matches/{match}/hint/")["status"] != "thinking")
    hint = asker.get(f"matches/{match}/hint/")
    assert hint["status"] == "ready"
    assert asker.post(f"matches/{match}/moves/", turn=0, move=hint["move"])["turn"] == 1
