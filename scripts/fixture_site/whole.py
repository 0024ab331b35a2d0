"""The people, all that they do, and the facts of it."""

import hashlib
from typing import Any

from django.contrib.auth.hashers import make_password
from django.contrib.sessions.models import Session

from accounts.authentication.hashers import Argon2PasswordHasher
from accounts.models import PendingMail, Player, PushSubscription, Token
from games.clocks import heartbeat
from games.models import Hook, Match
from scripts.fixture_site import choices, club, play
from scripts.fixture_site.facts import Facts
from tests.support.cast import Person


def fill() -> dict[str, Any]:
    heartbeat.beat()
    people = ada, _bo, cy = Person("ada", is_staff=True), Person("bo"), Person("cy")
    facts, talkative = Facts(), play.matches(*people)
    play.competitions(Person("referee", is_staff=True), *people)
    play.study(facts, ada)
    play.daily_deal(facts, ada, french=cy)
    club.fill(facts, *people)
    choices.of_the_site(facts, ada)
    choices.of_a_player(facts, cy)
    assert not any(model.objects.exists() for model in (Hook, PushSubscription, PendingMail))

    heartbeat.beat()
    found = {
        "matches": {match.id: _facts(match) for match in Match.objects.order_by("created_at")},
        "chat": talkative,
        "ratings": ada.get("players/ada/").json()["ratings"],
        "standings": ada.get("leagues/old/seasons/1/").json()["divisions"][0]["standings"],
        "rulings": [ruling["action"] for ruling in ada.get("rulings/").json()["results"]],
        "answers": facts.answers,
        "pages": facts.pages,
    }
    Session.objects.all().delete()
    for person in people:  # Each one's token and password, which open nothing but this file.
        secret = f"fixture-{person.name}"
        digest = hashlib.sha256(secret.encode()).hexdigest()
        Token.objects.filter(player=person.player).update(digest=digest)
        password = make_password(secret, hasher=Argon2PasswordHasher())
        Player.objects.filter(pk=person.player.pk).update(password=password)
    return found


def _facts(match: Match) -> dict[str, Any]:
    seats = [[seat.name, seat.turn, seat.score, seat.place] for seat in match.load_seats()]
    kept = {name: getattr(match, name) for name in ("game", "rules_version", "status", "voided")}
    return kept | {"seats": seats}
