import time
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from games.consumers import lobby
from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME, SEED
from tests.support.social import members, submit


@EVERY_GAME
@pytest.mark.smoke
def test_each_reader_is_pushed_their_own_envelope(server, game):
    people, spectator = server.players(3), server.client()
    match = people[0].open_table(*people[1:], game=game, seed=SEED)
    with people[0].socket(match) as a, people[1].socket(match) as b, spectator.socket(match) as c:
        readers = {people[0]: a, people[1]: b, spectator: c}
        for reader, socket in readers.items():
            assert socket.receive() == reader.view(match)
        for _ in range(8):
            mover = people[spectator.view(match)["awaiting"][0]]
            view = mover.view(match)
            mover.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][0])
            for reader, socket in readers.items():
                assert socket.receive() == reader.view(match)
        assert (c.latest["seat"], c.latest["legal"], c.latest["optional"]) == (None, [], [])


def test_a_socket_follows_its_reader_into_a_seat(server):
    ada, bo = server.players(2)
    match = ada.open_table(seats=2)
    with bo.socket(match) as socket:
        assert (socket.receive()["status"], socket.latest["seat"]) == ("open", None)
        bo.post(f"matches/{match}/join/")
        assert socket.receive()["legal"] == bo.view(match)["legal"] != []


def test_a_repeated_move_is_answered_with_a_view(server):
    ada, bo = server.players(2)
    with ada.socket(ada.open_table(bo)) as socket:
        first, other = socket.receive()["legal"][:2]
        answers = []
        for move in (first, first, other):
            socket.send(type="move", turn=0, move=move)
            answers.append(socket.receive())
    assert answers[0] == answers[1]
    assert (answers[1]["turn"], answers[2]["code"]) == (1, "turn_conflict")


def test_bad_messages_are_refused_and_the_socket_lives_on(server):
    ada, bo = server.players(2)
    match = ada.open_table(bo)
    bad = [
        ("", "invalid"),
        ("{", "invalid"),
        (b"\xff", "invalid"),
        ("[" * 60_000, "invalid"),
        ('{"type": ["move"]}', "invalid"),
        ('{"type": "dance"}', "invalid"),
        (
            '{"type": "move", "turn": 0, "move": {"type": "pick", "tiles": ["X", "Y"]}}',
            "illegal_move",
        ),
        ('{"pad": "%s"}' % ("x" * 70_000), "too_large"),
    ]
    with ada.socket(match) as socket:
        view = socket.receive()
        for message, code in bad:
            socket.connection.send(message)
            answer = socket.receive()
            assert (answer["type"], answer["code"], bool(answer["detail"])) == ("error", code, True)
        assert ada.view(match) == view
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}
        assert socket.move(view, view["legal"][0])["turn"] == 1


def test_a_huge_message_closes_the_socket_with_a_reason(server):
    with server.client().socket(path="/ws/lobby/") as socket:
        socket.receive()
        socket.connection.send("x" * (2**20 + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.receive()


def test_a_push_to_a_socket_that_is_closing_is_no_error(server):
    (ada,) = server.players(1)
    with server.client().socket(path="/ws/lobby/") as closing, ada.socket(path="/ws/lobby/") as own:
        closing.receive()
        own.receive()
        # A frame with no mask makes the server begin to close, and this client cannot answer.
        with closing.connection.protocol_mutex:
            closing.connection.socket.sendall(Frame(Opcode.PING, b"").serialize(mask=False))
            ada.open_table(seats=2)
            own.receive()
    server.client().get("games/")
    assert not server.errors()


def test_a_spectator_cannot_move(server):
    ada, bo, cy = server.players(3)
    match = ada.open_table(bo)
    for spectator in (cy, server.client()):
        with spectator.socket(match) as socket:
            socket.receive()
            socket.send(type="move", turn=0, move=ada.view(match)["legal"][0])
            assert socket.receive()["code"] == "not_seated"


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_socket_from_another_origin_is_turned_away(server, origin):
    ada, bo = server.players(2)
    match = ada.open_table(bo)
    with pytest.raises(InvalidStatus, match="403"), ada.socket(match, origin=origin):
        pass
    with ada.socket(match, origin=server.url) as socket:
        assert socket.receive()["legal"]


def test_a_socket_that_cannot_be_served_says_why_and_closes(server):
    ada, bo = server.players(2)
    private = ada.open_table(seats=2, private=True)
    cases = [
        (server.client(token="wrong"), f"/ws/matches/{private}/", "bad_token", 4401),
        (bo, f"/ws/matches/{private}/", "not_found", 4404),
        (bo, "/ws/matches/nothing/", "not_found", 4404),
        (bo, "/ws/elsewhere/", "not_found", 4404),
    ]
    for client, path, code, closing in cases:
        with client.socket(path=path) as socket:
            assert socket.receive()["code"] == code
            with pytest.raises(ConnectionClosed, match=str(closing)):
                socket.receive()


def test_a_reader_catches_up_unasked_after_a_lost_push(server):
    ada, bo = server.players(2)
    matches = [ada.open_table(bo, game=game) for game in GAMES]
    silently = (
        "from games import signals; from games.play import writer;"
        "signals.match_changed.receivers.clear();"
        f"[writer.pause(match, True) for match in {matches!r}]"
    )
    with ExitStack() as stack:
        sockets = [stack.enter_context(ada.socket(match)) for match in matches]
        assert not any(socket.receive()["paused"] for socket in sockets)
        server.manage("shell", "-c", silently)
        assert all(socket.receive()["paused"] for socket in sockets)


def test_the_lobby_is_told_of_a_new_table(server):
    (ada,) = server.players(1)
    with server.client().socket(path="/ws/lobby/") as socket:
        assert socket.receive() == {"type": "tables"}
        ada.open_table(seats=3)
        assert socket.receive() == {"type": "tables"}


def test_a_full_lobby_is_told_in_turns_and_nobody_is_left_out(server):
    ada, *others = server.players(2 * lobby.CALLERS_AT_ONCE + 1)
    with ExitStack() as stack:
        pages = [stack.enter_context(each.socket(path="/ws/lobby/")) for each in (ada, *others)]
        assert all(page.receive() == {"type": "tables"} for page in pages)
        began = time.monotonic()
        ada.open_table(seats=3)
        assert all(page.receive() == {"type": "tables"} for page in pages)
        assert time.monotonic() - began > 2 * lobby.QUIET_SECONDS  # Load only makes it truer.


def test_a_cookies_socket_ends_with_its_session_and_a_tokens_does_not(server):
    (member,) = members(server, 1)
    cookie = {"Cookie": f"sessionid={member.cookies['sessionid']}"}
    by_cookie = member.socket(path="/ws/me/", additional_headers=cookie, origin=server.url)
    with by_cookie, member.news() as by_token:
        assert by_cookie.receive()["type"] == by_token.receive()["type"] == "ready"
        submit(member, "/accounts/logout/")
        with pytest.raises(ConnectionClosed):
            by_cookie.receive()
        by_token.send(type="ping")
        assert by_token.receive()["type"] == "pong"
