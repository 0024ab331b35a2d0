import re
import socket

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import Player
from tests.support.entrance import PASSWORD, link_in, sign_in, sign_up, signed_in

NEW = {"password1": "four loud lanterns", "password2": "four loud lanterns"}


def ask_for_reset(client, address="ada@plaza.test"):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True)


def addresses():
    return list(EmailAddress.objects.values_list("user__username", "email", "verified"))


def test_an_address_is_confirmed_changed_and_removed(db, client, mailoutbox):
    assert sign_up(client, "ada", email="Ada@plaza.test").url == "/"
    assert addresses() == [("ada", "ada@plaza.test", False)]
    client.post(link_in(mailoutbox[-1].body))
    asked = client.post("/accounts/email/", {"action_add": "", "email": "new@plaza.test"})
    assert (asked.url.startswith("/accounts/reauthenticate/"), len(addresses())) == (True, 1)
    client.post(asked.url, {"password": PASSWORD})
    assert ("ada", "ada@plaza.test", True) in addresses()
    client.post(link_in(mailoutbox[-1].body))
    assert addresses() == [("ada", "new@plaza.test", True)]
    assert mailoutbox[-1].to == ["ada@plaza.test"]  # The old one hears of it.
    client.post("/accounts/email/", {"action_remove": "", "email": "new@plaza.test"})
    assert (addresses(), Player.objects.get().email) == ([], "")


def test_a_reset_link_works_once_and_signs_other_browsers_out(db, client, mailoutbox, settings):
    sign_up(old := Client(), "ada", email="ada@plaza.test")
    old.post(link_in(mailoutbox[-1].body))
    settings.SITE_URL = "https://plaza.test"
    ask_for_reset(client)
    link = link_in(mailoutbox[-1].body)
    assert link.startswith("https://plaza.test/accounts/")
    assert "ada" in mailoutbox[-1].body
    client.post(client.get(link).url, NEW)
    assert not signed_in(old)
    assert "no longer works" in Client().get(link, follow=True).text
    sign_in(client, "ada", NEW["password1"])
    assert signed_in(client)


def test_anothers_address_is_neither_revealed_nor_won(db, client, mailoutbox):
    sign_up(client, "ada", email="ada@plaza.test")
    client.post(link_in(mailoutbox[-1].body))
    rival = Client()
    assert sign_up(rival, "bo", email="ada@plaza.test").status_code == 302
    rival.post(link_in(mailoutbox[-1].body))
    assert ("bo", "ada@plaza.test", False) in addresses()
    mailoutbox.clear()
    known, unknown = ask_for_reset(Client()), ask_for_reset(Client(), "who@plaza.test")
    assert known.text == unknown.text
    assert ["is ada." in mail.body for mail in mailoutbox] == [True]


def test_an_unconfirmed_address_gets_no_reset_and_no_news(db, client, mailoutbox):
    sign_up(client, "ada", email="ada@plaza.test")
    confirmation = link_in(mailoutbox.pop().body)
    assert ask_for_reset(Client()).text == ask_for_reset(Client(), "who@plaza.test").text
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert mailoutbox == []
    client.post(confirmation)
    ask_for_reset(Client(), "ADA@plaza.test")
    assert "/password/reset/key/" in mailoutbox[-1].body


def test_whoever_gets_the_link_at_a_mistyped_address_cannot_confirm_it(db, client, mailoutbox):
    sign_up(client, "ada", email="typo@plaza.test")
    link = link_in(mailoutbox.pop().body)
    sign_up(member := Client(), "bo")
    (guest := Client()).post("/games/cities/play/")
    for method in ("get", "post"):
        for outsider in (Client(), guest):
            assert getattr(outsider, method)(link).url.startswith("/accounts/login/")
        assert "for another account" in getattr(member, method)(link).text
    assert signed_in(member)
    ask_for_reset(Client(), "typo@plaza.test")
    assert (addresses(), mailoutbox) == ([("ada", "typo@plaza.test", False)], [])


def test_a_confirmation_link_leads_through_signing_in_on_another_device(db, client, mailoutbox):
    sign_up(Client(), "ada", email="ada@plaza.test")
    login = client.get(link_in(mailoutbox[-1].body)).url
    assert "Sign in to confirm" in client.get(login).text
    client.post(client.post(login, {"login": "ada", "password": PASSWORD}).url)
    assert addresses() == [("ada", "ada@plaza.test", True)]


def test_a_site_without_mail_promises_none_and_logs_no_reset(db, client, settings, capsys):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    home = client.get(sign_up(client, "ada", email="ada@plaza.test").url).text
    assert ("sends no mail" in home, "email sent" in home) == (True, False)
    client.post(link_in(capsys.readouterr().out))
    assert addresses() == [("ada", "ada@plaza.test", True)]
    for page in (Client().get("/accounts/password/reset/"), ask_for_reset(Client())):
        assert "sends no mail" in page.text
        assert not re.search("Check your mail|Send the link", page.text)
    assert capsys.readouterr().out == ""


def test_a_mail_server_that_is_down_stops_nothing(db, client, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # Ours, and never listening.
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = deaf.getsockname()
        home = client.get(sign_up(client, "ada", email="ada@plaza.test").url).text
        assert "could not send mail" in home
        assert "email sent" not in home
        assert signed_in(client)
        EmailAddress.objects.update(verified=True)
        assert "could not send mail" in ask_for_reset(Client()).text


def test_a_password_is_changed(db, client):
    sign_up(client, "ada")
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert Player.objects.get().check_password(NEW["password1"])


@pytest.mark.parametrize("bad", ["a\0@b.test", "a@b.test\nBcc: c@d.test", "a" * 300 + "@b.test"])
def test_a_bad_address_is_refused(db, client, mailoutbox, bad):
    assert "email" in sign_up(client, "ada", email=bad).context["form"].errors
    assert ask_for_reset(client, bad).status_code == 200
    assert mailoutbox == []


@pytest.mark.parametrize(
    "path",
    ["confirm-email/a:b:c/", f"password/reset/key/{'z' * 13}-a/", "password/reset/key/1-%00/"],
)
def test_a_mangled_link_is_no_fault(ada, client, path):
    assert client.get(f"/accounts/{path}", follow=True).status_code == 200
