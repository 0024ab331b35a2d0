import pytest
from django.utils import timezone

from accounts.models import Notice, PendingMail, Player
from games.clocks.pace import Clock
from leaderboards.competitions import entries, founding
from leaderboards.competitions.entries import Invitation
from leaderboards.models import Entry
from tests.support.cast import Person, refusal
from tests.support.social import give_address


def event(founder, **more):
    fields = {"slug": "cup", "name": "Cup", "game": "cities", "seats": 2} | more
    return founding.found(founder.player, "event", Clock(60), **fields)


def ready(competition):
    return [entry.player.username for entry in entries.ready(competition)]


def test_past_the_cap_players_wait_and_move_up_in_order(ada, bo, cy):
    cup = event(ada, cap=1)
    states = [each.post("events/cup/join/").json()["state"] for each in (ada, cy, bo, ada)]
    assert states == ["entered", "waiting", "waiting", "entered"]
    ada.post("events/cup/leave/")
    assert (ready(cup), cy.player.notices.count()) == (["cy"], 1)


def test_an_invitation_seats_nobody_until_one_click_accepts_it(ada, bo):
    cup = event(ada)
    for _ in range(2):
        entries.invite(cup, [Invitation(bo.player)])
    assert ready(cup) == []
    bo.browser().post(bo.player.notices.get().accept_url)
    assert (ready(cup), bo.player.notices.get().accept_url) == (["bo"], "")


def test_with_check_in_only_those_present_are_ready(ada, bo, cy):
    cup = event(ada, check_in=True)
    for each in (ada, bo):
        each.post("events/cup/join/")
    bo.post("events/cup/check-in/")
    assert refusal(cy.post("events/cup/check-in/")) == (409, "not_entered")
    assert ready(cup) == ["bo"]


def test_one_who_was_removed_returns_only_by_invitation(ada, bo):
    cup = event(ada)
    bo.post("events/cup/join/")
    entries.leave(cup, bo.player, barred=True)
    bo.post("events/cup/leave/")
    assert refusal(bo.post("events/cup/join/")) == (403, "barred")
    entries.invite(cup, [Invitation(bo.player)])
    assert bo.post("events/cup/join/").status_code == 200


@pytest.mark.parametrize("spelling", ["Owls", " OWLS "])
def test_a_team_is_named_on_joining_and_holds_one_table(ada, bo, cy, spelling):
    cup = event(ada, game="link-city")
    assert refusal(ada.post("events/cup/join/")) == (400, "invalid")
    ada.post("events/cup/join/", team="Owls")
    assert entries.full_teams(entries.ready(cup), 2) == {}
    bo.post("events/cup/join/", team=spelling)
    assert refusal(cy.post("events/cup/join/", team="owls")) == (409, "team_full")
    assert list(entries.full_teams(entries.ready(cup), 2)) == ["Owls"]


def test_a_raised_cap_tells_everyone_whom_it_admits(ada, bo):
    cup = event(ada, cap=1)
    ada.post("events/cup/join/")
    crowd = Player.objects.bulk_create(Player(username=f"w{n}") for n in range(150))
    waiting = {"competition": cup, "state": "waiting", "joined_at": timezone.now()}
    Entry.objects.bulk_create(Entry(player=player, **waiting) for player in crowd)
    give_address(bo)
    for person in (bo, last := Person("last")):
        person.post("events/cup/join/")
    ada.patch("events/cup/", cap=152)
    assert Notice.objects.filter(kind="admitted").count() == 151
    assert PendingMail.objects.get().player == bo.player
    assert cup.entries.get(state="waiting").player == last.player
