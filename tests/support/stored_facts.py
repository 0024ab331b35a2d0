"""Asks a site for the answers and pages that `scripts/fixture_site/facts.py` noted."""

import re
from contextlib import ExitStack
from functools import cache

import httpx

from tests.support import branding


def holds(found, stored):
    """A later version may add fields, at any depth."""
    if isinstance(stored, dict):
        return all(key in found and holds(found[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def check(facts, url, **options):
    """Sign-up must be by invitation there, or the stored link would prove nothing."""
    with ExitStack() as stack:

        @cache
        def browser(name):
            made = httpx.Client(base_url=url, follow_redirects=True, trust_env=False, **options)
            stack.enter_context(made)
            return _signed_in(made, name) if name else made

        for answer in facts.get("answers", []):
            token = {"Authorization": f"Bearer fixture-{answer['reader']}"}
            found = browser(None).get(f"/api/v1/{answer['path']}", headers=token).json()
            assert holds(found, answer["holds"]), (answer, found)
        for page in facts.get("pages", []):
            _check_page(browser(page["reader"]), page)


def _signed_in(browser, name):
    browser.get("/accounts/login/")
    form = {"login": name, "password": f"fixture-{name}"}
    form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    assert browser.post("/accounts/login/", data=form, follow_redirects=False).is_redirect
    return browser


def _check_page(browser, page):
    text = browser.get(page["path"]).raise_for_status().text
    assert [words for words in page["shows"] if words not in text] == [], page["path"]
    assert [words for words in page.get("hides", []) if words in text] == [], page["path"]
    for name, value in page.get("unticked", {}).items():
        (box,) = re.findall(rf'<input[^>]* name="{name}" value="{value}"[^>]*>', text)
        assert "checked" not in box
    if "logo" in page:
        address = re.search(r'class="wordmark.*?<img src="([^"]+)"', text, re.S)[1]
        logo = branding.opened(browser.get(address).content).convert("RGB")
        assert list(logo.getpixel((logo.width // 4, logo.height // 2))) == page["logo"]
