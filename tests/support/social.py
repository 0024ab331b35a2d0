"""People who use the pages: in process, or with a cookie on a real server."""

import json
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
from allauth.account.models import EmailAddress
from django.contrib.messages import get_messages

from accounts.notifications import wording
from tests.support.waiting import until


def relate(person, other, action, **fields):
    return person.browser().post(f"/accounts/relations/{other.player.pk}/{action}/", fields)


def befriend(one, other):
    relate(one, other, "ask")
    relate(other, one, "accept")


def said(response):
    return [str(message) for message in get_messages(response.wsgi_request)]


def inbox_of(person):
    return wording.worded(list(person.player.notices.order_by("pk")))


def give_address(person, verified=True):
    address = f"{person.name}@example.org"
    EmailAddress.objects.create(user=person.player, email=address, verified=verified, primary=True)


_SIGN_IN = """
import json
from django.test import Client
from accounts.authentication import tokens
from accounts.models import Player
for name in {names!r}:
    player, client = Player.objects.create_user(name), Client()
    client.force_login(player)
    print(json.dumps([name, tokens.issue(player), player.pk, client.session.session_key]))
"""
_CSRF = "c" * 32


def members(server, count):
    """API clients that also have a `number` and `cookies`. No password is hashed."""
    spare = server.__dict__.setdefault("spare_members", [])
    if len(spare) < count:
        names = [f"m{secrets.token_hex(4)}" for _ in range(count + 30)]
        printed = server.manage("shell", "-v0", "-c", _SIGN_IN.format(names=names)).stdout
        spare += map(json.loads, printed.splitlines())
    people = []
    for name, token, number, session in (spare.pop() for _ in range(count)):
        people.append(person := server.client(name, token))
        person.number, person.cookies = number, {"sessionid": session, "csrftoken": _CSRF}
    return people


def submit(member, path, site=None, **fields):
    """A form, as the member's browser would send it."""
    cookie = "; ".join(f"{name}={value}" for name, value in member.cookies.items())
    headers = {"Cookie": cookie, "X-CSRFToken": _CSRF}
    answer = member.http.send(
        httpx.Request("POST", (site or member.url) + path, data=fields, headers=headers)
    )
    assert answer.status_code < 400, answer.text
    return answer


def crowd_is_seated_once(people, *sites):
    """All look for a table of three in the same instant, with a tab on each site."""

    def tab(person, site):
        submit(person, "/quick-play/", site, game="cities", pace="slow")
        return until(lambda: submit(person, "/quick-play/wait/", site).json().get("go"))

    with ThreadPoolExecutor(len(sites) * len(people)) as pool:
        tabs = [[pool.submit(tab, person, site) for site in sites] for person in people]
    tables = [{each.result() for each in own} for own in tabs]
    assert Counter(len(own) for own in tables) == {1: len(people)}
    assert set(Counter(own.pop() for own in tables).values()) == {3}
    assert {len(person.get("me/matches/")["results"]) for person in people} == {1}
