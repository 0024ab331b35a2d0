import pytest

from accounts.social import friends, presence
from games.chat import match_chat
from leaderboards.competitions import entries, stages
from tests.support.cast import EVERY_GAME, play_out, refusal
from tests.support.organising import Console, found, names, tables
from tests.support.social import befriend, inbox_of, members, relate, said, submit


def heard(person, match):
    return [line["text"] for line in person.get(f"matches/{match}/chat/").json()["results"]]


@EVERY_GAME
@pytest.mark.parametrize("action", ["mute", "block"])
def test_their_chat_is_hidden_from_me_alone_until_i_undo_it(ada, bo, cy, game, action):
    match = ada.open_table(bo, cy, game=game, seats=4)
    bo.post(f"matches/{match}/chat/", text="Before")
    relate(ada, bo, action)
    bo.post(f"matches/{match}/chat/", text="After")
    ada.post(f"matches/{match}/chat/", text="Mine")
    assert heard(ada, match) == ["Mine"]
    assert heard(bo, match) == heard(cy, match) == ["Before", "After", "Mine"]
    assert "/undo/" in ada.browser().get("/accounts/blocked/").text
    relate(ada, bo, "undo")
    assert heard(ada, match) == ["Before", "After", "Mine"]


def test_a_mute_spares_the_lines_of_bots(ada, bo):
    match = ada.open_table(bo, bots=["easy"])
    relate(ada, bo, "mute")
    match_chat.say_for_bot(
        match, next(s["seat"] for s in ada.detail(match)["seats"] if s["bot"]), "Hm"
    )
    assert heard(ada, match) == ["Hm"]


def test_a_socket_that_is_already_open_obeys_a_mute(server):
    ada, bo, cy = members(server, 3)
    match = ada.open_table(bo, cy)
    path = f"/ws/matches/{match}/?chat=true"

    def texts(socket):
        return [line["text"] for line in socket.receive_until(lambda m: "lines" in m)["lines"]]

    with ada.socket(path=path) as socket:
        assert texts(socket) == []
        submit(ada, f"/accounts/relations/{bo.number}/mute/")
        bo.post(f"matches/{match}/chat/", text="Boo")
        cy.post(f"matches/{match}/chat/", text="Hello")
        assert texts(socket) == ["Hello"]
    with ada.socket(path=path) as socket:
        assert texts(socket) == ["Hello"]


def test_a_block_ends_a_friendship_and_stops_requests_and_invitations(ada, bo):
    befriend(bo, ada)
    table = bo.open_table(seats=3)
    bo.browser().post(f"/matches/{table}/invite/", {"name": "ada"})
    presence.mark(ada.player.pk)
    relate(ada, bo, "block")
    relate(ada, bo, "mute")  # It stays a block.
    assert (friends.ids_of(bo.player), inbox_of(ada)) == ([], [])
    assert not presence.online(bo.player).exists()

    asked = relate(bo, ada, "ask")
    assert asked.status_code == 403
    assert "ada cannot be asked" in asked.text
    assert "You have blocked bo" in relate(ada, bo, "ask").text
    invited = bo.browser().post(f"/matches/{bo.open_table(seats=3)}/invite/", {"name": "ada"})
    assert said(invited) == ["ada cannot be asked."]
    assert inbox_of(ada) == []


def test_a_mute_stops_nothing_but_chat(ada, bo):
    relate(ada, bo, "mute")
    befriend(bo, ada)
    assert friends.ids_of(ada.player) == [bo.player.pk]
    assert ada.detail(ada.open_table(bo))["status"] == "playing"


def test_they_cannot_join_a_table_that_i_host_by_any_door(ada, bo, cy):
    finished = play_out(ada.open_table(bo))
    relate(ada, bo, "block")
    table = ada.open_table(cy, seats=4)
    assert refusal(bo.post(f"matches/{table}/join/")) == (403, "not_invited")
    for door in ("join", "accept"):
        assert bo.browser().post(f"/matches/{table}/{door}/").status_code == 403
    assert said(cy.browser().post(f"/matches/{table}/invite/", {"name": "bo"})) == [
        "bo cannot be asked."
    ]
    assert table not in bo.browser().get("/lobby/").text
    ada.post(f"matches/{finished}/rematch/")
    assert refusal(bo.post(f"matches/{finished}/rematch/")) == (403, "not_invited")

    ada.post(f"matches/{table}/leave/")
    assert bo.post(f"matches/{table}/join/").status_code == 200


def test_an_organiser_i_blocked_cannot_invite_me_but_pairings_take_no_notice(ada, bo, cy):
    cup = found(ada, seats=2)
    relate(bo, ada, "block")
    assert "bo cannot be asked" in Console(ada, cup).press("entrants/", "invite", names="bo").text
    assert inbox_of(bo) == []

    relate(bo, cy, "block"), relate(cy, bo, "block")
    entries.join(cup, bo.player), entries.join(cup, cy.player)
    stages.start_next(cup)
    assert [sorted(names(match)) for match in tables(cup)] == [["bo", "cy"]]


def test_the_chats_list_shows_no_spectator_whom_a_seat_cannot_hear(ada, bo, cy):
    match = ada.open_table(bo)
    cy.post(f"matches/{match}/chat/", text="Psst")

    def listed(person):
        people = person.browser().get(f"/matches/{match}/people/").context["people"]
        return sorted(player.username for player, _ in people)

    assert (listed(ada), listed(cy)) == (["bo"], ["ada", "bo"])
    play_out(match)
    assert listed(ada) == ["bo", "cy"]
    private = ada.open_table(bo, private=True)
    assert cy.browser().get(f"/matches/{private}/people/").status_code == 404
