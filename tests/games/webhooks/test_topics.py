import json

import pytest
from django.db import transaction

from games.models import Deal, Match
from games.models.webhooks import Delivery
from games.play import writer
from leaderboards.competitions import entries, stages
from tests.leaderboards.leagues.kit import league_of, matches, play_season
from tests.support import events
from tests.support.cast import EVERY_GAME, SEED, play_out
from tests.support.organising import found
from tests.support.rulings import ruled


def told(hook):
    stored = Delivery.objects.filter(hook=hook["id"]).order_by("id")
    return [json.loads(delivery.body)["data"] for delivery in stored]


def test_a_private_match_is_told_to_its_seats_alone(ada, bo, cy, hook_for):
    seated, outside = hook_for(ada), hook_for(cy)
    match = play_out(ada.open_table(bo, private=True))
    (data,) = told(seated)
    assert data == {k: v for k, v in ada.detail(match).items() if k not in ("moves", "invitation")}
    assert told(outside) == []


def test_a_sealed_match_waits_for_its_unsealing(ada, bo, hook_for):
    hook = hook_for(ada)
    match = play_out(ada.open_table(bo, game="link-city", daily=True))
    assert told(hook) == []
    writer.unseal(Deal.objects.get().pk)
    assert [data["id"] for data in told(hook)] == [match]


def test_a_message_is_undone_with_its_cause(ada, bo, hook_for):
    hook, match = hook_for(ada), play_out(ada.open_table(bo), score=False)
    with transaction.atomic():
        writer.finish(match)
        assert len(told(hook)) == 1
        transaction.set_rollback(True)
    assert told(hook) == []


@EVERY_GAME
def test_a_turn_is_told_each_time_that_the_match_begins_to_wait(ada, bo, cy, hook_for, game):
    hook, people = hook_for(bo, "turn.started"), (ada, bo, cy)
    league_of(ada, 2)
    elsewhere = hook_for(bo, "turn.started", league="ladder")
    match, turns, waited = ada.open_table(bo, cy, game=game, seed=SEED), [], False
    for _ in range(25):
        view = bo.view(match)
        turns += [view["turn"]] * (bool(view["legal"]) and not waited)
        waited = bool(view["legal"])
        assert [(data["seat"], data["turn"]) for data in told(hook)] == [(1, n) for n in turns]
        people[view["awaiting"][0]].move(match)
    assert (len(turns) > 1, told(elsewhere)) == (True, [])


def test_a_substitute_is_told_of_the_turn(ada, bo, cy, hook_for):
    hook, match = hook_for(cy, "turn.started"), ada.open_table(bo, seed=SEED)
    writer.ask_for_substitute(match, bo.player, True)
    writer.substitute(match, 1, cy.player)
    assert [data["id"] for data in told(hook)] == [match]


def test_anyone_can_follow_a_league(ada, bo, cy, hook_for):
    league = league_of(ada, 2)
    entries.join(league, bo.player, "")
    concerned = [hook_for(each, "season.finished") for each in (ada, bo)]
    following = hook_for(cy, "match.finished", "season.finished", league="ladder")
    found(ada, slug="ladder")
    deaf = [hook_for(cy, "match.finished", "season.finished"), hook_for(cy, event="ladder")]
    play_season(season := stages.start_next(league))
    for _ in range(2):
        stages.sweep()
    *results, end = told(following)
    assert [data["id"] for data in results] == end["matches"] == matches(season)
    assert (end["league"], end["number"], end["last"]) == ("ladder", 1, False)
    assert [told(hook) for hook in concerned + deaf] == [[end], [end], [], []]


@pytest.mark.parametrize("form", ["swiss", "same-deal"])
def test_a_round_is_told_when_nothing_of_it_is_sealed(ada, cy, hook_for, form):
    events.found(ada, 4, format=form, rounds=1)
    hook = hook_for(cy, "match.finished", "round.finished", event="cup")
    first, second = events.start(ada)
    play_out(first)
    stages.sweep()
    assert len(told(hook)) == (not Match.objects.get(pk=first).sealed) == (form == "swiss")
    events.play_all([second])
    stages.sweep()
    assert [data.get("last") for data in told(hook)] == [None, None, True]


def test_a_start_is_told_once_with_all_of_its_matches(ada, cy, hook_for):
    events.found(ada, 11)
    hook = hook_for(cy, "round.started", event="cup")
    started = events.start(ada)
    (data,) = told(hook)
    assert (data["event"], data["number"], data["matches"]) == ("cup", 1, started)


@pytest.mark.parametrize(("form", "public"), [("swiss", True), ("same-deal", False)])
def test_a_ruling_on_a_sealed_match_is_told_to_its_seats_alone(ada, bo, cy, hook_for, form, public):
    entries.join(events.found(ada, 3, format=form), bo.player)
    seated, following = hook_for(bo, "ruling"), hook_for(cy, "ruling", event="cup")
    channel = hook_for(cy, "ruling", event="cup", format="discord")
    match = next(each for each in events.start(ada) if "bo" in events.seated(each))
    ruled(ada, match, "add-time", seat=0, seconds=60)
    ruled(ada, match, "void")
    assert [data["action"] for data in told(seated)] == ["add-time", "void"]
    assert told(following) == told(seated) * public
    assert told(channel) == told(following)[1:]
