import pytest
from websockets.exceptions import ConnectionClosed

from accounts.moderation import bans
from games.chat.rooms import Access
from games.consumers import chat as sockets
from games.models import ChatLine, Report
from leaderboards.clubs.models import Club
from leaderboards.competitions import chat, entries
from tests.support.cast import Person, refusal
from tests.support.contract import answer
from tests.support.entrance import delete, download, holding
from tests.support.organising import found
from tests.support.social import relate

CHAT = "events/cup/chat/"


@pytest.fixture
def cup(ada, bo, cy):
    """Ada organises it, and the others have entered."""
    event = found(ada)
    for person in (bo, cy):
        entries.join(event, person.player)
    return event


def heard(person, path=CHAT):
    return [line["text"] for line in answer(person.get(path))["results"]]


def remove(person, number):
    return person.http.delete(f"/api/v1/{CHAT}{number}/")


def unread(person, competition):
    return chat.unread_counts(person.player.pk, [competition.pk])[competition.pk]


@pytest.mark.parametrize("kind", ["league", "event"])
def test_entrants_and_organisers_talk_and_nobody_else(ada, bo, cy, stranger, kind):
    competition = found(ada, kind)
    path = f"{kind}s/{competition.slug}/chat/"
    entries.join(competition, bo.player)
    entries.invite(competition, [entries.Invitation(cy.player)])
    assert answer(ada.post(path, text=" Welcome\n"))["room"] == "entrants"
    assert answer(bo.post(path, text="<b>Hi</b>"))["number"] == 2
    assert heard(ada, path) == heard(bo, path) == ["Welcome", "<b>Hi</b>"]
    assert refusal(bo.post(path, text="x" * 501)) == (400, "invalid")
    assert refusal(stranger.get(path)) == (401, "not_authenticated")
    entries.leave(competition, bo.player)
    for outsider in (bo, cy):
        assert refusal(outsider.get(path)) == (403, "not_entered")
        assert refusal(outsider.post(path, text="Hi")) == (403, "not_entered")
        assert "/chat/" not in outsider.browser().get(competition.get_absolute_url()).text


def test_lines_are_unread_until_they_are_fetched(cup, ada, bo, cy, django_assert_num_queries):
    for text in "abc":
        ada.post(CHAT, text=text)
    assert (unread(ada, cup), unread(bo, cup)) == (0, 3)
    assert '"chat-count">3<' in bo.browser().get("/events/cup/").text
    assert "3 unread lines" in bo.browser().get("/competitions/").text
    bo.get(CHAT, limit=2), bo.get(CHAT, limit=1)
    quiet = found(ada, slug="quiet")
    with django_assert_num_queries(1):
        assert chat.unread_counts(bo.player.pk, [cup.pk, quiet.pk]) == {cup.pk: 1, quiet.pk: 0}
    assert unread(cy, cup) == 3


def test_the_leaders_of_its_club_are_let_in_and_its_members_are_not(cup):
    leader, member = Person("leader"), Person("member")
    cup.club = Club.objects.create(slug="club", name="Club", author=leader.player)
    cup.save()
    for person in (leader, member):
        cup.club.memberships.create(player=person.player, status="member", leader=person is leader)
    assert (leader.get(CHAT).status_code, member.get(CHAT).status_code) == (200, 403)


def test_an_organiser_removes_a_line(cup, ada, bo, cy):
    bo.post(CHAT, text="Rude"), bo.post(CHAT, text="Sorry")
    assert refusal(remove(cy, 1)) == (403, "not_organiser")
    assert remove(ada, 1).status_code == 204
    assert refusal(remove(ada, 1)) == refusal(remove(ada, 10**30)) == (404, "not_found")
    assert unread(cy, cup) == 1
    assert heard(cy) == heard(bo) == ["Sorry"]
    assert "Rude" in Person("steward", is_staff=True).browser().get("/admin/games/chatline/").text


@pytest.mark.parametrize("how", ["mute", "block"])
def test_mutes_and_blocks_hold(cup, ada, bo, cy, how):
    bo.post(CHAT, text="Noise")
    assert "bo" in cy.browser().get(f"/{CHAT}people/").text
    relate(cy, bo, how)
    assert (unread(cy, cup), heard(cy), heard(ada)) == (0, [], ["Noise"])


def test_a_report_quotes_it_and_a_sanction_silences(cup, ada, bo, cy):
    steward = Person("steward", is_staff=True)
    ada.post(CHAT, text="Hello"), bo.post(CHAT, text="Rude")
    assert f'href="/{CHAT}report/2/' in cy.browser().get(f"/{CHAT}report/").text
    assert "Rude" not in cy.browser().get("/players/bo/report/").text
    heard(cy)
    assert "Rude" in cy.browser().get("/players/bo/report/").text
    cy.browser().post(f"/{CHAT}report/2/", {"reason": "abuse"})
    remove(ada, 2)
    report = Report.objects.get()
    assert [*report.quotes.values_list("text", "reported")] == [("Hello", False), ("Rude", True)]
    case = steward.browser().get(report.get_absolute_url()).text
    assert "Rude" in case
    assert f'href="/{CHAT}"' in case
    bans.apply(steward.player, bo.player, "mute", "Rude")
    assert refusal(bo.post(CHAT, text="More")) == (403, "muted")


def test_the_download_and_deletion_cover_it(bo):
    leaver = Person("Zephyr")
    entries.join(event := found(leaver, slug="zephyr-cup"), bo.player)
    leaver.post("events/zephyr-cup/chat/", text="My last words")
    bo.post("events/zephyr-cup/chat/", text="Bye, Zephyr")
    heard(leaver, "events/zephyr-cup/chat/")
    (line,) = download(leaver.browser())["chat"]
    assert (line["event"], line["match"], line["text"]) == ("zephyr-cup", None, "My last words")
    delete(leaver)
    assert holding("zephyr") == holding("last words") == set()
    event.refresh_from_db()
    assert heard(bo, f"events/{event.slug}/chat/") == [f"Bye, {leaver.player.former_name}"]


def test_a_crowd_that_missed_a_push_shares_one_reading(cup, ada, bo, cy, django_assert_num_queries):
    ada.post(CHAT, text="Hello"), bo.post(CHAT, text="Noise")
    relate(cy, bo, "mute")
    room = ChatLine.objects.first().room
    readers = range(cy.player.pk, cy.player.pk + 400)
    crowd = {Access(room, reader, ("entrants",)) for reader in readers}
    with django_assert_num_queries(4):
        backlogs = sockets._backlogs(crowd)
    short = [access.reader for access, backlog in backlogs.items() if len(backlog.lines) != 2]
    assert short == [cy.player.pk]


def test_its_socket_is_live_marks_what_is_shown_and_closes_on_leaving(server):
    ada, bo = server.players(2)
    path = f"leagues/talk-{bo.name}/"
    ada.post("leagues/", slug=f"talk-{bo.name}", name="Talk", game="cities", seats=2)
    with bo.socket(path=f"/ws/{path}chat/") as outside:
        assert outside.receive()["code"] == "not_entered"
    bo.post(f"{path}join/")
    ada.post(f"{path}chat/", text="Earlier")
    with bo.socket(path=f"/ws/{path}chat/") as socket:
        assert [line["text"] for line in socket.receive()["lines"]] == ["Earlier"]
        socket.send(type="reading", on=True)
        ada.post(f"{path}chat/", text="Now")
        assert [line["text"] for line in socket.receive()["lines"]] == ["Now"]
        ada.http.delete(f"{path}chat/1/")
        assert socket.receive_until(lambda m: m["type"] == "removed")["numbers"] == [1]
        socket.send(type="reading", on=False)
        socket.send(type="reading", on="no")
        assert socket.receive_until(lambda m: m["type"] == "error")["code"] == "invalid"
        ada.post(f"{path}chat/", text="Later")
        with bo.socket(path=f"/ws/{path}chat/?unread=true") as counter:
            assert [line["text"] for line in counter.receive()["lines"]] == ["Later"]
        bo.post(f"{path}leave/")
        assert socket.receive_until(lambda m: m["type"] == "error")["code"] == "not_entered"
        with pytest.raises(ConnectionClosed, match="4403"):
            socket.receive()
