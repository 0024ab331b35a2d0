import json
from datetime import UTC, datetime, time, timedelta
from importlib import import_module
from zoneinfo import ZoneInfo

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_decode

from accounts.authentication import tokens
from accounts.models import NoticeTopic, PendingPush, Player, Preferences, PushSubscription
from accounts.notifications import inbox, mailer, push_sender, push_subscriptions
from accounts.privacy import deletion
from accounts.social import presence
from accounts.tasks import send_pushes
from games import tasks
from games.models import Match
from leaderboards import tasks as competitions
from leaderboards.competitions import entries, stages
from leaderboards.console import announcements
from tests.support.branding import rebrand
from tests.support.cast import EVERY_GAME, SEED, Person, refusal
from tests.support.organising import found
from tests.support.push_service import Phone
from tests.support.receiver import Receiver
from tests.support.social import give_address, inbox_of, relate

SLOW = {"bank": 2 * 24 * 3600, "increment": 0}
SETTINGS = "/accounts/notifications/"


@pytest.fixture
def service(settings):
    settings.WEBHOOK_NETWORKS = ["127.0.0.1/32"]
    with Receiver() as running:
        running.answer(201)
        yield running


@pytest.fixture
def phone(ada, service):
    return subscribe(ada, service)


@pytest.fixture
def wait(later, phone):
    """Lets time pass and runs every sweep twice. Answers with what came to the phone."""
    later(timedelta())

    def go(**span):
        later(timedelta(**span))
        before = len(phone.calls)
        for _ in range(2):
            tasks.push_turns(), tasks.remind(), competitions.remind_of_starts(), send_pushes()
        return phone.pushes[before:]

    return go


def subscribe(person, service, browser=None):
    phone = Phone(service)
    response = (browser or person.http).post(
        "/api/v1/me/push/", phone.subscription, content_type="application/json"
    )
    assert response.status_code == 201, response.json()
    phone.id = response.json()["id"]
    return phone


def bodies(pushes):
    return [push["body"] for push in pushes]


@EVERY_GAME
def test_a_turn_is_pushed_once_and_a_low_clock_replaces_it(ada, bo, phone, wait, game):
    match = ada.open_table(bo, game=game, clock=SLOW, seed=SEED)
    while 0 not in ada.view(match)["awaiting"]:
        bo.move(match)
    (turn,) = wait()
    assert (turn["title"], turn["url"]) == ("Your turn", f"/matches/{match}/")
    assert turn["body"].endswith("with about 47 h left.")
    assert wait(minutes=6) == inbox_of(ada) == []
    (low,) = wait(hours=41)
    assert low["body"].startswith("Your clock is running low")
    first, second = (headers for _body, headers in phone.calls)
    assert (low["tag"], second["Topic"]) == (turn["tag"], first["Topic"])
    assert match not in str(first)


def test_a_push_is_in_the_language_that_was_chosen_since(ada, bo, phone, wait):
    ada.browser().post("/accounts/language/", {"language": "fr"})
    relate(bo, ada, "ask")
    with translation.override("fr"):
        french = inbox_of(ada)
    with translation.override("en-gb"):
        assert bodies(wait()) == french != inbox_of(ada)


def test_news_with_no_title_of_its_own_has_the_sites_name(ada, phone, wait):
    rebrand(Person("steward", is_staff=True).browser())
    inbox.notify([ada.player.pk], "backup_failed", "/staff/")
    assert [push["title"] for push in wait()] == ["Owl Hall"]


def test_a_push_is_signed_with_the_sites_key_and_kept_for_days(ada, bo, stranger, phone, wait):
    relate(bo, ada, "ask")
    wait()
    ((_body, headers),) = phone.calls
    key = stranger.get("push/key/").json()["key"]
    token, named = headers["Authorization"].removeprefix("vapid t=").split(", k=")
    public = ec.EllipticCurvePublicKey.from_encoded_point(
        ec.SECP256R1(), urlsafe_base64_decode(key)
    )
    claims = jwt.decode(token, public, ["ES256"], audience=f"http://127.0.0.1:{phone.service.port}")
    assert (named, claims["sub"]) == (key, "mailto:plaza@localhost")
    assert (headers["Content-Encoding"], headers["Ttl"]) == ("aes128gcm", str(3 * 24 * 3600))


def test_a_competitions_news_is_pushed(ada, bo, phone, wait):
    cup = found(bo, seats=2)
    entries.invite(cup, [entries.Invitation(ada.player)])
    assert [(push["body"], push["url"]) for push in wait()] == [
        ("You are invited to Cup.", "/accounts/inbox/")
    ]
    entries.join(cup, ada.player), entries.join(cup, bo.player)
    announcements.announce(cup, bo.player, "🎲" * 1000)
    (news,) = wait()
    assert (news["body"][:6], news["url"]) == ("Cup: 🎲", "/events/cup/")
    assert len(phone.calls[-1][0]) < 4096
    type(cup).objects.update(starts_at=timezone.now() + timedelta(minutes=10))
    (soon,) = wait()
    assert soon["body"].startswith("Round 1 of Cup starts at")
    stages.start_next(cup)
    begun = next(push for push in wait() if push["body"] == "Round 1 of Cup has begun.")
    assert begun["tag"] == soon["tag"] != news["tag"]


def test_a_clubs_invitation_is_pushed(ada, bo, wait):
    bo.post("clubs/", slug="owls", name="Owls")
    bo.post("clubs/owls/members/", player="ada")
    assert bodies(wait()) == ["You are invited to join Owls."]


def test_a_private_tables_invitation_stays_out_of_its_push(ada, bo, phone, wait):
    match = bo.open_table(seats=2, private=True)
    bo.browser().post(f"/matches/{match}/invite/", {"name": "ada"})
    (push,) = wait()
    assert push["body"].startswith("bo invites you")
    assert Match.objects.get().invitation not in json.dumps(push)


@pytest.mark.parametrize("clock", [None, {"bank": 3600, "increment": 0}])
def test_a_live_match_is_not_pushed(ada, bo, wait, clock):
    ada.open_table(bo, clock=clock, private=True)
    assert wait() == wait(minutes=6) == []


@pytest.mark.parametrize("stays", [True, False])
def test_one_who_was_just_online_is_pushed_only_if_they_have_left(ada, bo, wait, stays):
    presence.mark(ada.player.pk)
    wait(seconds=20)
    ada.open_table(bo, clock=SLOW)
    assert wait() == wait(seconds=40) == []
    if stays:
        presence.mark(ada.player.pk)
    assert len(wait(seconds=10)) == (not stays)
    assert not PendingPush.objects.exists()


def test_each_kind_goes_by_push_or_mail_or_neither(ada, bo, wait, mailoutbox):
    give_address(ada)
    ada.browser().post(SETTINGS, {"push": ["turn"], "mail": ["invitation"]})
    ada.open_table(bo, clock=SLOW), relate(bo, ada, "ask")
    inbox.notify([ada.player.pk], "webhook", "/", host="a.test")
    assert [push["title"] for push in wait() + wait(minutes=6)] == ["Your turn"]
    mailer.send(ada.player.pk)
    assert [mail.subject for mail in mailoutbox] == ["bo would like to be friends."]


def test_quiet_hours_hold_both_and_then_send_what_is_still_true(ada, bo, wait, mailoutbox):
    give_address(ada)
    Player.objects.filter(pk=ada.player.pk).update(time_zone="Asia/Tokyo")
    now = timezone.localtime(timezone=ZoneInfo("Asia/Tokyo"))
    hours = {"quiet_from": f"{now:%H:%M}", "quiet_until": f"{now + timedelta(hours=8):%H:%M}"}
    ada.browser().post(SETTINGS, {"push": ["turn"], "mail": ["turn"], **hours})
    waiting, played = (ada.open_table(bo, clock=SLOW, seed=SEED) for _ in range(2))
    assert wait() == wait(hours=7) == []
    mailer.send(ada.player.pk)
    assert mailoutbox == []
    ada.move(played)
    (push,) = wait(hours=1)
    assert waiting in push["url"]
    assert push["body"].endswith("39 h left.")
    mailer.send(ada.player.pk)
    assert len(mailoutbox) == 1


@pytest.mark.parametrize(
    ("hours", "now", "end"),
    [
        ((22, 7), "03-27T22:00", "03-28T06:00"),  # The clocks go forward in between.
        ((22, 7), "01-05T06:59", "01-05T07:00"),
        ((22, 7), "01-05T07:00", None),
        ((9, 17), "01-05T12:00", "01-05T17:00"),
        ((9, 17), "01-05T08:00", None),
        ((0, 6), "01-05T00:00", "01-05T06:00"),
    ],
)
def test_quiet_hours_follow_the_wall_clock(hours, now, end):
    choices = Preferences(quiet_from=time(hours[0]), quiet_until=time(hours[1]))
    local = datetime.fromisoformat(f"2027-{now}Z").astimezone(ZoneInfo("Europe/London"))
    ends = choices.quiet_ends(local)
    assert (ends and f"{ends.astimezone(UTC):%m-%dT%H:%M}") == end


@pytest.mark.parametrize("until", ["", "22:00", "soon"])
def test_bad_quiet_hours_are_refused_and_kept_on_the_page(ada, until):
    page = ada.browser().post(SETTINGS, {"quiet_from": "22:00", "quiet_until": until})
    assert (page.status_code, list(page.context["form"].errors)) == (400, ["quiet_until"])
    assert 'value="22:00"' in page.text


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(ada, bo, cy, service, wait, status):
    service.answer(status)
    relate(bo, ada, "ask"), relate(cy, ada, "ask")
    assert len(wait()) == 1
    assert not PushSubscription.objects.exists()
    assert not PendingPush.objects.exists()


def test_a_429_holds_back_all_of_that_browsers_pushes(ada, bo, cy, service, wait):
    service.answer(429, header="Retry-After: 100")
    relate(bo, ada, "ask")
    assert len(wait()) == 1
    service.answer(201)
    relate(cy, ada, "ask")
    assert wait(seconds=99) == []
    assert bodies(wait(seconds=22)) == [f"{n} would like to be friends." for n in ("bo", "cy")]


def test_a_failure_is_tried_again_unless_a_later_push_replaces_it(ada, bo, service, wait):
    cup = found(bo)
    service.answer(500)
    inbox.notify([ada.player.pk], "stage", "/events/cup/", competition=cup.pk, number=1)
    assert (len(wait()), wait(seconds=5), len(wait(seconds=3))) == (1, [], 1)
    service.answer(201)
    inbox.notify([ada.player.pk], "stage", "/events/cup/", competition=cup.pk, number=2)
    assert bodies(wait() + wait(hours=1)) == ["Round 2 of Cup has begun."]


def test_a_slow_service_holds_up_no_other(ada, bo, service, monkeypatch):
    """The slow one answers nothing until the other has had all of its pushes."""
    monkeypatch.setattr(push_sender, "AT_ONCE", 4)
    monkeypatch.setattr(push_sender, "AT_ONCE_TO_A_SERVICE", 2)
    with Receiver() as slow:
        answer = b"HTTP/1.0 201 So\r\n\r\n"
        slow.reply = lambda: [answer] if slow.closing.wait(10) else []
        service.reply = lambda: [(len(service.heard) == 5 and slow.closing.set()) or answer]
        phones = [subscribe(ada, slow) for _ in range(6)]
        phones += [subscribe(bo, service) for _ in range(5)]
        for person in (ada, bo):
            inbox.notify([person.player.pk], "webhook", "/", host="a.test")
        send_pushes()
    assert [len(phone.pushes) for phone in phones] == [1] * 11
    assert not PendingPush.objects.exists()


def test_a_crowd_takes_no_more_queries_than_a_few(ada, service):
    def queries(people):
        with CaptureQueriesContext(connection) as made:
            inbox.notify([each.player.pk for each in people], "friend", "/", player=ada.player.pk)
            pushes = push_sender._claim(list(PendingPush.objects.values_list("pk", flat=True)))
            assert len(list(push_sender._worded(pushes))) == len(people)
        return len(made)

    crowd = [Person(f"p{n}") for n in range(22)]
    for person in crowd:
        subscribe(person, service)
    assert queries(crowd[:2]) == queries(crowd[2:])


def test_signing_out_removes_that_browser_and_no_other(ada, service):
    laptop, tablet = ada.browser(), ada.browser()
    subscribe(ada, service, laptop)
    kept = {subscribe(ada, service, tablet).id, subscribe(ada, service).id}
    laptop.post("/accounts/logout/")
    assert set(PushSubscription.objects.values_list("pk", flat=True)) == kept


def test_a_new_password_removes_the_browsers_that_it_signs_out(db, service):
    di = Person("di", password="bricks and mortar")
    subscribe(di, service, di.browser())
    program, new = subscribe(di, service), "a long new password"
    fields = {"oldpassword": "bricks and mortar", "password1": new, "password2": new}
    di.browser().post("/accounts/password/change/", fields | {"keep_programs": "on"})
    assert PushSubscription.objects.get().pk == program.id


@pytest.mark.parametrize("end", [deletion.delete, tokens.revoke_all])
def test_deleting_the_account_or_resetting_its_password_removes_all(ada, bo, service, phone, end):
    subscribe(ada, service, ada.browser())
    relate(bo, ada, "ask")
    end(ada.player)
    assert not PushSubscription.objects.exists()
    assert not PendingPush.objects.exists()


def test_a_browser_is_one_players_and_is_counted_once(ada, bo, cy, phone, wait):
    assert ada.post("me/push/", phone.subscription).json() == {"id": phone.id}
    relate(cy, ada, "ask")
    taken = bo.post("me/push/", phone.subscription).json()["id"]
    assert wait() == []
    assert refusal(ada.http.delete(f"/api/v1/me/push/{taken}/")) == (404, "not_found")
    assert bo.http.delete(f"/api/v1/me/push/{taken}/").status_code == 204
    assert not PushSubscription.objects.exists()


def test_one_browser_too_many_takes_the_place_of_the_oldest(ada, service):
    ids = [subscribe(ada, service).id for _ in range(push_subscriptions.MOST + 1)]
    assert sorted(PushSubscription.objects.values_list("pk", flat=True)) == ids[1:]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"endpoint": "http://127.0.0.2/push"}, "endpoint"),
        ({"endpoint": "push"}, "endpoint"),
        ({"endpoint": "https://push.test/" + "x" * 2000}, "endpoint"),
        ({"keys": None}, "keys"),
        ({"keys": {"auth": "A" * 22}}, "p256dh"),
        ({"p256dh": "B" + "A" * 86}, "p256dh"),
        ({"p256dh": "é"}, "p256dh"),
        ({"auth": "AAAA"}, "auth"),
        ({"auth": 7}, "auth"),
    ],
)
def test_a_bad_subscription_is_refused_by_name(ada, service, change, named):
    body = Phone(service).subscription
    (body if change.keys() <= body.keys() else body["keys"]).update(change)
    response = ada.post("me/push/", body)
    assert refusal(response) == (400, "invalid")
    assert named in response.json()["detail"]


def test_whoever_had_stopped_all_mail_gets_none_of_the_new_kinds(ada, bo):
    every = ["turn", "clock", "invitation", "round", "standing"]
    Preferences.choose(ada.player.pk, unwanted_mail=every)
    Preferences.choose(bo.player.pk, unwanted_mail=["turn"])
    editor = type("Editor", (), {"connection": connection})
    for name in ("0007_push", "0012_backup_topic"):
        import_module(f"accounts.migrations.{name}").keep_unsubscribed(apps, editor)
    stopped, choosy = (Preferences.of(person.player.pk) for person in (ada, bo))
    assert set(stopped.unwanted_mail) == set(NoticeTopic.values)
    assert (choosy.unwanted_mail, choosy.unwanted_push) == (["turn"], [])
