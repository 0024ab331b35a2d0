import pytest

from games import limits
from games.models import Deal, Match, TableInvitation
from games.play import writer
from games.play.match_spec import Table
from tests.support.cast import EVERY_GAME, Person
from tests.support.social import befriend, inbox_of, relate, said


def invite(person, match, name):
    return person.browser().post(f"/matches/{match}/invite/", {"name": name})


def seated(match):
    return [seat.name for seat in Match.objects.get(pk=match).load_seats()]


@EVERY_GAME
def test_one_click_takes_a_seat_at_a_private_table(ada, bo, cy, game):
    match = ada.open_table(game=game, seats=3, private=True)
    for _ in range(2):
        assert said(invite(ada, match, "Bo")) == ["You have invited bo."]
    notice = bo.player.notices.get()
    assert bo.browser().get(notice.url).status_code == 200
    assert cy.browser().post(notice.accept_url).status_code == 403
    for _ in range(2):
        assert bo.browser().post(notice.accept_url).url == f"/matches/{match}/"
    assert seated(match) == ["ada", "bo"]
    assert bo.player.notices.get().accept_url == ""


def test_one_who_said_no_is_not_asked_to_that_table_again(ada, bo):
    match = ada.open_table(seats=3)
    invite(ada, match, "bo")
    bo.browser().post(bo.player.notices.get().decline_url)
    assert said(invite(ada, match, "bo")) == ["bo has said no to this table."]
    assert "bo (said no)" in ada.browser().get(f"/matches/{match}/").text
    assert bo.player.notices.get().accept_url == ""


@pytest.mark.parametrize("end", ["joined", "bot", "left", "abandoned"])
def test_a_table_with_no_seat_left_takes_its_buttons_out_of_inboxes(ada, bo, cy, end):
    match = ada.open_table(seats=2)
    invite(ada, match, "bo")
    {
        "joined": lambda: writer.join(match, cy.player),
        "bot": lambda: writer.add_bot(match, ada.player, "easy"),
        "left": lambda: writer.leave(match, ada.player),
        "abandoned": lambda: writer.close_if_abandoned(match),
    }[end]()
    assert bo.player.notices.get().accept_url == ""
    assert not TableInvitation.objects.exists()


def test_only_someone_at_an_open_table_invites(ada, bo, cy):
    assert said(invite(bo, ada.open_table(seats=3), "cy")) == ["You have no seat in this match."]
    assert invite(bo, ada.open_table(seats=3, private=True), "cy").status_code == 404
    assert "no free seat" in said(invite(ada, ada.open_table(bo), "cy"))[0]
    assert "already" in said(invite(ada, ada.open_table(bo, seats=3), "bo"))[0]
    assert "Nobody is called" in said(invite(ada, ada.open_table(seats=3), "zed"))[0]
    assert inbox_of(cy) == []


def test_nobody_is_flooded(ada, bo):
    for _ in range(limits.INVITATIONS_OF_ONE.count + 1):
        last = invite(ada, ada.open_table(seats=2), "bo")
    assert "Too fast" in said(last)[0]
    assert len(inbox_of(bo)) == limits.INVITATIONS_OF_ONE.count


def test_a_table_made_from_a_profile_invites_its_owner(ada, bo):
    pages = ada.browser()
    address = "/games/two-cities/new/?invite=bo"
    assert address in pages.get("/players/bo/invite/").text
    pages.post(address, {"seats": 2, "bots": 0, "level": "easy"})
    assert inbox_of(bo) == ["ada invites you to play Between Two Cities."]


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_newcomer_who_pressed_the_button_is_seated_on_signing_up(ada, stranger, as_guest):
    match = ada.open_table(seats=3, private=True)
    key, pages = Match.objects.get().invitation, stranger.browser()
    if as_guest:
        pages.post("/games/cities/play/")
    sent_to = pages.post(f"/matches/{match}/join/", {"invitation": key}).url
    account = {"username": "newcomer", "password1": "bricks and mortar"}
    page = pages.post(sent_to.replace("login", "signup"), account, follow=True)
    assert page.redirect_chain[-1][0] == f"/matches/{match}/?invitation={key}"
    assert seated(match) == ["ada", "newcomer"]

    pages.post(f"/matches/{match}/leave/")
    pages.get(page.redirect_chain[-1][0])
    assert seated(match) == ["ada"]


def test_a_link_alone_seats_nobody_and_one_who_comes_too_late_is_told(ada, bo, cy, stranger):
    match, pages = ada.open_table(seats=2), stranger.browser()
    cy.browser().get(f"/matches/{match}/")
    assert seated(match) == ["ada"]
    pages.post(f"/matches/{match}/join/")
    bo.post(f"matches/{match}/join/")
    pages.force_login(cy.player)
    assert "This table is full." in pages.get(f"/matches/{match}/").text


def test_friends_matches_come_first_and_none_is_private_or_sealed(ada, bo, cy):
    di, eve = Person("di"), Person("eve")
    befriend(ada, bo), befriend(ada, cy)
    theirs = bo.open_table(cy)
    bo.open_table(cy, private=True)
    writer.start_table(
        Table("cities", 2), [bo.player, cy.player], Deal.objects.create(game="cities")
    )
    newer = di.open_table(eve)

    def listed(person):
        return [row["match"].id for row in person.browser().get("/lobby/").context["playing"]]

    assert (listed(ada), listed(Person())) == ([theirs, newer], [newer, theirs])


def test_an_invitation_that_went_with_a_block_can_be_made_by_another(ada, bo, cy):
    match = ada.open_table(bo, seats=3)
    invite(bo, match, "cy")
    relate(cy, bo, "block")
    assert inbox_of(cy) == []
    invite(ada, match, "cy")
    assert inbox_of(cy) == ["ada invites you to play Between Two Cities."]
