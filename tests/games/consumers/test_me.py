import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cast import SEED

# A command's own channel layer reaches nobody, so all that it does is a lost push. On Redis it
# would be heard, and is told to keep quiet.
UNHEARD = """
from accounts.authentication import tokens
from accounts.models import Player, Token
from games.play import writer
from games.consumers import push
from tests.support.cast import play_out
push.send = lambda *_: None
"""


def unheard(server, code):
    return server.manage("shell", "-v0", "-c", UNHEARD + code).stdout.strip()


def told(socket, count):
    return [(m["type"], m.get("id")) for m in (socket.receive() for _ in range(count))]


def closing(socket):
    said = socket.receive_until(lambda message: message["type"] == "error")
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    return said["code"], closed.value.rcvd.code


def test_it_is_for_those_signed_in(server):
    with server.client().news() as socket:
        assert closing(socket) == ("not_authenticated", 4401)


def test_it_tells_what_is_waiting_and_then_each_start_turn_and_end(server):
    ada, bo = server.players(2)
    waiting = ada.open_table(bo, clock={"bank": 3600, "increment": 0})
    with ada.news() as socket:
        assert told(socket, 3) == [("start", waiting), ("turn", waiting), ("ready", None)]
        match = ada.open_table(bots=["easy"], private=True)
        assert told(socket, 1) == [("start", match)]
        turns = []
        while (news := socket.receive())["type"] == "turn":
            turns.append((view := news["match"])["turn"])
            answer = {"turn": view["turn"], "move": view["legal"][0]}
            while ada.http.post(f"matches/{match}/moves/", json=answer).status_code == 400:
                answer["move"] = ada.view(match)["legal"][0]
        assert turns == list(range(len(turns)))
        assert news == {"type": "end", "id": match, "match": ada.view(match)}
        assert news["match"]["status"] == "finished"
        later = bo.open_table(ada)
        assert told(socket, 2) == [("start", later), ("turn", later)]


def test_it_outlasts_lost_pushes(server):
    ada, bo = server.players(2)
    match = bo.open_table(seats=2)
    with ada.news() as socket:
        assert told(socket, 1) == [("ready", None)]
        unheard(server, f"writer.join({match!r}, Player.objects.get(username={ada.name!r}))")
        assert told(socket, 2) == [("start", match), ("turn", match)]
        unheard(server, f"play_out({match!r})")
        assert socket.receive_until(lambda news: news["type"] != "turn")["type"] == "end"


def test_it_says_nothing_of_an_unnoticed_move(server):
    people = server.players(3)
    match = people[0].open_table(*people[1:], game="link-city", seed=SEED)
    while not (
        flips := [(p, m) for p in people for m in p.view(match)["optional"] if m["type"] == "flip"]
    ):
        view = (mover := people[people[0].view(match)["awaiting"][0]]).view(match)
        mover.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][0])
    mayor = flips[0][0]
    others = [person for person in people if person is not mayor]
    for reader, (_, flip) in zip(others, flips, strict=False):
        with reader.news() as socket:
            socket.receive_until(lambda news: news["type"] == "ready")
            mayor.post(f"matches/{match}/moves/", turn=mayor.view(match)["turn"], move=flip)
            after = reader.open_table(mayor)
            assert told(socket, 1) == [("start", after)]


def test_a_read_token_watches_and_cannot_move(server):
    ada, bo = server.players(2)
    match = ada.open_table(bo)
    code = f"print(tokens.issue(Player.objects.get(username={ada.name!r}), 'reader', []))"
    with server.client(ada.name, unheard(server, code)).socket(match) as socket:
        socket.send(type="move", turn=0, move=socket.receive()["legal"][0])
        assert socket.receive()["code"] == "missing_scope"
    assert ada.view(match)["turn"] == 0


def test_revoking_a_token_closes_its_sockets_even_if_the_push_is_lost(server):
    ada, bo = server.players(2)
    match = ada.open_table(bo)
    with ada.socket(match) as one, ada.news() as two, bo.socket(match) as other:
        assert [each.receive()["id"] for each in (one, two, other)] == [match] * 3
        unheard(server, f"Token.objects.filter(player__username={ada.name!r}).delete()")
        assert closing(one) == closing(two) == ("bad_token", 4401)
        assert other.move(other.latest, other.latest["legal"][0])["turn"] == 1
