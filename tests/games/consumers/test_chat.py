import pytest
from websockets.exceptions import ConnectionClosed

SEED = "5eed" * 16


def with_chat(client, match):
    return client.socket(path=f"/ws/matches/{match}/?chat=true")


def next_texts(socket):
    return [line["text"] for line in socket.receive_until(lambda m: "lines" in m)["lines"]]


def test_lines_reach_their_room_and_only_sockets_that_asked(server):
    ada, bo, cy = server.players(3)
    match = ada.open_table(bo)
    ada.post(f"matches/{match}/chat/", text="earlier")
    with with_chat(bo, match) as seat, with_chat(cy, match) as fan, ada.socket(match) as plain:
        assert next_texts(seat) == next_texts(fan) == ["earlier"]
        view = plain.receive()
        cy.post(f"matches/{match}/chat/", text="psst")
        assert next_texts(fan) == ["psst"]
        ada.post(f"matches/{match}/chat/", text="hello")
        assert next_texts(seat) == next_texts(fan) == ["hello"]
        plain.send(type="move", turn=0, move=view["legal"][0])
        assert plain.receive()["turn"] == 1


def test_a_seat_is_sent_the_spectators_lines_when_the_match_ends(server):
    ada, cy = server.players(2)
    match = ada.open_table(bots=["easy"])
    cy.post(f"matches/{match}/chat/", text="psst")
    with with_chat(ada, match) as socket:
        assert next_texts(socket) == []
        ada.post(f"matches/{match}/resign/")
        assert next_texts(socket) == ["psst"]


def test_a_line_whose_push_was_lost_arrives_unasked(server):
    (ada,) = server.players(1)
    match = ada.open_table(seats=2, bots=[])
    silently = (
        "from games import signals; signals.line_said.receivers.clear();"
        f"from games.chat import match_chat; match_chat.say_for_bot({match!r}, 0, 'lost')"
    )
    with with_chat(ada, match) as socket:
        assert next_texts(socket) == []
        server.manage("shell", "-c", silently)
        assert next_texts(socket) == ["lost"]


def test_nobody_else_is_pushed_a_tile_that_the_mayor_turns(server):
    ada, bo = server.players(2)
    match = ada.open_table(bo, game="link-city", seed=SEED)
    with ada.socket(match) as mayor, bo.socket(match) as deputy:
        before, view = deputy.receive(), mayor.receive()
        assert mayor.move(view, view["optional"][0])["seq"] == view["seq"] + 1
        deputy.send(type="move", turn=0, move=before["legal"][0])
        after = deputy.receive()
        assert (after["turn"], after["seq"]) == (1, before["seq"] + 1)


def test_one_who_watched_a_daily_table_fill_is_turned_away_at_the_start(server):
    ada, cy = server.players(2)
    match = ada.open_table(game="link-city", seats=2, daily=True)
    with cy.socket(match) as socket:
        assert socket.receive()["status"] == "open"
        ada.post(f"matches/{match}/bots/", level="easy")
        assert socket.receive()["code"] == "sealed"
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.receive()
