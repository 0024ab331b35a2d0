"""Who may read a table, once someone has left it or its link is renewed."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cast import EVERY_GAME, play_out, refusal

WORDS = [f"Secret place {n}" for n in range(56)]


def reads(person, match, key):
    paths = ("", "view/", "chat/")
    codes = {person.get(f"matches/{match}/{each}", invitation=key).status_code for each in paths}
    codes.add(person.browser().get(f"/matches/{match}/", {"invitation": key}).status_code)
    assert codes in ({200}, {404})
    return codes == {200}


@EVERY_GAME
def test_whoever_leaves_is_shut_out(ada, bo, stranger, game):
    match = ada.open_table(bo, game=game, seats=3, private=True)
    old = bo.detail(match)["invitation"]
    assert reads(stranger, match, old)
    assert "invitation" not in bo.post(f"matches/{match}/leave/").json()
    assert [reads(each, match, old) for each in (ada, bo, stranger)] == [True, False, False]
    assert bo.post(f"matches/{match}/chat/?invitation={old}", text="Hi").status_code == 404
    assert refusal(bo.post(f"matches/{match}/join/", invitation=old)) == (403, "not_invited")
    new = ada.detail(match)["invitation"]
    assert bo.post(f"matches/{match}/join/", invitation=new).status_code == 200


def test_the_host_renews_the_link_and_after_the_start_any_seat(ada, bo, cy):
    match = ada.open_table(bo, seats=3, private=True)
    renew, first = f"matches/{match}/invitation/", ada.detail(match)["invitation"]
    assert [refusal(each.post(renew))[1] for each in (bo, cy)] == ["not_host", "not_seated"]
    second = ada.post(renew).json()["invitation"]
    assert [reads(cy, match, key) for key in (first, second)] == [False, True]
    ada.post(f"matches/{match}/bots/")
    bo.browser().post(f"/{renew}")
    assert not reads(cy, match, second)
    assert ada.detail(play_out(match))["status"] == "finished"
    public = f"matches/{ada.open_table(seats=2)}/invitation/"
    assert refusal(ada.post(public)) == (409, "no_invitation")


def test_an_invitation_by_name_outlasts_the_link(ada, bo):
    match = ada.open_table(seats=3, private=True)
    ada.browser().post(f"/matches/{match}/invite/", {"name": "bo"})
    ada.post(f"matches/{match}/invitation/")
    notice = bo.player.notices.get()
    assert bo.browser().get(notice.url, follow=True).status_code == 200
    bo.browser().post(notice.accept_url)
    assert bo.post(f"matches/{match}/leave/").status_code == 200
    assert bo.browser().get(notice.url, follow=True).status_code == 404


def test_open_sockets_are_shut_out_too(server):
    ada, bo, cy = server.players(3)
    match = ada.open_table(seats=3, bots=[], private=True)
    key = ada.get(f"matches/{match}/")["invitation"]
    bo.post(f"matches/{match}/join/", invitation=key)
    path = f"/ws/matches/{match}/?chat=true&invitation={key}"
    with ada.socket(path=path) as host, bo.socket(path=path) as left, cy.socket(path=path) as fan:
        for socket in (host, left, fan):
            socket.receive_until(lambda message: "lines" in message)
        bo.post(f"matches/{match}/leave/")
        ada.post(f"matches/{match}/chat/", text="Just us")
        assert host.receive_until(lambda message: "lines" in message)["lines"][0]["text"]
        for socket in (left, fan):
            last = socket.receive_until(lambda message: message["type"] != "view")
            assert last["code"] == "not_found"
            with pytest.raises(ConnectionClosed):
                socket.receive()


def test_a_hosts_words_are_for_the_table_until_the_end(ada, bo, stranger):
    match = ada.open_table(game="link-city", seats=2, options={"words": WORDS})
    for _before_and_after_the_start in range(2):
        (listed,) = stranger.get("tables/").json()["results"]
        for told in (listed, stranger.detail(match)):
            assert (told["options"], told["options_withheld"]) == ({}, ["words"])
        assert ada.get("me/matches/").json()["results"][0]["options"] == {"words": WORDS}
        assert bo.post(f"matches/{match}/join/").json()["options"] == {"words": WORDS}
    assert stranger.detail(play_out(match))["options"] == {"words": WORDS}
