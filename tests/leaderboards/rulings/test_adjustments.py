"""Points that are added or taken away."""

import pytest

from leaderboards.competitions import entries, stages
from tests.support.cast import Person, refusal
from tests.support.contract import answer
from tests.support.events import play_all
from tests.support.organising import Console, found, tables

OWN = (403, "own_table")


def add(by, cup, name, points, reason="Late."):
    entry = cup.entries.get(player__username=name)
    body = {"action": "add-points", "entrant": entry.pk, "points": points, "reason": reason}
    return by.post(f"{cup.kind}s/cup/rulings/", body)


def undo(by, cup, made):
    return by.post(f"{cup.kind}s/cup/rulings/", action="undo", ruling=made["id"], reason="Wrong.")


def points(cup, stage=None):
    sections = stages.running(cup).standings(cup, stage)
    return {entry.name: float(row.points) for each in sections for row, entry in each.rows}


@pytest.mark.parametrize("kind", ["event", "league"])
@pytest.mark.parametrize("game", ["two-cities", "link-city"])
def test_points_count_at_once_until_they_are_undone(ada, kind, game):
    teams = game == "link-city"
    more = {"format": "same-deal"} if teams and kind == "event" else {}
    cup = found(ada, kind, entrants=6 if teams else 4, game=game, **more)
    stages.start_next(cup)
    before = points(cup)
    made = answer(add(ada, cup, "p1", -2.5))
    assert made["summary"] == "The points of p1 were lowered by 2.5."
    assert points(cup) == before | dict.fromkeys(["p0", "p1", "p2"] if teams else ["p1"], -2.5)
    assert "-2.5 by ruling" in ada.browser().get(cup.get_absolute_url()).text
    assert "Late." in Person().browser().get(f"{cup.get_absolute_url()}rulings/").text
    assert cup.entries.get(player__username="p1").player.notices.filter(kind="ruling").exists()
    answer(undo(ada, cup, made))
    assert points(cup) == before
    assert refusal(undo(ada, cup, made)) == (409, "no_change")


def test_points_can_unseat_the_unbeaten_and_leave_earlier_rounds_alone(ada):
    cup = found(ada, entrants=3)
    first = stages.start_next(cup)
    play_all([match.id for match in tables(cup)])
    stages.start_next(cup)
    before = points(cup)
    answer(add(ada, cup, list(before)[-1], 20))
    assert next(iter(points(cup))) == list(before)[-1]
    assert points(cup, first) == before


@pytest.mark.parametrize("kind", ["event", "league"])
def test_no_organiser_favours_themselves_or_overrides_staff(ada, kind):
    cup, staff = found(ada, kind, entrants=3), Person("staff", is_staff=True)
    entries.join(cup, ada.player)
    stages.start_next(cup)
    assert [refusal(add(ada, cup, *each)) for each in [("ada", 1), ("p0", -1)]] == [OWN] * 2
    for made in [answer(add(ada, cup, *each)) for each in [("ada", -1), ("p0", 1)]]:
        assert refusal(undo(ada, cup, made)) == OWN
    assert refusal(undo(ada, cup, answer(add(staff, cup, "p1", -1)))) == (403, "ruled_by_staff")


def test_bad_input_is_named(ada):
    cup = found(ada, entrants=1)
    for amount in (0, 1001, 0.001, "2", True):
        assert add(ada, cup, "p0", amount).json()["detail"].startswith("points: ")
    assert add(ada, cup, "p0", 1, "\u200b").json()["detail"].startswith("reason: ")
    assert refusal(undo(ada, cup, {"id": 10**30})) == (400, "invalid")


def test_the_console_rules_and_undoes(ada):
    cup = found(ada, entrants=1)
    console, sent = Console(ada, cup), {"entrant": cup.entries.get().pk, "reason": "Late."}
    refused = console.press("points/", "add", sign=-1, points=2000, **sent)
    assert list(refused.context["form"].errors) == ["points"]
    console.press("points/", "add", sign=-1, points=0.07, **sent)
    assert points(cup) == {"p0": -0.07}
    console.press("points/", "undo", ruling=cup.rulings.get().pk, reason="Wrong.")
    assert points(cup) == {"p0": 0}
