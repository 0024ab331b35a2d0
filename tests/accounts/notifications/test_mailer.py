import re
from datetime import timedelta
from email import message_from_bytes

import pytest
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts.models import PendingMail, Player, Preferences
from accounts.notifications import mailer, unsubscribing
from accounts.social import presence
from games import tasks
from games.clocks import holidays
from games.models import Match
from games.play import writer
from leaderboards import tasks as competitions
from leaderboards.competitions import entries, stages
from leaderboards.competitions.models import Competition
from tests.support.cast import EVERY_GAME, SEED, play_out
from tests.support.organising import found, names, tables
from tests.support.social import give_address, inbox_of, relate

DAY = 24 * 3600
SLOW = {"bank": 2 * DAY, "increment": 0}


@pytest.fixture
def wait(later, mailoutbox, ada):
    """Lets minutes pass and runs every sweep twice. Answers with the mail that went."""
    give_address(ada)
    later(timedelta())

    def go(minutes):
        later(timedelta(minutes=minutes))
        mailoutbox.clear()
        for _ in range(2):
            tasks.remind(), competitions.remind_of_starts()
            for player in mailer.due() * 2:
                mailer.send(player)
        return list(mailoutbox)

    return go


def subjects(mails):
    return [mail.subject for mail in mails]


@EVERY_GAME
def test_a_waiting_turn_is_mailed_once_and_a_low_clock_once_more(ada, bo, wait, game):
    match = ada.open_table(bo, game=game, clock=SLOW, seed=SEED)
    while 0 not in ada.view(match)["awaiting"]:
        bo.move(match)
    assert wait(4) == []
    (mail,) = wait(2)
    assert mail.to == ["ada@example.org"]
    assert re.fullmatch(r"It is your turn in .*, with about 47 h left\.", mail.subject)
    assert f"/matches/{match}/\n" in mail.body
    assert wait(39 * 60) == inbox_of(ada) == []
    assert wait(60) == []
    assert re.fullmatch(r"Your clock is running low in .*: 7 h left\.", inbox_of(ada)[0])
    assert subjects(wait(5)) == inbox_of(ada)
    assert wait(6 * 60) == []


def test_under_the_default_clock_a_turn_is_mailed_after_a_day(ada, bo, wait):
    ada.open_table(bo, clock={"bank": 7 * DAY, "increment": 7 * DAY})
    assert wait(6) == wait(23 * 60) == []
    assert subjects(wait(60))[0].startswith("It is your turn")


@pytest.mark.parametrize("clock", [None, {"bank": 3600, "increment": 0}])
def test_a_live_match_is_never_mailed(ada, bo, wait, clock):
    ada.open_table(bo, clock=clock)
    assert wait(55) == wait(6) == inbox_of(ada) == []


@pytest.mark.parametrize("clock", [{"bank": 600, "increment": 5}, SLOW])
def test_reminding_adds_no_query_to_a_move(ada, bo, clock, django_assert_num_queries):
    match = ada.open_table(bo, clock=clock, seed=SEED)
    move = ada.view(match)["legal"][0]
    with django_assert_num_queries(10, exact=False) as made:
        writer.move(match, ada.player.pk, 0, move)
    tables_touched = set(re.findall(r"(?:accounts|games)_\w+", str(made.captured_queries)))
    known = {"games_match", "games_seat", "games_move", "games_uptime", "accounts_player"}
    assert tables_touched == known


def test_idle_sweeps_ask_one_question_each(ada, bo, wait, django_assert_num_queries):
    ada.open_table(bo, clock=SLOW)
    wait(6)
    with django_assert_num_queries(6):  # Site time, seats, holidays, searches, starts and mail.
        tasks.remind(), competitions.remind_of_starts(), mailer.due()


def test_only_a_verified_address_of_an_open_account_gets_mail(ada, bo, cy, wait):
    give_address(bo, verified=False)
    ada.open_table(bo, cy, clock=SLOW)
    relate(cy, ada, "ask"), relate(cy, bo, "ask")
    Player.objects.filter(pk=ada.player.pk).update(is_active=False)
    assert wait(6) == []
    assert not PendingMail.objects.exists()


def test_items_are_batched_and_batches_keep_their_distance(ada, bo, cy, wait):
    ada.open_table(bo, clock=SLOW), ada.open_table(cy, clock=SLOW)
    relate(bo, ada, "ask")
    (first,) = wait(6)
    assert first.subject.endswith("(and 2 more)")
    assert first.body.count("It is your turn") == 2
    relate(cy, ada, "ask")
    assert wait(6) == wait(23) == []
    assert subjects(wait(2)) == ["cy would like to be friends."]


def test_what_was_seen_on_the_site_is_not_mailed_but_what_came_after_is(ada, bo, cy, wait):
    ada.open_table(bo, clock=SLOW)
    relate(bo, ada, "ask")
    wait(1)
    presence.mark(ada.player.pk)
    wait(1)
    relate(cy, ada, "ask")
    assert subjects(wait(6)) == ["cy would like to be friends."]


@pytest.mark.parametrize("since", ["moved", "finished", "holiday"])
def test_a_turn_that_is_over_before_its_batch_is_not_mailed(ada, bo, wait, since):
    relate(bo, ada, "ask")
    assert wait(6)
    match = ada.open_table(bo, clock=SLOW)
    assert wait(6) == []
    assert PendingMail.objects.count() == 1
    {
        "moved": lambda: ada.move(match),
        "finished": lambda: play_out(match),
        "holiday": lambda: holidays.begin(ada.player, 3),
    }[since]()
    assert wait(30) == []


def test_an_invitation_to_a_table_that_has_filled_is_not_mailed(ada, bo, cy, wait):
    filled, still_open = bo.open_table(seats=2), bo.open_table(seats=2, private=True)
    for match in (filled, still_open):
        bo.browser().post(f"/matches/{match}/invite/", {"name": "ada"})
    writer.join(filled, cy.player)
    (mail,) = wait(6)
    assert filled not in mail.body
    assert f"?invitation={Match.objects.get(pk=still_open).invitation}\n" in mail.body


def test_kinds_are_chosen_in_the_settings(ada, bo, wait):
    pages = ada.browser()
    assert pages.post("/accounts/notifications/", {"mail": "spam"}).status_code == 400
    pages.post("/accounts/notifications/", {"mail": ["invitation"]})
    ada.open_table(bo, clock=SLOW)
    relate(bo, ada, "ask")
    assert subjects(wait(6)) == ["bo would like to be friends."]


def test_a_batch_that_failed_goes_later_under_the_same_id(ada, bo, wait, monkeypatch):
    tried = []

    def refuse(message):
        tried.append(message.extra_headers["Message-ID"])
        raise ConnectionRefusedError

    relate(bo, ada, "ask")
    with monkeypatch.context() as broken:
        broken.setattr(EmailMessage, "send", refuse)
        assert wait(6) == wait(1) == []
    assert [mail.extra_headers["Message-ID"] for mail in wait(5)] == tried


def test_a_second_worker_leaves_a_batch_to_the_first(ada, bo, wait, monkeypatch):
    send = EmailMessage.send
    monkeypatch.setattr(EmailMessage, "send", lambda m: (mailer.send(ada.player.pk), send(m)))
    relate(bo, ada, "ask")
    assert len(wait(6)) == 1


def test_what_players_wrote_stays_text(ada, bo, wait):
    cup = found(bo)
    Competition.objects.update(name="<Cup> & co\r\nBcc: eve@example.org")
    entries.invite(cup, [entries.Invitation(ada.player)])
    (mail,) = wait(6)
    assert mail.subject == "You are invited to <Cup> & co Bcc: eve@example.org."
    assert "<Cup> & co" in mail.body
    assert mail.recipients() == ["ada@example.org"]


def test_one_click_unsubscribes_with_no_sign_in_and_a_look_does_not(
    ada, bo, cy, stranger, wait, settings
):
    settings.SITE_URL = "https://a-rather-long-name-for-a-site.example.org"
    relate(bo, ada, "ask")
    (mail,) = wait(6)
    sent = message_from_bytes(mail.message().as_bytes())
    assert sent["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = re.fullmatch(r"<https://[^/]+(/\S+)>", sent["List-Unsubscribe"])[1]
    assert link in mail.body

    provider = stranger.browser(enforce_csrf_checks=True)
    assert provider.get(link).status_code == 200
    assert Preferences.of(ada.player.pk).unwanted_mail == []
    assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    relate(cy, ada, "ask")
    assert wait(60) == []


def test_a_key_works_for_its_owner_alone(ada, bo, stranger):
    mark = unsubscribing.key_for(ada.player.pk).partition(".")[2]
    for key in (f"{bo.player.pk}.{mark}", str(bo.player.pk), "%00.é"):
        assert stranger.browser().post(f"/accounts/unsubscribe/{key}/").status_code == 404
    assert not Preferences.objects.exists()


def schedule(competition, minutes):
    competition.refresh_from_db()
    competition.starts_at = timezone.now() + timedelta(minutes=minutes)
    competition.save()


@pytest.mark.parametrize(("kind", "stage"), [("event", "Round"), ("league", "Season")])
def test_a_start_is_foretold_once_and_does_not_wait_for_a_batch(ada, bo, cy, wait, kind, stage):
    def foretold():
        return f"{stage} 1 of Cup starts at {cup.starts_at + timedelta(hours=9):%H:%M} JST."

    cup = found(bo, kind)
    Player.objects.filter(pk=ada.player.pk).update(time_zone="Asia/Tokyo")
    ada.player.refresh_from_db()
    entries.join(cup, ada.player), entries.invite(cup, [entries.Invitation(cy.player)])
    schedule(cup, 21)
    relate(bo, ada, "ask")
    assert len(wait(5)) == 1
    assert wait(1) == []
    assert subjects(wait(2)) == [foretold()]
    assert wait(3) == []
    assert (len(inbox_of(ada)), len(inbox_of(cy))) == (2, 1)
    schedule(cup, 4)
    wait(0)
    assert inbox_of(ada)[-1] == foretold()


def test_a_knockout_foretells_a_round_to_those_still_in_and_none_after_the_last(bo, wait):
    cup = found(bo, entrants=4, seats=2, format="knockout", rounds=None, stage_minutes=60)

    def foretold():
        told = Player.objects.filter(notices__kind="soon")
        return sorted(told.values_list("username", flat=True))

    stages.start_next(cup)
    for seed, match in enumerate(tables(cup)):
        play_out(match.id, seed)
    wait(50)
    stages.start_next(cup)
    finalists = sorted(names(tables(cup)[-1]))
    assert foretold() == finalists
    wait(50)
    assert foretold() == finalists
