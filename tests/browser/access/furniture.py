"""Fills the site that is toured. This runs in the server's own `manage.py shell`."""

import time
from itertools import count
from unittest.mock import patch

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.mfa.webauthn.internal.auth import WebAuthn
from django.test import Client
from fido2 import webauthn
from fido2.cose import ES256

from accounts.models import Player
from accounts.notifications import unsubscribing
from games.matchmaking import quick_play
from games.models import Hook
from games.rules import deal
from tests.support import busy_site
from tests.support.cast import Person, play_out
from tests.support.fixed_deals import seed_for
from tests.support.social import befriend

FORMATS = ("knockout", "same-deal")
PASSWORD = "bricks and mortar"


_SEEDS = (seed_for("the tour", number) for number in count())


@patch.object(deal, "new_seed", _SEEDS.__next__)
def fill():
    """Values for the routes' parameters, by name, and the sessions of those who read pages."""
    real = busy_site.fill()
    ada = Person()
    ada.player = Player.objects.get(username="ada")
    ada.http = Client(headers={"Authorization": f"Bearer {real['token']}"})
    newcomer, guarded, *partners = map(Person, ("newcomer", "guarded", "di", "ed"))

    _hold_events(ada, partners)
    _dispute_a_real_table(ada, partners)
    quarrel = _quarrel(*partners)
    befriend(ada, partners[0])
    for seats, person in enumerate((ada, partners[0]), 2):
        person.post("seeks/", game="cities", seats=seats, clock={"bank": 86400})
    quick_play.begin(newcomer.player, "cities", "steady")
    # Switched off, so that nothing is ever sent.
    Hook.objects.create(owner=ada.player, url="https://hook.invalid/", topics=[], active=False)
    address = EmailAddress.objects.create(user=ada.player, email="ada@mail.invalid")
    TOTP.activate(ada.player, generate_totp_secret())  # With no password, she may set one.
    passkey, halfway = _guard(guarded.player)
    newcomer.player.password = guarded.player.password
    newcomer.player.save()

    return real | {
        "slug": [*real["slug"], *FORMATS, "hall"],
        "match_id": [*real["match_id"], quarrel],
        "entrant": [ada.post("events/hall/entrants/", name="Real").json()["id"]],
        "season": [1],
        "extension": ["csv"],
        "key": [EmailConfirmationHMAC(address).key, unsubscribing.key_for(ada.player.pk)],
        "pk": [passkey.pk],
        "partners": {person.name: person.token for person in partners},
        "sessions": {
            "ada": _session(ada.player),
            "stranger": None,
            "newcomer": _session(newcomer.player),
            "guarded": _session(guarded.player),
            "halfway": halfway,
        },
    }


def _hold_events(organiser, players):
    for slug in FORMATS:
        terms = {"slug": slug, "format": slug, "name": "Real", "game": "two-cities", "seats": 2}
        organiser.post("events/", **terms, rounds=1)
        for player in players:
            player.post(f"events/{slug}/join/")
        for match in organiser.post(f"events/{slug}/rounds/").json()["matches"]:
            play_out(match)


def _dispute_a_real_table(organiser, players):
    terms = {"slug": "hall", "format": "swiss", "name": "Real", "game": "two-cities", "seats": 2}
    organiser.post("events/", **terms, venue="in-person", stage_minutes=45)
    for player in players:
        player.post("events/hall/join/")
    organiser.post("events/hall/rounds/")
    for score, player in enumerate(players, 41):
        table = player.post("events/hall/rounds/1/tables/1/result/", scores=[score, 40]).json()
    assert table["status"] == "disputed"


def _quarrel(rude, hurt):
    """A match with a line of chat that has been reported."""
    match = rude.open_table(hurt)
    rude.post(f"matches/{match}/chat/", text="Hello")
    hurt.browser().post(f"/matches/{match}/report/1/", {"reason": "abuse", "note": "A test"})
    return match


def _guard(player):
    """Every way to sign in. Answers with the passkey, and a session that still owes its code."""
    player.set_password(PASSWORD)
    player.save()
    TOTP.activate(player, generate_totp_secret())
    RecoveryCodes.activate(player)
    passkey = WebAuthn.add(player, "Real", _credential()).instance
    browser = Client()
    browser.post("/accounts/login/", {"login": player.username, "password": PASSWORD})
    return passkey, browser.session.session_key


def _credential():
    key = ES256({1: 2, 3: -7, -1: 1, -2: bytes(32), -3: bytes(32)})
    made = webauthn.AttestedCredentialData.create(bytes(16), b"id", key)
    data = webauthn.AuthenticatorData.create(bytes(32), 0x41, 0, made)
    response = webauthn.AuthenticatorAttestationResponse(
        client_data=webauthn.CollectedClientData.create("webauthn.create", b"", "http://localhost"),
        attestation_object=webauthn.AttestationObject.create("none", data, {}),
    )
    return dict(webauthn.RegistrationResponse(raw_id=b"id", response=response))


def _session(player):
    """Of someone who has only just given their password, for as long as the tour takes."""
    browser = Client()
    browser.force_login(player)
    session = browser.session
    proof = {"method": "password", "reauthenticated": True, "at": time.time() + 3600}
    session["account_authentication_methods"] = [proof]
    session["account_authentication_methods_user"] = str(player.pk)
    session.save()
    return session.session_key
