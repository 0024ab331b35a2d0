"""Leagues on a real server, with its workers."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from tests.support.waiting import until


def test_two_requests_at_once_start_one_season(server):
    host, *players = server.players(8)
    host.post("leagues/", slug="raced", name="Raced", game="cities", seats=4)
    for player in players:
        player.post("leagues/raced/join/")
    tabs, together = [server.client(host.name, host.token) for _ in range(2)], Barrier(2)

    def start(tab):
        together.wait()
        return tab.http.post("leagues/raced/seasons/", json={}).status_code

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(start, tabs)) == [201, 409]
    assert host.get("leagues/raced/")["seasons"] == 1
    assert {len(player.get("me/matches/")["results"]) for player in players} == {4}


@pytest.mark.sqlite_only
def test_three_seasons_of_thirty_players(server):
    """Five to a division and a table is the least play: two matches each. One plays each out."""
    host, *players = server.players(31)
    clients = {player.name: player for player in players}
    host.post("leagues/", slug="thirty", name="Thirty", game="two-cities", seats=5, group_size=5)
    for player in players:
        player.post("leagues/thirty/join/")

    def ended():
        time.sleep(0.5)  # Asking more often takes the server from the bots.
        return host.get("leagues/thirty/seasons/")["results"][-1]["status"] == "finished"

    last = []
    for number in (1, 2, 3):
        started = host.post("leagues/thirty/seasons/")["divisions"]
        tiers = {row["player"]: each["tier"] for each in started for row in each["standings"]}
        assert sorted(tiers) == sorted(clients)
        for division in last:
            best, *_, second_last, worst = (row["player"] for row in division["standings"])
            assert tiers[best] == max(1, division["tier"] - 1)
            assert tiers[second_last] == tiers[worst] == min(3, division["tier"] + 1)
        stayers = {each["name"]: clients[each["standings"][-1]["player"]] for each in started}
        turns = [(stayers[each["name"]], match) for each in started for match in each["matches"]]
        for stayer, match in turns:
            for seat in host.get(f"matches/{match}/")["seats"]:
                if seat["player"] != stayer.name:
                    clients[seat["player"]].post(f"matches/{match}/resign/")
        with ThreadPoolExecutor(len(turns)) as pool:
            list(pool.map(lambda turn: turn[0].play(turn[1]), turns))
        until(ended, seconds=600)
        last = host.get(f"leagues/thirty/seasons/{number}/")["divisions"]
        assert [division["tier"] for division in last] == [1, 2, 2, 3, 3, 3]
        for division in last:
            assert {row["played"] for row in division["standings"]} == {2}
            assert [row["points"] for row in division["standings"]] == [30, 2, 2, 2, 2]
            assert division["standings"][0]["player"] == stayers[division["name"]].name
