"""Mail to a real SMTP server on loopback."""

import asyncio
import ssl
from contextlib import ExitStack
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller

from accounts.models import PendingMail
from accounts.notifications import mailer, smtp
from config import environment
from tests.support.certificates import certificate
from tests.support.ports import free_port
from tests.support.social import give_address, relate


class Mailbox:
    def __init__(self):
        self.replies, self.delay, self.tries, self.received = {}, 0, 0, 0

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        self.tries += 1
        envelope.mail_from = address
        return self.replies.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.replies.get("RCPT", "250 OK")

    async def handle_DATA(self, *_):  # noqa: N802
        self.received += 1
        await asyncio.sleep(self.delay)
        return self.replies.get("DATA", "250 OK")


@pytest.fixture
def mail_server(settings, monkeypatch):
    def start(scheme="smtp", **options):
        server = Controller(Mailbox(), "127.0.0.1", free_port(), ready_timeout=60, **options)
        server.start()
        running.callback(server.stop)
        monkeypatch.setenv("EMAIL_URL", f"{scheme}://127.0.0.1:{server.port}")
        for name, value in environment.mail().items():
            setattr(settings, name, value)
        return server.handler

    with ExitStack() as running:
        yield start


@pytest.fixture
def send_thrice(ada, bo, later):
    """Makes one mail due, and gives the worker three chances to send it."""
    give_address(ada)
    relate(bo, ada, "ask")

    def send():
        for _ in range(3):
            later(timedelta(minutes=6))
            mailer.send(ada.player.pk)

    return send


@pytest.mark.parametrize(
    ("address", "port", "security"),
    [
        ("smtps://mail.example:465", 465, "SSL"),
        ("smtps://mail.example", 465, "SSL"),
        ("smtps://mail.example:587", 587, "TLS"),
        ("smtp+ssl://mail.example", 465, "SSL"),
        ("smtp+tls://mail.example", 587, "TLS"),
        ("smtp+tls://mail.example:465", 465, "SSL"),
        ("smtp://mail.example:465", 465, "SSL"),
        ("smtp://mail.example", 25, None),
        ("smtp://ada:secret@mail.example:587", 587, "TLS"),
        ("smtp://ada:secret@mail.example?email_use_tls=0", 25, None),
        ("smtp://ada:secret@localhost", 25, None),
    ],
)
def test_an_address_chooses_the_port_and_the_encryption(monkeypatch, address, port, security):
    monkeypatch.setenv("EMAIL_URL", address)
    config = environment.mail()
    assert config["EMAIL_PORT"] == port
    assert config["EMAIL_USE_SSL"] == (security == "SSL")
    assert config["EMAIL_USE_TLS"] == (security == "TLS")


@pytest.mark.parametrize("trusted", [True, False])
@pytest.mark.parametrize("scheme", ["smtps", "smtp+tls"])
def test_mail_goes_over_tls_only_to_a_trusted_server(
    mail_server, send_thrice, tmp_path, monkeypatch, scheme, trusted
):
    chain, key = certificate(tmp_path)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(chain, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(chain if trusted else certificate(tmp_path / "b")[0]))
    if scheme == "smtps":
        mailbox = mail_server(scheme, ssl_context=context)
    else:
        mailbox = mail_server(scheme, tls_context=context, require_starttls=True)
    send_thrice()
    assert (mailbox.received, PendingMail.objects.count()) == ((1, 0) if trusted else (0, 1))


@pytest.mark.parametrize("step", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize(("code", "tries"), [(550, 1), (451, 3), (530, 3)])
def test_only_a_refusal_that_may_pass_is_tried_again(mail_server, send_thrice, step, code, tries):
    mailbox = mail_server()
    mailbox.replies[step] = f"{code} No"
    send_thrice()
    assert (mailbox.tries, PendingMail.objects.exists()) == (tries, tries > 1)


@pytest.mark.parametrize(("reply", "copies"), [("250 OK", 1), ("451 Later", 3)])
def test_a_slow_confirmation_is_awaited(mail_server, send_thrice, settings, reply, copies):
    mailbox = mail_server()
    settings.EMAIL_TIMEOUT, mailbox.delay, mailbox.replies["DATA"] = 1, 1.2, reply
    send_thrice()
    assert mailbox.received == copies


def test_a_mail_that_is_never_confirmed_is_not_sent_again(mail_server, send_thrice, monkeypatch):
    monkeypatch.setattr(smtp, "CONFIRMATION_TIMEOUT", 0.5)
    mailbox = mail_server()
    mailbox.delay = 600
    send_thrice()
    assert (mailbox.tries, PendingMail.objects.count()) == (1, 0)
