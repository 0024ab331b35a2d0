"""Whole matches, which a fuzzer would never get through, held to the document."""

import json
import random

import pytest

from games import tasks
from games.api.export import lines
from games.models import Analysis, Match, Seat
from games.play import writer
from tests.support.cast import EVERY_GAME, play_out
from tests.support.contract import answer, conforms, document

pytestmark = pytest.mark.sqlite_only


@EVERY_GAME
def test_a_match_from_start_to_finish(game, ada, bo, stranger):
    chance = random.Random(1)
    match = answer(ada.post("matches/", game=game, seats=2, clock={"bank": 600}))["id"]
    assert answer(ada.get(f"matches/{match}/view/"))["view"] is None
    answer(bo.post(f"matches/{match}/join/"))
    views = {each["seat"]: (who, each) for who in (ada, bo) for each in [who.view(match)]}
    view = answer(stranger.get(f"matches/{match}/view/"))
    while view["awaiting"]:
        who = views[view["awaiting"][0]][0]
        view = answer(who.get(f"matches/{match}/view/"))
        moves = view["optional"] if view["optional"] and chance.random() < 0.1 else view["legal"]
        view = answer(
            who.post(f"matches/{match}/moves/", turn=view["turn"], move=chance.choice(moves))
        )
    tasks.score(match)
    assert answer(stranger.get(f"matches/{match}/view/"))["status"] == "finished"
    last = len(answer(ada.get(f"matches/{match}/"))["moves"])
    for path in (
        "matches/",
        f"matches/{match}/states/{last}/",
        f"matches/{match}/replay/",
        f"matches/{match}/ratings/",
        "players/ada/ratings/",
    ):
        assert "code" not in answer(stranger.get(path))
    for eyes in (0, "all"):
        assert answer(ada.get(f"matches/{match}/replay/views/", eyes=eyes, limit=3))["results"]
    assert answer(ada.get("me/matches/", status="finished"))["results"]
    line = document()["paths"]["/api/v1/matches/export/"]["get"]["responses"]["200"]["content"]
    conforms(json.loads(lines({1: Match.objects.get()})), line["application/x-ndjson"]["schema"])


def test_a_forfeit_and_a_rematch(ada, bo):
    match = ada.open_table(bo, bots=["easy"])
    answer(bo.post(f"matches/{match}/resign/"))
    assert answer(ada.get(f"matches/{play_out(match)}/"))["moves"][0]["move"]["type"] == "forfeit"
    assert answer(ada.post(f"matches/{match}/rematch/"))["status"] == "open"
    assert answer(ada.get("leaderboards/two-cities/", board="bots", provisional="true"))["levels"]


def test_an_analysis(ada, bo):
    route = f"matches/{play_out(ada.open_table(bo))}/analysis/"
    assert answer(ada.post(route))["total"]
    tasks.analyse(Analysis.objects.get().pk)
    assert answer(ada.get(route))["decisions"]


def test_a_hint(ada):
    match = ada.open_table(bots=["easy"], hints=True)
    assert answer(ada.post(f"matches/{match}/hint/"))["move"] is None
    tasks.think_hint(Seat.objects.get(player=ada.player).pk)
    assert answer(ada.get(f"matches/{match}/hint/"))["move"] in ada.view(match)["legal"]


def test_the_boards_of_a_daily_deal(ada, bo):
    deal = Match.objects.get(pk=play_out(ada.open_table(bo, game="link-city", daily=True))).deal
    assert answer(ada.get("leaderboards/link-city/", day=deal.day))["results"]
    writer.unseal(deal.pk)
    assert answer(ada.get("leaderboards/link-city/", provisional="true"))["results"]


def test_the_calculators(stranger):
    assert answer(stranger.post("games/two-cities/score/", cities=["SS", "FF", "H"]))["seats"]
    assert answer(stranger.post("games/cities/score/", city=["p:tree R2 w"]))["total"]


def test_what_the_sockets_say(server):
    (ada, bo), sockets = server.players(2), document()["x-websockets"]

    def hear(socket, path, *kinds):
        said = sockets[path]["get"]["responses"]["101"]["content"]["application/json"]
        waiting = set(kinds)
        while waiting:
            waiting.discard(conforms(socket.receive(), said["schema"])["type"])

    def send(socket, **message):
        socket.send(**conforms(message, sockets[table]["get"]["x-client-messages"]))

    table = "/ws/matches/{match_id}/"
    with ada.socket(path="/ws/me/") as me, ada.socket(path="/ws/lobby/") as lobby:
        hear(me, "/ws/me/", "ready")
        hear(lobby, "/ws/lobby/", "tables")
        match = ada.open_table(bo)
        hear(me, "/ws/me/", "start", "turn")
        ada.post(f"matches/{match}/chat/", text="Hello")
        with ada.socket(path=f"/ws/matches/{match}/?chat=true") as socket:
            hear(socket, table, "view", "chat")
            move = socket.latest["legal"][0]
            send(socket, type="ping")
            send(socket, type="move", turn=5, move=move)
            send(socket, type="move", turn=0, move=move)
            hear(socket, table, "pong", "error", "view")
        for player in (ada, bo):
            player.post(f"matches/{match}/resign/")
        hear(me, "/ws/me/", "end")
