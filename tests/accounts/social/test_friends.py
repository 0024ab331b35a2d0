from datetime import timedelta

import pytest
from django.db import IntegrityError

from accounts.models import Friendship
from accounts.privacy import deletion
from accounts.social import friends, presence
from tests.support.cast import Person
from tests.support.social import befriend, inbox_of, relate


def test_a_request_by_name_is_accepted_from_the_inbox_in_one_click(ada, bo):
    for _ in range(2):
        assert ada.browser().post("/accounts/friends/", {"name": " @BO "}).status_code == 302
    assert friends.ids_of(ada.player) == []
    notice = bo.player.notices.get()
    assert inbox_of(bo) == ["ada would like to be friends."]
    for _ in range(2):
        bo.browser().post(notice.accept_url)
    assert friends.ids_of(ada.player) == [bo.player.pk]
    assert friends.ids_of(bo.player) == [ada.player.pk]
    assert bo.player.notices.get().accept_url == ""
    assert inbox_of(ada) == ["You and bo are friends now."]


def test_two_who_ask_each_other_are_friends_once(ada, bo):
    relate(ada, bo, "ask")
    relate(bo, ada, "ask")
    assert Friendship.objects.get().accepted
    with pytest.raises(IntegrityError):
        Friendship.objects.create(asker=bo.player, asked=ada.player)


def test_nobody_accepts_their_own_request_or_one_that_was_taken_back(ada, bo):
    relate(ada, bo, "ask")
    assert relate(ada, bo, "accept").status_code == 409
    relate(ada, bo, "remove")
    assert inbox_of(bo) == []
    assert relate(bo, ada, "accept").status_code == 409
    assert not Friendship.objects.exists()


def test_either_friend_can_end_it(ada, bo):
    befriend(ada, bo)
    relate(bo, ada, "remove")
    assert friends.ids_of(ada.player) == []


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("ada", "That is you"),
        ("zed", "Nobody is called"),
        ("a\0", "Null characters"),
        ("x" * 99, "at most 31"),
        ("guest", "Nobody is called"),
        ("closed", "cannot be asked"),
    ],
)
def test_a_name_that_cannot_be_asked_is_explained(ada, name, why):
    Person("guest", is_guest=True), Person("closed", is_active=False)
    page = ada.browser().post("/accounts/friends/", {"name": name})
    assert page.status_code == 400
    assert why in page.text


def test_asking_is_limited_in_rate_and_friends_in_number(ada, bo, cy, monkeypatch):
    for _ in range(friends.REQUESTS_OF_ONE.count):
        assert relate(ada, bo, "ask").status_code == 302
        relate(bo, ada, "remove")
    assert relate(ada, bo, "ask").status_code == 429
    monkeypatch.setattr(friends, "MOST", 1)
    befriend(ada, cy)
    relate(bo, ada, "ask")
    assert "at most 1 friends" in relate(ada, bo, "accept").text


def test_a_button_goes_back_only_to_this_site_and_an_odd_one_is_not_found(ada, bo):
    assert relate(ada, bo, "mute", next="/lobby/").url == "/lobby/"
    for elsewhere in ("//example.org/", "https://example.org/", "/\\example.org", "logout"):
        assert relate(ada, bo, "mute", next=elsewhere).url == "/accounts/friends/"
    assert relate(ada, bo, "hug").status_code == 404
    assert ada.browser().post(f"/accounts/relations/{10**30}/ask/").status_code == 404


def test_someone_is_online_for_a_while_unless_they_hide(ada, bo, cy, later):
    befriend(ada, bo)
    for person in (ada, bo, cy):
        presence.mark(person.player.pk)
    pages = ada.browser()
    assert pages.get("/lobby/").context["online"]() == {
        "friends": [bo.player],
        "others": [cy.player],
        "more": 0,
    }
    assert "badge online" in pages.get("/players/bo/").text

    bo.browser().post("/accounts/friends/visibility/", {"hide": ""})
    assert list(presence.online(ada.player)) == [cy.player]
    for path in ("/players/bo/", "/accounts/friends/"):
        assert "badge online" not in pages.get(path).text
    later(presence.ONLINE_FOR - timedelta(seconds=30))
    presence.mark(ada.player.pk)
    later(timedelta(minutes=1))
    assert list(presence.online(bo.player)) == [ada.player]


def test_a_deleted_account_leaves_no_friendship_block_or_name_behind(ada, bo, cy):
    befriend(bo, ada)
    relate(ada, cy, "ask"), relate(cy, ada, "mute")
    assert all("ada" in inbox_of(person)[0] for person in (bo, cy))
    deletion.delete(ada.player)
    assert inbox_of(bo) == inbox_of(cy) == []
    assert (Friendship.objects.count(), cy.player.avoidances.count()) == (0, 0)
