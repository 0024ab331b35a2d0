import re
from datetime import timedelta

import pytest

from accounts.lib.errors import RequestError
from accounts.models import Player, StaffAct
from accounts.moderation import bans
from accounts.notifications import mailer
from accounts.privacy import deletion
from games import tasks
from games.models import Match, Quote, Report, Seat
from games.play import writer
from games.play.match_spec import Table
from tests.support import events
from tests.support.cast import EVERY_GAME, Person, play_out, refusal
from tests.support.entrance import sign_in
from tests.support.rulings import Cup, rule
from tests.support.social import give_address, inbox_of, relate, said

MUTED, SUSPENDED = (403, "muted"), (403, "suspended")
ROLES = {"player": {}, "staff": {"is_staff": True}}
ROLES["superuser"] = {"is_staff": True, "is_superuser": True}


def seat_of(person, match):
    return Seat.objects.get(match=match, player=person.player)


def test_a_mute_stops_words_but_not_play_until_it_runs_out(ada, bo, steward, decide, later):
    match = ada.open_table(bo)
    Player.objects.filter(pk=ada.player.pk).update(time_zone="Asia/Tokyo")
    decide(steward, ada, "mute")
    answer = ada.post(f"matches/{match}/chat/", text="Hello")
    assert refusal(answer) == MUTED
    assert answer.json()["detail"].endswith(" JST. The reason: Be <kind>.")
    assert inbox_of(ada) == [answer.json()["detail"]]
    assert ada.move(match).status_code == 200
    later(timedelta(days=1))
    assert ada.post(f"matches/{match}/chat/", text="Hello").status_code == 201


def test_a_muted_player_cannot_bring_a_word_pack_back_by_a_rematch(ada, bo, steward, decide):
    pack = {"words": [f"Word {n}" for n in range(80)]}
    match = play_out(ada.open_table(bo, game="link-city", options=pack))
    decide(steward, ada, "mute")
    assert refusal(ada.post(f"matches/{match}/rematch/")) == MUTED


def test_a_mute_covers_all_other_free_text(ada, bo, cy, steward, decide):
    cup = Cup(ada)
    match = cup.table(ada, bo, cy)
    events.found(ada, slug="teams", game="link-city", format="same-deal")
    assert bo.post("events/teams/join/", team="Owls").status_code == 200
    decide(steward, ada, "mute", length=0)

    pack = {"words": [f"Word {n}" for n in range(80)]}
    new = {"slug": "x", "name": "X", "game": "cities", "seats": 2, "format": "swiss"}
    for answer in (
        ada.post("matches/", game="link-city", seats=2, options=pack),
        ada.post("events/", **new),
        ada.post("events/teams/join/", team="Rude"),
        rule(ada, match, "void"),
    ):
        assert refusal(answer) == MUTED
    pages = ada.browser()
    settings = {"name": "Rude", "time_zone": "UTC", "clock": str(cup.competition.clock)}
    for path, sent in (
        ("cup/console/announcements", {"action": "announce", "text": "Rude"}),
        ("cup/console/settings", {"action": "save", **settings}),
        ("teams/console/entrants", {"action": "invite", "names": "cy", "team": "Rude"}),
    ):
        assert "muted you for good" in pages.post(f"/events/{path}/", sent).text
    assert ada.post("events/teams/join/", team="owls").status_code == 200
    decide(steward, ada, "unmute")
    assert ada.post("events/", **new).status_code == 201


def test_a_suspension_shuts_every_door_and_lifting_opens_the_same_ones(ada, steward, decide):
    pages, phone = ada.browser(), ada.browser()
    decide(steward, ada, "suspend")
    assert refusal(ada.get("me/matches/")) == SUSPENDED
    assert refusal(pages.get("/api/v1/me/matches/")) == SUSPENDED
    for answer in (pages.get("/lobby/"), pages.post("/games/cities/play/")):
        assert answer.status_code == 403
        assert "suspended until" in answer.text
        assert "Be &lt;kind&gt;." in answer.text
    phone.post("/accounts/logout/")
    assert phone.get("/lobby/").status_code == 200

    decide(steward, ada, "reinstate")
    assert ada.get("me/matches/").status_code == 200
    assert pages.get("/accounts/inbox/").status_code == 200
    assert [act.action for act in ada.player.record.order_by("id")] == ["suspend", "reinstate"]


def test_only_the_right_password_learns_of_a_suspension(ada, stranger, steward, decide):
    ada.player.set_password("bricks and mortar")
    ada.player.save()
    decide(steward, ada, "suspend", length=0)
    for password, told in (("wrong", False), ("bricks and mortar", True)):
        page = sign_in(stranger.browser(), "ada", password, follow=True)
        assert ("suspended for good" in page.text) == told


def test_a_suspension_ends_with_its_latest_term(ada, steward, decide, later):
    decide(steward, ada, "suspend", length=1)
    decide(steward, ada, "suspend", length=168)
    for wait, status in ((timedelta(days=1), 403), (timedelta(days=6), 200)):
        later(wait)
        tasks.settle_sanctions()
        assert ada.get("me/matches/").status_code == status


@EVERY_GAME
def test_a_bot_minds_their_seat_until_they_are_back(ada, bo, steward, decide, game):
    running = ada.open_table(bo, game=game, clock={"bank": 600, "increment": 5})
    waiting = bo.open_table(ada, game=game, seats=3)
    alone = ada.open_table(game=game, bots=["easy"], rated=False)
    decide(steward, ada, "suspend")
    seat = seat_of(ada, running)
    assert (seat.played_by, seat.forfeit, seat.running_since) == ("normal", "", None)
    assert [each.player for each in Seat.objects.filter(match=waiting)] == [bo.player]
    assert not seat_of(ada, alone).stand_in

    decide(steward, ada, "reinstate")
    assert not seat_of(ada, running).stand_in
    decide(steward, ada, "suspend")
    assert Match.objects.get(pk=play_out(running)).status == "finished"


def test_a_seat_that_was_resigned_is_not_given_back(ada, bo, steward, decide):
    ada.post(f"matches/{(match := ada.open_table(bo))}/resign/")
    decide(steward, ada, "suspend")
    decide(steward, ada, "reinstate")
    assert seat_of(ada, match).stand_in


def test_the_sweep_finds_a_seat_taken_in_the_same_instant(ada, bo, steward, decide):
    decide(steward, ada, "suspend")
    match = writer.start_table(Table("cities", 2), [ada.player, bo.player]).id
    tasks.settle_sanctions()
    assert (seat_of(ada, match).stand_in, seat_of(bo, match).stand_in) == (True, False)


def test_they_are_not_paired_and_keep_their_entry(ada, steward, decide):
    events.found(steward, entrants=3, rounds=2)
    ada.post("events/cup/join/")
    decide(steward, ada, "suspend")
    first = events.start(steward)
    assert "ada" not in events.seated(*first)
    decide(steward, ada, "reinstate")
    events.play_all(first)
    assert ada.player.entries.get().state == "entered"
    assert "ada" in events.seated(*events.start(steward))


@pytest.mark.parametrize("action", ["mute", "suspend"])
def test_nobody_is_shut_out_by_an_equal_or_a_lesser(db, action):
    def may(by, whom):
        actor, target = (
            Player.objects.create_user(f"{by}-{whom}-{n}", **ROLES[role])
            for n, role in enumerate((by, whom))
        )
        try:
            return bool(bans.apply(actor, target, action, "Because."))
        except RequestError:
            return False

    allowed = {(by, whom) for by in ROLES for whom in ROLES if may(by, whom)}
    assert allowed == {("staff", "player"), ("superuser", "player"), ("superuser", "staff")}


def test_muted_staff_cannot_lift_it_for_one_another(steward, decide):
    decide(Person("chief", **ROLES["superuser"]), steward, "mute")
    for staff in (steward, Person("other", is_staff=True)):
        assert decide(staff, steward, "unmute").status_code == 400
    assert steward.player.record.get().in_force


def test_a_form_sent_twice_acts_once(ada, steward, decide):
    assert [decide(steward, ada, "mute", seen=0).status_code for _ in range(2)] == [302, 409]
    assert StaffAct.objects.count() == 1


def test_a_closed_account_is_not_opened_by_a_suspension_ending(ada, steward, decide):
    Player.objects.filter(pk=ada.player.pk).update(is_active=False)
    assert decide(steward, ada, "suspend").status_code == 409


def test_deleting_an_account_takes_its_words_and_name_but_leaves_the_record(
    ada, bo, steward, decide, later
):
    match = ada.open_table(bo)
    ada.post(f"matches/{match}/chat/", text="Your go, bo")
    bo.post(f"matches/{match}/chat/", text="Rude")
    ada.browser().post(f"/matches/{match}/report/2/", {"reason": "abuse", "note": "Bo is rude"})
    decide(steward, Report.objects.get(), "suspend", reason="Rude, bo.")
    deletion.delete(bo.player)
    name = bo.player.former_name
    assert [quote.text for quote in Quote.objects.all()] == [f"Your go, {name}"]
    assert (Report.objects.get().note, StaffAct.objects.get().reason) == (
        f"{name} is rude",
        f"Rude, {name}.",
    )
    later(timedelta(days=2))
    tasks.settle_sanctions()
    assert not Player.objects.get(pk=bo.player.pk).is_active


@pytest.mark.parametrize("action", ["mute", "suspend"])
@pytest.mark.parametrize("hours", [720, 0])
def test_the_longer_sanction_stands(ada, steward, decide, action, hours):
    decide(steward, ada, action, length=hours)
    until = StaffAct.objects.get().until
    assert "longer term" in said(decide(steward, ada, action, length=24))[0]
    assert StaffAct.objects.get(in_force=True).until == until


def test_a_suspended_player_can_be_blocked(ada, bo, steward, decide):
    match = ada.open_table(bo)
    decide(steward, ada, "suspend")
    for page in ("/players/ada/", f"/matches/{match}/people/"):
        assert f"/relations/{ada.player.pk}/block/" in bo.browser().get(page).text
    assert "Add friend" not in bo.browser().get("/players/ada/").text
    relate(bo, ada, "block")
    assert bo.player.avoidances.get().blocked


@pytest.mark.parametrize("lifted", [False, True])
def test_they_are_told_when_it_ends_by_mail_too(ada, steward, decide, later, mailoutbox, lifted):
    give_address(ada)
    decide(steward, ada, "suspend")
    if lifted:
        decide(steward, ada, "reinstate")
    later(timedelta(minutes=1) if lifted else timedelta(days=1))
    tasks.settle_sanctions()
    later(timedelta(minutes=6))
    mailer.send(ada.player.pk)
    news = "lifted your suspension" if lifted else "suspension has ended"
    assert news in inbox_of(ada)[-1]
    assert news in mailoutbox[0].body


def test_they_can_reset_their_password_and_stay_suspended(ada, steward, decide, mailoutbox):
    give_address(ada)
    pages = ada.browser()
    decide(steward, ada, "suspend")
    pages.post("/accounts/password/reset/", {"email": "ada@example.org"})
    form = pages.get(re.search(r"/accounts/password/reset/key/\S+", mailoutbox[0].body)[0]).url
    pages.post(form, {"password1": "bricks and mortar", "password2": "bricks and mortar"})
    assert "suspended until" in sign_in(pages, "ada", "bricks and mortar", follow=True).text
