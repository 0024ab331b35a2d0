"""The account pages, as a browser's forms use them."""

import base64
import hmac
import json
import re
import time

from django.apps import apps
from django.contrib.sessions.models import Session

from tests.support.history import body

PASSWORD = "three quiet lanterns"


def sign_up(client, name, password=PASSWORD, **more):
    return client.post("/accounts/signup/", {"username": name, "password1": password, **more})


def sign_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": name, "password": password}, **extra)


def confirm(client):
    """Changes to mail and security ask for the password again."""
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})


def signed_in(client):
    return client.get("/api/v1/me/matches/").status_code == 200


def link_in(text):
    return re.findall(r"https?://\S+/accounts/\S+", text)[-1]


def code_for(secret, ahead=0):
    """What an authenticator app shows, by RFC 6238."""
    step = (int(time.time()) // 30 + ahead).to_bytes(8)
    digest = hmac.digest(base64.b32decode(secret), step, "sha1")
    return f"{(int.from_bytes(digest[digest[-1] & 15 :][:4]) & 0x7FFFFFFF) % 10**6:06}"


def download(browser):
    return json.loads(body(browser.get("/accounts/data/download/")))


def delete(person):
    response = person.browser().post("/accounts/data/delete/", {"name": person.name, "for_good": 1})
    assert response.status_code == 302, response.text
    person.player.refresh_from_db()


def holding(word):
    """Every model with a row that holds this word in any field."""
    stored = {m._meta.label: str(list(m._default_manager.values())) for m in apps.get_models()}
    stored["sessions"] = str([session.get_decoded() for session in Session.objects.all()])
    return {label for label, text in stored.items() if word.casefold() in text.casefold()}
