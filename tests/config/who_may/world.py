"""One of everything that a route can name, and the people who try the routes."""

import json
from datetime import timedelta

from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.cache import cache
from fido2 import webauthn

from accounts.authentication import sign_up
from accounts.models import PushSubscription, SignUpInvitation
from accounts.notifications import unsubscribing
from games.matchmaking import invitations
from games.models import Hook, Match
from games.moderation import reports
from games.play import writer
from leaderboards.competitions import founding, stages
from leaderboards.console import preview
from leaderboards.files import roster
from leaderboards.in_person import slips
from leaderboards.models import Competition, PrivateCalendar
from tests.support.cast import SEED, Person, play_out

PASSWORD = "bricks and mortar"


def people():
    """The rival organises an event too, but none of those that the routes name."""
    return {
        "stranger": Person(),
        "guest": Person("guest", is_guest=True),
        "player": Person("player", password=PASSWORD),
        "rival": Person("rival", password=PASSWORD),
        "organiser": Person("organiser", password=PASSWORD),
        "staff": Person("staff", password=PASSWORD, is_staff=True),
    }


def furnish(cast):
    player, partner = cast["player"], Person("partner")
    names = _matches(player, partner) | _competitions(cast, partner) | _belongings(player.player)
    _club(cast, partner)
    sign_up.invite(cast["staff"].player, "Sam", 1, timedelta(days=1))
    return names | {
        "sign_up_link": SignUpInvitation.objects.get().pk,
        **_door(cast["organiser"], partner),
        "slip": _real_table(cast, partner),
        "partner": partner.player.pk,
        "seek": _done(player.post("seeks/", game="cities", seats=4, clock={"bank": 86400}))["id"],
        "report": reports.file(player.player, partner.player, "other", "Rude.").pk,
    }


def _matches(player, partner):
    made = {
        "open": player.open_table(seats=4),
        "invited": partner.open_table(seats=2, private=True),
        "running": player.open_table(partner, seed=SEED),
        "finished": play_out(player.open_table(partner)),
        "private": play_out(player.open_table(partner, private=True)),
        "sealed": player.open_table(partner, game="link-city", daily=True),
        "practice": player.open_table(bots=["easy"], hints=True),
        "hinted": player.open_table(bots=["easy"], hints=True),
        "timed_out": player.open_table(partner, bots=["easy"], seed=SEED, clock={"bank": 600}),
    }
    invitations.invite(made["invited"], partner.player, player.player)
    _done(partner.post(f"matches/{made['running']}/chat/", text="Hello"))
    _done(player.post(f"matches/{made['hinted']}/hint/"))
    _done(player.post(f"matches/{made['private']}/analysis/"))
    _done(partner.move(made["timed_out"]))
    Match.objects.get(pk=made["timed_out"]).seats.filter(number=0).update(time_left=0)
    Match.objects.filter(pk=made["timed_out"]).update(deadline=0)
    writer.time_out(made["timed_out"])
    made["other_seat"] = partner.view(made["private"])["seat"]
    return made | {"move": json.dumps(player.view(made["running"])["legal"][0])}


def _competitions(cast, partner):
    organiser, terms = cast["organiser"], {"name": "Real", "game": "two-cities", "seats": 2}
    _done(cast["rival"].post("events/", slug="rivals", format="swiss", **terms))
    founded = {
        "leagues/ladder": {},
        "leagues/waiting": {},
        "events/cup": {"format": "knockout"},
        "events/twins": {"format": "same-deal"},
        "events/later": {"format": "swiss", "check_in": True},
    }
    others = [partner, Person("third")]
    for path, more in founded.items():
        kind, slug = path.split("/")
        _done(organiser.post(f"{kind}/", slug=slug, **terms, **more))
        for person in (cast["player"], partner) if slug != "later" else (cast["player"], *others):
            _done(person.post(f"{path}/join/"))
    for person in others:
        _done(person.post("events/later/check-in/"))
    _done(partner.post("events/cup/chat/", text="Hello"))
    _done(organiser.post("leagues/ladder/seasons/"))
    (twin,) = _done(organiser.post("events/twins/rounds/"))["matches"]
    writer.unseal(Match.objects.get(pk=play_out(twin)).deal_id)
    stages.end_if_played(Competition.objects.get(slug="twins"))
    _done(organiser.post("events/", slug="paused", format="swiss", entry="approval", **terms))
    _done(partner.post("events/paused/join/"))
    _done(organiser.post("events/paused/organisers/", player="partner"))
    _done(organiser.post("events/paused/pause/"))
    later = _done(organiser.get("events/later/entrants/"))["results"]
    _done(organiser.post("events/later/pairings/swap/", entrants=[e["id"] for e in later[1:]]))
    return {
        "checked_in": later[1]["id"],
        "also_checked_in": later[2]["id"],
        "requested": _done(organiser.get("events/paused/entrants/"))["results"][0]["id"],
        "paired": _done(organiser.post("events/cup/rounds/"))["matches"][0],
        "pairings": preview.of(Competition.objects.get(slug="later")).stamp,
    }


def _real_table(cast, partner):
    """The partner has reported its scores. Returns its slip's key."""
    terms = {"name": "Real", "game": "two-cities", "seats": 2, "format": "swiss"}
    room = founding.found_event(cast["organiser"].player, slug="room", venue="in-person", **terms)
    for person in (cast["player"], partner):
        _done(person.post("events/room/join/"))
    table = stages.start_next(room).fixtures.get()
    _done(partner.post("events/room/rounds/1/tables/1/result/", scores=[40, 30]))
    return slips.report_url(table).partition("=")[2]


def _door(organiser, partner):
    """The partner claims the entry of someone who has no account."""
    terms = {"name": "Real", "game": "two-cities", "seats": 2, "format": "swiss"}
    _done(organiser.post("events/", slug="door", venue="in-person", **terms))
    return {
        "named": _done(organiser.post("events/door/entrants/", name="Sam"))["id"],
        "claim": _done(partner.post("events/door/claims/", name="Sam"))["id"],
    }


def _club(cast, partner):
    leader = cast["organiser"]
    _done(cast["rival"].post("clubs/", slug="rivals", name="Rivals"))
    _done(leader.post("clubs/", slug="owls", name="Owls", joining="approval"))
    _done(leader.post("clubs/owls/circuits/", slug="winter", name="Winter"))
    for person in (cast["player"], partner):
        _done(person.post("clubs/owls/join/"))
    _done(leader.post("clubs/owls/members/player/approve/"))


def _belongings(player):
    TOTP.activate(player, generate_totp_secret())
    RecoveryCodes.activate(player)
    passkey = {"name": "Key", "credential": _credential()}
    # No test server is running, so nothing is ever sent to these.
    hook = {"owner": player, "url": "https://hook.invalid/", "topics": ["round.finished"]}
    return {
        "token": player.tokens.get().pk,
        "hook": Hook.objects.create(**hook).pk,
        "browser": PushSubscription.objects.create(player=player, endpoint=hook["url"]).pk,
        "idle_hook": Hook.objects.create(**hook, active=False).pk,
        "passkey": Authenticator.objects.create(user=player, type="webauthn", data=passkey).pk,
        "calendar": PrivateCalendar.objects.create(player=player).token,
        "unsubscribe": unsubscribing.key_for(player.pk),
    }


def _credential():
    """A passkey that can be read, though nobody could sign with it."""
    key = webauthn.AttestedCredentialData.create(bytes(16), b"key", {1: 1, 3: -8, -2: bytes(32)})
    data = webauthn.AuthenticatorData.create(bytes(32), webauthn.AuthenticatorData.FLAG.AT, 0, key)
    response = webauthn.AuthenticatorAttestationResponse(
        client_data=webauthn.CollectedClientData.create(
            "webauthn.create", b"", "https://testserver"
        ),
        attestation_object=webauthn.AttestationObject.create("none", data, {}),
    )
    return json.loads(
        json.dumps(dict(webauthn.RegistrationResponse(raw_id=b"key", response=response)))
    )


def preview_roster(person):
    """As if they had just uploaded one, whether or not they could have."""
    if person.player:
        key = f"roster:{Competition.objects.get(slug='ladder').pk}:{person.player.pk}"
        cache.set(key, ("previewed", roster.read(b"username\nthird\n")))


def _done(response):
    assert response.status_code < 300, response.json()
    return response.json()
