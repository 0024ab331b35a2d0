import re
import time
from base64 import b64encode
from contextlib import ExitStack
from datetime import timedelta
from html import unescape

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.models import Backup
from config import environment, tasks
from config.monitoring import pulse
from games.models import Report
from tests.support.branding import rebrand
from tests.support.cast import Person, play_out
from tests.support.ports import free_port

pytestmark = pytest.mark.sqlite_only

TEST_MAIL = {"action": "test-mail", "to": "me@example.com"}


@pytest.fixture
def staff(db):
    return Person("steward", is_staff=True).browser()


def words(response):
    return " ".join(unescape(strip_tags(response.text)).split())


class Relay:
    def __init__(self):
        self.received = []

    def sign_in(self, server, session, envelope, mechanism, given):
        """It quotes what it was sent, as a careless server might."""
        coded = b64encode(b"\0" + given.login + b"\0" + given.password).decode()
        refusal = f"535 5.7.8 Wrong: {given.password.decode()} {coded}"
        right = given.login == b"plaza"
        return AuthResult(success=right, handled=False, message=None if right else refusal)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return "250 OK" if address.startswith("me@") else "550 <b>No such user</b>"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received += envelope.rcpt_tos
        return "250 OK"


@pytest.fixture
def relay(settings, monkeypatch):
    def start(login="plaza:s3cret%20word", listening=True):
        handler, port = Relay(), free_port()
        if listening:
            options = {"authenticator": handler.sign_in, "auth_require_tls": False}
            server = Controller(handler, "127.0.0.1", port, ready_timeout=60, **options)
            server.start()
            running.callback(server.stop)
        monkeypatch.setenv("EMAIL_URL", f"smtp://{login}@127.0.0.1:{port}")
        for name, value in environment.mail().items():
            setattr(settings, name, value)
        return handler

    with ExitStack() as running:
        yield start


def test_it_says_what_is_missing_until_it_is_supplied(staff, settings, relay):
    settings.EMAIL_BACKEND = environment.mail()["EMAIL_BACKEND"]
    page = words(staff.get("/staff/"))
    assert re.search("address Missing .*PLAZA_URL=.* Mail Missing .*EMAIL_URL=.*None yet", page)
    assert "Name and look Missing" in page
    assert "test mail" not in page
    assert staff.post("/staff/", TEST_MAIL).status_code == 409

    settings.SITE_URL = "https://games.example"
    rebrand(staff)
    relay(listening=False)
    Backup.objects.create(status="good", path="/b/one.zip", size=3 * 2**20)
    page = words(staff.get("/staff/"))
    assert re.search(r"games\.example .*through 127.*Up to date .*3\.0 MB\. /b/one\.zip", page)
    assert "Missing" not in page
    assert "s3cret" not in page


def test_a_backup_that_is_old_or_failed_stands_out(staff, settings):
    Backup.objects.create(status="good", at=timezone.now() - timedelta(days=2))
    assert re.search("Backups Overdue .*Age: 2 days", words(staff.get("/staff/")))
    Backup.objects.create(status="failed", cause="The disk is full.")
    assert re.search("Backups Failing .*2 days.*The disk is full", words(staff.get("/staff/")))
    Backup.objects.create(status="good")
    assert re.search("Backups Up to date .*The disk is full", words(staff.get("/staff/")))
    settings.BACKUPS = False
    assert re.search("Backups Off .*remove PLAZA_BACKUPS", words(staff.get("/staff/")))


def test_the_button_asks_for_one_backup_at_a_time(staff):
    statuses = [staff.post("/staff/", {"action": "back-up"}).status_code for _ in range(7)]
    assert statuses == [302] * 6 + [429]
    assert Backup.objects.get().status == "wanted"
    assert "Back up now" not in staff.get("/staff/").text


def test_it_tells_of_reports_and_of_workers_that_do_not_run(staff, ada, bo, monkeypatch, later):
    monkeypatch.setattr(pulse, "_STARTED", time.monotonic())
    assert "notice" not in staff.get("/staff/").text.partition("<main")[2]
    Report.objects.create(reporter=ada.player, player=bo.player, reason="abuse")
    monkeypatch.setattr(pulse, "_STARTED", float("-inf"))
    assert re.search("1 report is waiting.*No scheduled task", words(staff.get("/staff/")))
    tasks.note_pulse()
    assert "No scheduled task" not in staff.get("/staff/").text
    play_out(ada.open_table(bo), score=False)
    later(timedelta(minutes=3))
    assert "minutes late: matches" in words(staff.get("/staff/"))


def test_a_test_mail_arrives_and_only_so_many(staff, relay):
    mailbox = relay()
    assert staff.post("/staff/", TEST_MAIL | {"to": "me@a.example\nBcc: b"}).status_code == 400
    assert "was accepted" in staff.post("/staff/", TEST_MAIL, follow=True).text
    statuses = [staff.post("/staff/", TEST_MAIL).status_code for _ in range(10)]
    assert (statuses, mailbox.received) == ([302] * 9 + [429], ["me@example.com"] * 10)


@pytest.mark.parametrize(
    ("how", "to", "said"),
    [
        ({"login": "other:s3cret%20word"}, "me", "535 5.7.8 Wrong: [hidden] [hidden]"),
        ({"login": "plaza:s3cret%C3%A4"}, "me", "a character that is not ASCII"),
        ({"listening": False}, "me", "Connection refused"),
        ({}, "nobody", "550 <b>No such user</b>"),
    ],
)
def test_the_servers_own_error_is_shown_without_the_password(staff, relay, how, to, said):
    relay(**how)
    page = words(staff.post("/staff/", TEST_MAIL | {"to": f"{to}@example.com"}))
    assert said in page
    assert "s3cret" not in page
