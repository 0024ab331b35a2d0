import json
import random
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory as Offer
from websockets.frames import Opcode

from tests.support.cast import EVERY_GAME, SEED
from tests.support.client import Client
from tests.support.flooding import PING, frame
from tests.support.meter import metered
from tests.support.server import Server

pytestmark = pytest.mark.sqlite_only

KB = 1024


def compressed_frame(data):
    """As it is given, with the bit that says it is compressed."""
    first, *rest = frame(Opcode.TEXT, data)
    return bytes([first | 0x40, *rest])


def deflated(data, ending=zlib.Z_SYNC_FLUSH):
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(data) + packer.flush(ending)).removesuffix(b"\0\0\xff\xff")


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive_until(lambda _: False)
    return closed.value.rcvd.code


@EVERY_GAME
def test_a_whole_match_takes_a_seat_under_400_kb(server, game):
    ada, *others = server.players(4)
    match = ada.open_table(*others, game=game, seed=SEED)
    with metered(server) as (address, sizes), ThreadPoolExecutor(4) as pool:
        seats = [Client(address, ada.name, ada.token), *others]
        last, *_ = pool.map(lambda seat: seat.play(match), seats)
    assert last["view"] == ada.view(match)["view"]
    assert sum(sizes) < 400_000


def test_every_kind_of_offer_gets_the_same_views(server):
    ada, bo = server.players(2)
    match, chance = ada.open_table(bo, game="cities", seed=SEED), random.Random(0)
    offers = [
        [],
        [Offer()],
        [Offer(server_no_context_takeover=True)],
        [Offer(server_max_window_bits=9, client_max_window_bits=9)],
    ]
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(ada.socket(match, compression=None, extensions=offer))
            for offer in offers
        ]
        assert [len(each.connection.protocol.extensions) for each in sockets] == [0, 1, 1, 1]
        for _ in range(5):
            view = ada.view(match)
            assert [each.receive() for each in sockets] == [view] * len(offers)
            mover = (ada, bo)[view["awaiting"][0]]
            own = mover.view(match)
            mover.post(
                f"matches/{match}/moves/", turn=own["turn"], move=chance.choice(own["legal"])
            )


def test_chat_and_errors_are_never_compressed_beside_a_hand(server):
    ada, bo = server.players(2)
    match = ada.open_table(bo)
    with ada.socket(path=f"/ws/matches/{match}/?chat=true") as socket:
        view = socket.receive()
        assert socket.receive()["type"] == "chat"
        (extension,), compressed = socket.connection.protocol.extensions, []
        decode = extension.decode

        def noting(frame, **limits):
            if frame.opcode is Opcode.TEXT:
                compressed.append(frame.rsv1)
            return decode(frame, **limits)

        extension.decode = noting
        bo.post(f"matches/{match}/chat/", text=json.dumps(view["view"]["hand"]))
        assert socket.receive()["type"] == "chat"
        socket.send(type="move", turn=0, move={})
        assert socket.receive()["type"] == "error"
        assert socket.move(view, view["legal"][0])["turn"] == 1
    assert compressed == [False, False, True]


@pytest.mark.parametrize("path", ["/ws/me/", "/ws/alerts/", "/ws/lobby/"])
def test_a_socket_that_mixes_matches_is_not_compressed(server, path):
    (ada,) = server.players(1)
    with ada.socket(path=path) as socket:
        assert socket.connection.protocol.extensions == []


def test_the_limits_on_size_hold_after_inflating(server):
    ada, bo = server.players(2)
    with ada.socket(ada.open_table(bo)) as socket:
        socket.receive()
        socket.connection.send(PING.ljust(64 * KB).decode())
        assert socket.receive()["type"] == "pong"
        for size in (64 * KB + 1, KB * KB):
            socket.connection.send(PING.ljust(size).decode())
            assert socket.receive()["code"] == "too_large"
        socket.connection.send([" " * 512 * KB, " " * 512 * KB, " "])
        assert close_code(socket) == 1009
    assert not server.errors()


@pytest.mark.parametrize(
    ("data", "code"),
    [(deflated(b" " * 8 * KB * KB), 1009), (b"\xff" * 9, 1007), (deflated(b"\xff"), 1007)],
    ids=["huge", "not deflate", "not text"],
)
def test_a_bad_compressed_message_closes_the_socket_with_the_cause(server, data, code):
    ada, bo = server.players(2)
    with ada.socket(ada.open_table(bo)) as socket:
        socket.receive()
        socket.connection.socket.sendall(compressed_frame(deflated(PING, zlib.Z_FINISH)))
        assert socket.receive()["type"] == "pong"
        socket.connection.socket.sendall(compressed_frame(data))
        assert close_code(socket) == code
    assert not server.errors()


def test_a_flood_counts_for_what_it_inflates_to(tmp_path):
    with Server(tmp_path, {"PLAZA_THROTTLE": "on"}).ready_made() as server:
        ada, bo = server.players(2)
        with ada.socket(ada.open_table(bo)) as socket:
            socket.receive()
            socket.connection.socket.sendall(compressed_frame(deflated(b" " * KB * KB)) * 20)
            assert close_code(socket) == 4429
        assert not server.errors()
