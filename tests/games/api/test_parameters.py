"""Every route applies a parameter, or refuses it with its cause."""

import re

import pytest

from config.openapi.document import current
from tests.support.cast import play_out, refusal
from tests.support.organising import found


@pytest.mark.slow
def test_every_route_refuses_a_parameter_or_a_value_that_it_does_not_know(ada, bo, settings):
    settings.THROTTLE = False
    found(ada), found(ada, "league")
    match = play_out(ada.open_table(bo))
    hook = ada.post("webhooks/", url="https://hooks.invalid/", topics=["match.finished"])
    parts = {"match_id": match, "slug": "cup", "name": "ada", "other": "bo", "game": "two-cities"}
    parts["number"] = str(hook.json()["id"])
    routes = {path: each for path, each in current()["paths"].items() if path.startswith("/api/")}
    assert len(routes) > 50
    browser, unheeded = ada.browser(), []
    for template, methods in routes.items():
        path = re.sub(r"{(\w+)}", lambda part: parts.get(part[1], "1"), template)
        for method, operation in methods.items():
            known = {p["name"] for p in operation.get("parameters", []) if p["in"] == "query"}
            # An invitation is a key, which a public match does not need.
            for name in (known | {"colour", "seat", "board", "limit"}) - {"invitation"}:
                response = browser.generic(method.upper(), f"{path}?{name}=no-such")
                if response.status_code != 400 or name not in response.json()["detail"]:
                    unheeded.append(f"{method} {template}?{name}: {response.status_code}")
    assert not unheeded, "\n".join(unheeded)


@pytest.mark.parametrize("route", ["matches/", "matches/export/"])
def test_a_filter_that_is_right_may_find_nothing(ada, stranger, route):
    found(ada, "league")
    assert stranger.get(route, league="cup", player="ADA").status_code == 200
    assert (
        stranger.get(route, event="cup").json()["detail"] == "event: No event has the slug “cup”."
    )


def test_a_matchs_ratings_can_be_those_of_one_board(ada, bo, stranger):
    route = f"matches/{play_out(ada.open_table(bo))}/ratings/"
    assert len(stranger.get(route, board="players").json()["results"]) == 2
    assert stranger.get(route, board="bots").json()["results"] == []


def test_one_days_ranking_has_nothing_provisional_to_include(stranger):
    response = stranger.get("leaderboards/link-city/", day="2026-01-01", provisional="true")
    assert refusal(response) == (400, "invalid")


def test_an_invitation_may_be_sent_to_all_routes_of_its_match(ada, bo):
    table = ada.post("matches/", game="two-cities", seats=2, private=True, hints=True).json()
    root, query = f"matches/{table['id']}", f"?invitation={table['invitation']}"
    assert bo.post(f"{root}/join/{query}").status_code == 200
    waiting = next(who for who in (ada, bo) if who.view(table["id"])["legal"])
    assert waiting.post(f"{root}/hint/{query}").status_code == 202
    assert waiting.get(f"{root}/hint/", invitation=table["invitation"]).status_code == 200
