import json
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date
from standardwebhooks import Webhook, WebhookVerificationError

from accounts.lib import retries
from accounts.lib.http_client import Response
from accounts.moderation import bans
from accounts.notifications import mailer
from games.models.webhooks import Delivery, Hook
from games.webhooks import delivering, tasks
from tests.support.cast import Person
from tests.support.server import site
from tests.support.social import give_address, inbox_of
from tests.support.waiting import until


def ping(owner, hook):
    assert owner.post(f"webhooks/{hook['id']}/ping/").status_code == 202


def log(owner, hook):
    return owner.get(f"webhooks/{hook['id']}/deliveries/").json()["results"]


def work():
    for hook_id in delivering.due_hooks():
        tasks.deliver(hook_id)


def test_a_message_is_signed_sent_once_and_logged(ada, hook_for, receiver):
    ping(ada, hook := hook_for(ada))
    receiver.answer(202, "Thanks.")
    for _ in range(2):
        tasks.deliver(hook["id"])
    ((body, headers),) = receiver.heard
    assert Webhook(hook["secret"]).verify(body, headers)["type"] == "ping"
    with pytest.raises(WebhookVerificationError):
        Webhook(hook_for(ada)["secret"]).verify(body, headers)
    (line,) = log(ada, hook)
    assert (line["id"], line["body"]) == (headers["webhook-id"], json.loads(body))
    assert (line["status"], line["http_status"], line["answer"]) == ("delivered", 202, "Thanks.")


def test_a_failure_is_tried_again_later_as_the_same_message(ada, hook_for, receiver, later):
    ping(ada, hook := hook_for(ada))
    receiver.answer(500)
    for tried, wait in enumerate(retries.BACK_OFF[:3], 1):
        work()
        later(wait - timedelta(seconds=1))
        work()
        assert len(receiver.heard) == log(ada, hook)[0]["attempts"] == tried
        later(wait * retries.JITTER + timedelta(seconds=1))
    receiver.answer(200)
    work()
    assert len({headers["webhook-id"] for _, headers in receiver.heard}) == 1
    assert len({headers["webhook-timestamp"] for _, headers in receiver.heard}) == 4
    assert (log(ada, hook)[0]["status"], Hook.objects.get().failing_since) == ("delivered", None)


@pytest.mark.parametrize(("status", "calls"), [(503, len(retries.BACK_OFF) + 1), (410, 1)])
def test_a_hook_that_keeps_failing_is_switched_off(ada, hook_for, receiver, later, status, calls):
    ping(ada, hook := hook_for(ada))
    receiver.answer(status)
    for wait in retries.BACK_OFF * 2:
        work()
        later(wait * (1 + retries.JITTER))
    assert (len(receiver.heard), log(ada, hook)[0]["status"]) == (calls, "failed")
    assert Hook.objects.get().active is False
    assert "switched off" in inbox_of(ada)[0]


def test_its_owner_is_mailed_when_it_is_switched_off(ada, hook_for, receiver, mailoutbox):
    give_address(ada)
    ping(ada, hook := hook_for(ada))
    receiver.answer(410)
    work()
    mailer.send(ada.player.pk)
    (mail,) = mailoutbox
    assert mail.subject.startswith("Your webhook to hooks.test was switched off")
    assert f"/accounts/webhooks/{hook['id']}/" in mail.body


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (503, True)])
def test_retry_after_holds_back_every_message(ada, bo, hook_for, receiver, later, status, as_date):
    later(timedelta())
    asked = http_date(timezone.now().timestamp() + 600) if as_date else 600
    ping(ada, hook := hook_for(ada))
    receiver.answer(status, header=f"Retry-After: {asked}")
    work()
    receiver.answer(200)
    ping(ada, hook), ping(ada, other := hook_for(ada))
    later(timedelta(seconds=598))
    work()
    assert (len(receiver.heard), log(ada, other)[0]["status"]) == (2, "delivered")
    later(timedelta(seconds=123))
    work()
    assert [line["status"] for line in log(ada, hook)] == ["delivered"] * 2


@pytest.mark.parametrize(
    ("asked", "attempts", "seconds"),
    [
        ("", 1, 60),
        ("soon", 0, 6),
        ("-5", 0, 6),
        ("0", 0, 1),
        ("1.5", 0, 1.5),
        ("1", 10, 1024),
        ("9" * 400, 99, 86400),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 0, 1),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_wait_is_never_shorter_than_is_due_and_has_jitter(asked, attempts, seconds):
    response = Response(429, "", {"retry-after": asked})
    waits = {retries.next_wait(response, attempts).total_seconds() for _ in range(20)}
    assert seconds <= min(waits) < max(waits) <= seconds * 1.2


@pytest.mark.parametrize("target", ["/in;key=k3y", "/a;b/c;d?e=f;g", "/"])
def test_the_address_is_called_as_it_was_given(ada, hook_for, receiver, target):
    ping(ada, hook_for(ada, url=f"http://hooks.test{target}"))
    work()
    assert receiver.paths == [target]


def test_an_owner_has_one_worker_until_its_claim_runs_out(ada, bo, hook_for, receiver, later):
    taken = hook_for(ada)
    for owner, hook in ((ada, taken), (ada, hook_for(ada)), (bo, hook_for(bo))):
        ping(owner, hook)
    Hook.objects.filter(pk=taken["id"]).update(busy_until=timezone.now() + retries.CLAIM_TIMEOUT)
    work()
    assert len(receiver.heard) == 1
    later(retries.CLAIM_TIMEOUT)
    work()
    assert len(receiver.heard) == 3


def test_the_log_is_pruned_by_length_and_age(ada, hook_for, monkeypatch, later):
    monkeypatch.setattr(delivering, "MOST_KEPT", 2)
    hook = hook_for(ada)
    for _ in range(4):
        work()
        ping(ada, hook)
    before = log(ada, hook)
    tasks.prune()
    assert log(ada, hook) == before[:3]
    later(delivering.KEPT_FOR)
    tasks.prune()
    assert not Delivery.objects.exists()


def test_a_real_server_plays_on_while_a_receiver_dawdles(tmp_path, receiver):
    receiver.reply = lambda: receiver.closing.wait() and [b"HTTP/1.0 200 So\r\n\r\n"]
    with site(tmp_path, PLAZA_WEBHOOK_NETWORKS="127.0.0.1/32") as server:
        (ada,), url = server.players(1), f"http://127.0.0.1:{receiver.port}/"
        hook = ada.post("webhooks/", url=url, topics=["turn.started", "match.finished"])
        match = ada.open_table(bots=["easy"])
        until(lambda: receiver.heard)
        ada.post(f"matches/{match}/resign/")
        ada.finished(match)
        receiver.closing.set()
        lines = f"webhooks/{hook['id']}/deliveries/"
        # If the match was slow, the receiver has by now timed out twice, and must wait a minute.
        until(lambda: {line["status"] for line in ada.get(lines)["results"]} == {"delivered"}, 180)
    heard = [Webhook(hook["secret"]).verify(*each) for each in receiver.heard]
    assert {(each["type"], each["data"]["id"]) for each in heard} == {
        ("turn.started", match),
        ("match.finished", match),
    }
    assert server.errors() == []


def test_nothing_is_sent_for_a_suspended_owner_until_they_are_back(ada, hook_for, receiver):
    ping(ada, hook := hook_for(ada))
    staff = Person("steward", is_staff=True).player
    bans.apply(staff, ada.player, "suspend", "Spam.")
    assert delivering.due_hooks() == []
    tasks.deliver(hook["id"])
    assert receiver.heard == []
    bans.apply(staff, ada.player, "reinstate", "Sorry.")
    work()
    assert len(receiver.heard) == 1
