"""Every page of the site, found from its routes, so that a new one is checked unasked."""

import itertools
import re
from functools import cached_property

import httpx
from django.urls import NoReverseMatch, reverse

from games.rules.registry import GAMES
from tests.support.routes import every_route

_REDIRECT = "It only redirects."
LEFT_OUT = {
    "admin:*": "Django's own pages. A few of each sort are among MORE_PAGES.",
    "match": "scenes.py visits each game's, state by state.",
    "replay": "Likewise.",
    "leagues/<slug:slug>/players/": _REDIRECT,
    "accounts/security/webauthn/": _REDIRECT,
    "mfa_list_webauthn": "The redirect above has its address.",
    "mfa_login_webauthn": "Only the sign-in page's script asks for it.",
    "first-staff": "Only a site with no staff has it. tests/browser/test_first_start.py checks it.",
    "discord_callback": _REDIRECT,
    "google_callback": _REDIRECT,
    "openid_connect_callback": _REDIRECT,
    "provider-confirm": "It needs a provider. Its frame and buttons are those of other pages.",
    "socialaccount_signup": "It needs a provider, so tests/browser/test_providers.py checks it.",
    "private-calendar": "It is no page.",
    "learn": _REDIRECT,
    "next-match": _REDIRECT,
    "quick-match": _REDIRECT,
}
"""Routes that the tour does not ask for, by name or pattern, each with the reason."""

MORE_PAGES = [
    ("stranger", "/"),
    ("stranger", "/no-such-page/"),
    ("newcomer", "/turn/"),
    ("guarded", "/accounts/security/"),
    ("ada", "/players/newcomer/"),
    ("ada", "/leaderboards/two-cities/?provisional=true"),
    ("ada", "/leagues/waiting/"),
    ("ada", "/events/waiting/"),
    ("ada", "/events/hall/console/results/?table=1"),
    ("ada", "/admin/games/match/"),
    ("ada", "/admin/accounts/player/1/change/"),
]
"""States that differ from the first that a route shows."""


class Tour:
    def __init__(self, server, real):
        self.server, self.real, self._english = server, real, {}
        self.ada = server.client("ada", real["token"])
        self.partners = [server.client(*partner) for partner in real["partners"].items()]

    def cookies(self, reader):
        session = self.real["sessions"].get(reader)
        return [{"name": "sessionid", "value": session, "url": self.server.url}] if session else []

    def get(self, reader, path, **headers):
        if session := self.real["sessions"].get(reader):
            headers["Cookie"] = f"sessionid={session}"
        self._http.cookies.clear()
        return self._http.get(path, headers=headers)

    def in_english(self, reader, path):
        """The HTML, which was as a rule fetched already to find the page."""
        return self._english.get((reader, path)) or self.get(reader, path).text

    @cached_property
    def _http(self):
        return httpx.Client(base_url=self.server.url, trust_env=False, timeout=60)

    @cached_property
    def pages(self):
        """Pairs of a reader and a path."""
        return [page for found in self.answers.values() for page in found or []] + MORE_PAGES

    @cached_property
    def answers(self):
        """For each route: its pages, or [] if it serves something else, or None if it hid."""
        return {f"{name} ({pattern})": self.ask(name, pattern) for name, pattern in routes()}

    def ask(self, name, pattern):
        if excuse(name) or excuse(pattern):
            return []
        values = self.real | {"game": list(GAMES), "kind": ["league", "event"]}
        names = re.findall(r"<(?:\w+:)?(\w+)>", pattern)
        found = {}
        for reader in self.real["sessions"]:
            for chosen in itertools.product(*(values.get(each, ["1"]) for each in names)):
                arguments = dict(zip(names, chosen, strict=True))
                game = arguments.get("game")
                if game in found:
                    continue
                path = _path(name, pattern, arguments)
                answer = path and self.get(reader, path)
                if answer and answer.status_code == 405:
                    return []
                if answer and answer.status_code == 200:
                    if "<html" not in answer.text[:200]:
                        return []
                    found[game] = (reader, path)
                    self._english[reader, path] = answer.text
        return list(found.values()) or None


def routes():
    """The name and pattern of each, but for the API's, which answer in JSON."""
    for name, pattern, _ in every_route():
        if not pattern.startswith("api/") or name == "api-docs":
            yield name, pattern


def excuse(name):
    return LEFT_OUT.get("admin:*" if name.startswith("admin:") else name)


def _path(name, pattern, arguments):
    try:
        return f"/{pattern}" if name == pattern else reverse(name, kwargs=arguments)
    except NoReverseMatch:
        return None


def none_in(found):
    """Takes a list of faults for each place, and fails with all of them."""
    lines = [f"{place}: {fault}" for place, faults in found.items() for fault in faults]
    assert not lines, "\n".join(lines)
