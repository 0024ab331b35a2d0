from tests.support.cast import SEED
from tests.support.social import members, submit
from tests.support.waiting import until


def alerts(person):
    return person.socket(path="/ws/alerts/")


def turns(message):
    return [(turn["id"], turn["kind"]) for turn in message["turns"]]


def test_it_is_for_those_signed_in(server):
    with alerts(server.client()) as socket:
        assert socket.receive()["code"] == "not_authenticated"


def test_it_follows_my_turns_as_they_come_and_go(server):
    ada, bo = server.players(2)
    first = ada.open_table(bo)
    with alerts(ada) as socket:
        assert socket.receive()["turns"] == [
            {
                "id": first,
                "kind": "turn",
                "text": "Your turn in Between Two Cities.",
                "url": f"/matches/{first}/",
            }
        ]
        ada.post(f"matches/{first}/moves/", turn=0, move=ada.view(first)["legal"][0])
        assert turns(socket.receive()) == []
        second = bo.open_table(ada)
        assert turns(socket.receive()) == [(second, "turn")]
        ada.post(f"matches/{second}/resign/")
        assert turns(socket.receive()) == []


def test_a_clock_that_runs_low_is_told_with_no_move_made(server):
    ada, bo = server.players(2)
    with alerts(ada) as socket:
        socket.receive()
        match = ada.open_table(bo, clock={"bank": 31, "increment": 0}, seed=SEED)
        socket.receive_until(lambda message: turns(message) == [(match, "clock")])
    assert ada.view(match)["clocks"][0]["remaining"] <= 30


def test_it_follows_my_inbox_and_shows_me_online_once_i_say_so(server):
    ada, bo = members(server, 2)

    def shown_online():
        page = bo.http.get(f"{server.url}/players/{ada.name}/", headers=cookie)
        return "badge online" in page.text

    cookie = {"Cookie": f"sessionid={bo.cookies['sessionid']}"}
    with alerts(ada) as socket:
        assert socket.receive()["unread"] == 0
        submit(bo, f"/accounts/relations/{ada.number}/ask/")
        told = socket.receive()
        assert (told["unread"], told["notice"]["url"]) == (1, "/accounts/inbox/")
        submit(ada, f"/accounts/relations/{bo.number}/accept/")
        assert socket.receive()["notice"] is None

        socket.send(type="move")
        assert socket.receive()["code"] == "invalid"
        assert not shown_online()
        socket.send(type="here")
        assert until(shown_online)
