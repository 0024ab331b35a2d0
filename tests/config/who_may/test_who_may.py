"""Every route is tried by each sort of person, and held to routes.txt."""

import json
import re
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.contrib.admin import site
from django.contrib.auth import SESSION_KEY
from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve

from tests.config.who_may import world
from tests.support.routes import every_route

pytestmark = pytest.mark.sqlite_only

_SHUT = {"refused", "led away", "in conflict"}
_WRITING = ("POST", "PUT", "PATCH", "DELETE")


@dataclass
class Entry:
    who: list
    method: str
    path: str
    fields: str = "{}"

    @property
    def route(self):
        return resolve(re.sub(r"\{\w+}", "1", self.path.partition("?")[0])).route

    @property
    def guarded(self):
        """Being signed in is not enough, so it must be seen to work for those whom it is for."""
        return "rival" not in self.who


def entries():
    lines = Path(__file__).with_name("routes.txt").read_text().replace(" ~/", " /api/v1/")
    for line in lines.splitlines():
        if line.startswith("["):
            who = line.strip("[]").split()
        elif line and not line.startswith("#"):
            yield Entry(who, *line.split(maxsplit=2))


class Writes:
    """Notes whether any row was changed, but for a session, or a match that PostgreSQL locks."""

    seen = False

    def __call__(self, execute, sql, params, many, context):
        result, verb = execute(sql, params, many, context), sql.split()[0]
        if verb == "INSERT" or (verb in ("UPDATE", "DELETE") and context["cursor"].rowcount):
            self.seen |= "django_session" not in sql and "SET changes = changes WHERE" not in sql
        return result


class Visitors:
    def __init__(self):
        self.cast = world.people()
        self.names = world.furnish(self.cast)
        self.cookies = {who: _signed_in(person) for who, person in self.cast.items()}

    def outcome(self, who, method, path, fields="{}"):
        """What came of a request, which is then undone."""
        for name, value in self.names.items():
            path, fields = (text.replace(f"{{{name}}}", str(value)) for text in (path, fields))
        cache.clear()
        if "roster" in path:
            world.preview_roster(self.cast[who])
        browser = Client(headers={"Cookie": self.cookies[who]})
        kind = {"content_type": "application/json"} if path.startswith("/api/") else {}
        writes = Writes()
        with transaction.atomic(), connection.execute_wrapper(writes):
            send = getattr(browser, method.lower())
            answer = send(path) if method == "GET" else send(path, json.loads(fields), **kind)
            transaction.set_rollback(True)
        assert answer.status_code < 500, (who, method, path)
        if writes.seen:
            return "changed"
        leads_to = answer.get("Location", "")
        if answer.status_code in (401, 403, 404, 405) or "/login/" in leads_to.partition("?")[0]:
            return "refused"
        if answer.status_code == 409:
            return "in conflict"
        return "led away" if leads_to else "shown" if answer.status_code < 300 else "corrected"

    def faults(self, entry):
        working = {"changed", "shown"} if entry.method == "GET" else {"changed"}
        if not entry.guarded:
            working |= {"shown", "led away", "corrected", "in conflict"}
        for who in self.cast:
            outcome = self.outcome(who, entry.method, entry.path, entry.fields)
            if outcome not in (working if who in entry.who else _SHUT):
                yield f"{entry.method} {entry.path} as {who}: {outcome}"


def _signed_in(person):
    """A moment ago, so that no page asks for the password again."""
    session = person.browser().session
    session["account_authentication_methods"] = [
        {"method": "password", "at": time.time(), "reauthenticated": True}
    ]
    session["account_authentication_methods_user"] = str(session.get(SESSION_KEY))
    session.save()
    return f"sessionid={session.session_key}"


@pytest.fixture
def visitors(db):
    return Visitors()


def test_every_route_has_an_entry():
    def plain(route):
        return route.replace("^", "")

    routes = {plain(route.pattern) for route in every_route()}
    ours = {route for route in routes if not route.startswith("admin/")}
    assert ours - {plain(entry.route) for entry in entries()} == set()


@pytest.mark.postgresql_only  # So that every route runs there. games/test_installed.py uses SQLite.
def test_each_route_serves_those_whom_it_names_and_nobody_else(visitors):
    faults = [fault for entry in entries() for fault in visitors.faults(entry)]
    assert not faults, "\n".join(faults)


def test_a_method_with_no_entry_changes_nothing(visitors):
    listed = {(entry.method, entry.route) for entry in entries()}
    paths = {entry.route: entry.path for entry in entries()}
    tried = [(m, path) for r, path in paths.items() for m in _WRITING if (m, r) not in listed]
    assert [each for each in tried if visitors.outcome("rival", *each) == "changed"] == []


def test_the_admin_is_for_staff_alone(visitors):
    for model in site._registry:
        path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert list(visitors.faults(Entry(["staff"], "GET", path))) == []


def test_a_wrong_entry_is_caught(visitors):
    too_few = Entry(["organiser"], "POST", "/api/v1/events/later/rounds/")
    too_many = Entry(["rival", "organiser", "staff"], "GET", "/events/cup/console/tables/")
    assert list(visitors.faults(too_few)) == [f"POST {too_few.path} as staff: changed"]
    assert list(visitors.faults(too_many)) == [f"GET {too_many.path} as rival: refused"]
