"""What staff have chosen for the site, and a player for their account."""

from datetime import timedelta
from typing import Any

from allauth.socialaccount.models import SocialAccount

from accounts.authentication import sign_up
from accounts.authentication.providers import connections
from accounts.models import NoticeTopic
from scripts.fixture_site.facts import Facts
from tests.support import branding
from tests.support.cast import Person


def of_the_site(facts: Facts, staff: Any) -> None:
    browser, stranger = staff.fresh_browser(), Person()
    logo = branding.saved(branding.halves())
    assert branding.rebrand(browser, logo, "Owl Hall", accent="#1e5aa8").status_code == 302
    _submit(browser, "/staff/site/text/?page=terms", action="save", text="No *crumbs* on boards.")
    facts.page(stranger, "/terms/", "Owl Hall", "No <em>crumbs</em> on boards.", logo=branding.RED)
    facts.page(stranger, "/manifest.webmanifest", "Owl Hall", "#1e5aa8")

    link = sign_up.invite(staff.player, "The Tuesday group", 5, timedelta(days=365 * 500))
    facts.page(staff, "/staff/invitations/", "The Tuesday group")
    facts.page(stranger, link, 'name="password1"')


def of_a_player(facts: Facts, person: Any) -> None:
    """They read French from here on."""
    browser = person.fresh_browser()
    _submit(browser, "/accounts/settings/", language="fr", time_zone="Europe/Paris")
    facts.page(person, "/lobby/", '<html lang="fr"')

    unwanted = {"mail": "turn", "push": "announcement"}
    offered = NoticeTopic.offered_to(person.player)
    wanted = {way: [each for each in offered if each != off] for way, off in unwanted.items()}
    path = "/accounts/notifications/"
    _submit(browser, path, **wanted, quiet_from="22:15", quiet_until="06:45")
    facts.page(person, path, 'value="22:15"', 'value="06:45"', unticked=unwanted)

    connections.connect(person.player, SocialAccount(provider="discord", uid="1234567890"))
    facts.page(person, "/accounts/connections/", "discord", 'name="disconnect"')


def _submit(browser: Any, path: str, **fields: Any) -> None:
    response = browser.post(path, fields)
    assert response.status_code == 302, response.text
