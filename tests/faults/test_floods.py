"""Clients that send too much or read too little, beside one who plays."""

from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Opcode

from accounts.lib import rate_limits
from games.consumers.base import MOST_SOCKETS
from tests.support.flooding import FLOODS, PING, bare_socket, frame, pour
from tests.support.server import Server
from tests.support.waiting import until

pytestmark = pytest.mark.sqlite_only


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), {"PLAZA_THROTTLE": "on"}).ready_made() as server:
        yield server
    assert not server.errors()


def heard_until_closed(reader):
    heard = []
    try:
        while True:
            heard.append(reader.receive())
    except ConnectionClosed as closed:
        return heard, closed.rcvd and closed.rcvd.code


def test_a_flood_is_cut_off_with_little_of_it_served_while_others_play(strict, subtests):
    ada, bo = strict.players(2)
    match = ada.open_table(bo, bots=["easy"])
    with ExitStack() as stack:
        flooders = {kind: stack.enter_context(bo.socket(match)) for kind in FLOODS}
        for kind, flooder in flooders.items():
            flooder.receive()
            flooder.connection.socket.sendall(FLOODS[kind])
        with ada.socket(match) as own:
            view = own.receive()
            assert own.move(view, view["legal"][0])["turn"] == 1
        for kind, flooder in flooders.items():
            with subtests.test(kind):
                heard, code = heard_until_closed(flooder)
                assert code == 4429
                assert len(heard) < 200


@pytest.mark.parametrize("message", [PING, b"{"])
def test_idle_talk_is_limited_even_if_each_answer_is_awaited(strict, message):
    with strict.client().socket(path="/ws/lobby/") as talker:
        talker.receive()
        answered = 0
        with suppress(ConnectionClosed):
            while answered < 10_000:
                talker.connection.send(message)
                answered += talker.receive().get("code") != "throttled"
        assert rate_limits.SOCKET_BURST <= answered < 10_000
        assert heard_until_closed(talker)[1] == 4429


def test_a_fast_client_within_the_limits_is_never_cut(strict):
    ada, bo = strict.players(2)
    with ada.socket(ada.open_table(bo)) as fast:
        move = fast.receive()["legal"][0]
        for _ in range(3):
            for _ in range(100):
                fast.send(type="move", turn=0, move=move)
            assert [fast.receive()["turn"] for _ in range(100)] == [1] * 100


def test_without_rate_limits_the_waiting_messages_are_still_bounded(server):
    with server.client().socket(path="/ws/lobby/") as talker:
        talker.receive()
        for _ in range(3):
            talker.connection.socket.sendall(frame(Opcode.TEXT, PING) * 100)
            for _ in range(100):
                talker.receive_until(lambda message: message["type"] == "pong")
        talker.connection.socket.sendall(frame(Opcode.TEXT, PING) * 101)
        assert heard_until_closed(talker)[1] == 4429


def test_a_client_that_never_reads_is_dropped(server):
    """With rate limits off, so that only the answers that pile up can be why."""
    with bare_socket(server.client()) as deaf, pytest.raises(ConnectionError):
        pour(deaf, frame(Opcode.PING, b"x" * 125) * 1000, times=400)
    assert server.client().get("games/")


def test_one_player_has_only_so_many_sockets(strict):
    ada, bo = strict.players(2)

    def greeting(client):
        with client.socket(path="/ws/lobby/") as one_more:
            return one_more.receive()

    with ExitStack() as stack:
        held = [stack.enter_context(bare_socket(ada)) for _ in range(MOST_SOCKETS)]
        assert greeting(ada)["limit"] == "sockets"
        assert greeting(bo)["type"] == "tables"
        held[0].close()
        until(lambda: greeting(ada)["type"] == "tables")
