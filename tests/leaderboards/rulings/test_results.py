from datetime import timedelta

import pytest

from accounts.models import Notice
from games import tasks
from games.models import Deal
from leaderboards.competitions import fixtures
from leaderboards.competitions.points import by_table
from leaderboards.models import DailyResult, Ruling
from tests.support.cast import play_out, refusal
from tests.support.rulings import Cup, ratings, result, rule, ruled
from tests.support.social import inbox_of


def test_an_organisers_void_changes_standings_and_history_and_can_be_undone(
    cup, running, olga, ada, stranger
):
    def earned():
        return list(by_table(fixtures.read(cup.stage.fixtures.all()), cup.competition.prizes))

    match = play_out(running)
    before, points, rated = ada.detail(match), earned(), ratings()
    cursor = stranger.get("matches/").json()["cursor"]
    void = ruled(olga, match, "void", reason="Seats <b>talked</b>.")
    again = stranger.get("matches/", cursor=cursor).json()["results"]
    assert [(each["id"], each["voided"]) for each in again] == [(match, True)]
    assert (earned(), ratings(), ada.detail(match)["moves"]) == ([], rated, before["moves"])
    told = Notice.objects.filter(kind="ruling")
    assert inbox_of(ada)[-1].endswith("The match was voided. Reason: Seats <b>talked</b>.")
    assert sorted(notice.player.username for notice in told) == ["ada", "bo", "cy"]

    ruled(olga, match, "undo", ruling=void)
    assert (ada.detail(match), earned()) == (before, points)
    for address in (f"matches/{match}/rulings/", "events/cup/rulings/"):
        record = stranger.get(address).json()["results"]
        assert [(r["action"], r["by"], r["undone"]) for r in record] == [
            ("undo", "olga", False),
            ("void", "olga", True),
        ]
        assert "Seats &lt;b&gt;talked" in stranger.browser().get(f"/{address}").text


def test_restoring_clears_a_void_and_then_gives_back_the_places(running, olga):
    _, earned = result(play_out(running))
    ruled(olga, running, "set-places", places=[1, 1, 1])
    ruled(olga, running, "void")
    ruled(olga, running, "restore")
    assert result(running) == (False, [1, 1, 1])
    last = ruled(olga, running, "restore")
    assert result(running) == (False, earned)
    assert refusal(rule(olga, running, "restore")) == (409, "no_change")
    ruled(olga, running, "undo", ruling=last)
    assert result(running) == (False, [1, 1, 1])


def test_only_its_own_organisers_and_staff_rule(running, ada, bo, olga, staff, stranger):
    Cup(ada, "hers")
    casual, private = ada.open_table(bo), ada.open_table(bo, private=True)
    assert refusal(rule(stranger, running, "void"))[0] == 401
    assert refusal(rule(ada, running, "void")) == (403, "not_organiser")
    assert refusal(rule(olga, casual, "void")) == (403, "not_organiser")
    assert refusal(rule(olga, private, "void")) == refusal(rule(olga, "none", "void"))
    for match in (running, casual, private):
        ruled(staff, match, "void")


def test_an_organiser_cannot_override_staff(running, olga, staff):
    hers = ruled(olga, play_out(running), "void")
    theirs = ruled(staff, running, "void")
    assert ratings() == ([], [])
    for action, details in [
        ("restore", {}),
        ("set-places", {"places": [1, 2, 3]}),
        ("undo", {"ruling": theirs}),
        ("undo", {"ruling": hers}),
    ]:
        assert refusal(rule(olga, running, action, **details)) == (403, "ruled_by_staff")
    ruled(staff, running, "undo", ruling=theirs)
    struck = ruled(olga, running, "set-places", places=[1, 2, 3])
    ruled(staff, running, "undo", ruling=struck)
    assert refusal(rule(olga, running, "set-places", places=[1, 2, 3])) == (403, "ruled_by_staff")


def test_a_ruling_before_the_end_reaches_ratings_only_from_staff(cup, ada, bo, cy, olga, staff):
    hers, theirs = cup.table(ada, bo, cy), cup.table(ada, bo, cy)
    assert refusal(rule(olga, hers, "set-places", places=[1, 2, 3])) == (409, "not_finished")
    ruled(olga, hers, "void")
    ruled(staff, theirs, "void")
    assert [result(play_out(match))[0] for match in (hers, theirs)] == [True, True]
    assert {step[0] for step in ratings()[1]} == {hers}


def test_places_set_while_sealed_are_not_what_is_rated(cup, ada, bo, cy, olga):
    match = play_out(cup.table(ada, bo, cy, deal=Deal.objects.create(game="two-cities")))
    _, earned = result(match)
    ruled(olga, match, "set-places", places=[1, 1, 1])
    assert ada.get("matches/").json()["results"] == []
    tasks.sweep()
    after = [row["after"] for row in ada.get(f"matches/{match}/ratings/").json()["results"]]
    assert result(match) == (False, [1, 1, 1])
    assert after[earned.index(1)] > after[earned.index(max(earned))]


def test_outsiders_learn_nothing_of_a_sealed_or_private_match(
    cup, ada, bo, cy, olga, staff, stranger
):
    sealed = cup.table(ada, bo, cy, deal=Deal.objects.create(game="two-cities"))
    private = ada.open_table(bo, private=True)
    for match in (sealed, private):
        ruled(staff, match, "void", reason="Hush.")
    for match, status in ((sealed, 403), (private, 404)):
        assert refusal(stranger.get(f"matches/{match}/rulings/"))[0] == status
        assert stranger.browser().get(f"/matches/{match}/rulings/").status_code == status
        assert "Hush" in ada.get(f"matches/{match}/rulings/").text
    for reader, told in ((stranger, False), (ada, True), (olga, True)):
        assert ("Hush" in reader.get("events/cup/rulings/").text) == told
        assert ("Hush" in reader.browser().get("/events/cup/rulings/").text) == told


def test_voiding_a_daily_match_ranks_its_day_again(ada, bo, staff, later):
    daily = {"game": "link-city", "daily": True, "bots": ["easy"]}
    hers, _his = (play_out(host.open_table(**daily)) for host in (ada, bo))
    later(timedelta(days=1))
    tasks.sweep()
    day = DailyResult.objects.values_list("player__username", "percentile")
    before = sorted(day.all())

    def standing():
        rows = ada.get("leaderboards/link-city/", board="bots", provisional="true").json()
        return sorted((row["player"], row["percentile"]) for row in rows["results"])

    assert refusal(rule(staff, hers, "set-places", places=[1, 2])) == (400, "invalid")
    void = ruled(staff, hers, "void")
    assert list(day.all()) == standing() == [("bo", 50)]
    ruled(staff, hers, "undo", ruling=void)
    assert sorted(day.all()) == standing() == before


def test_a_ruling_is_undone_once_and_only_on_its_own_match(cup, running, ada, bo, cy, olga):
    void = ruled(olga, running, "void")
    assert refusal(rule(olga, running, "void")) == (409, "no_change")
    assert refusal(rule(olga, cup.table(ada, bo, cy), "undo", ruling=void)) == (400, "invalid")
    undoing = ruled(olga, running, "undo", ruling=void)
    assert refusal(rule(olga, running, "undo", ruling=void)) == (409, "no_change")
    assert refusal(rule(olga, running, "undo", ruling=undoing)) == (400, "invalid")


def test_bad_input_is_refused_and_leaves_no_record(running, olga):
    bad = [{"action": "delete"}, {"action": ["void"]}, {"action": "void", "seat": 0}]
    bad += [{"action": "void", "reason": why} for why in ("", "\u200b", "x" * 501, None, "\0")]
    bad += [{"action": "add-time", "seat": s, "seconds": 5} for s in (-1, 3, 10**30, "0", None)]
    bad += [{"action": "add-time", "seat": 0, "seconds": s} for s in (0, -5, 10**30, 1.5)]
    bad += [{"action": "substitute", "seat": 0, "player": name} for name in ("nobody", 7)]
    bad += [{"action": "undo", "ruling": 10**30}, {"action": "set-places"}]
    rankings = [[], [1, 2], [0, 1, 2], [1, 1, 2], [2, 2, 2], [1, 2, "3"], [True, 2, 3], {"0": 1}]
    for bodies in (bad, [{"action": "set-places", "places": each} for each in rankings]):
        for body in bodies:
            assert refusal(rule(olga, running, **body)) == (400, "invalid"), body
        play_out(running)
    assert not Ruling.objects.exists()


@pytest.mark.parametrize(
    ("action", "details", "shown"),
    [("void", {}, "voided"), ("set-places", {"places": [1, 1, 1]}, "places-ruled")],
)
def test_the_match_page_says_so(running, olga, stranger, action, details, shown):
    def page():
        return stranger.browser().get(f"/matches/{running}/").text

    play_out(running)
    assert f'id="{shown}">' not in page()
    ruled(olga, running, action, **details)
    assert f'id="{shown}">' in page()
