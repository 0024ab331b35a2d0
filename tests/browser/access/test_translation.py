import re
import subprocess
import sys
import zipfile

import pytest

from games import plugins
from tests.browser.access.english import untranslated
from tests.browser.access.pseudo_locale import ASKING, LANGUAGE
from tests.browser.access.tour import none_in
from tests.support.needs import need

pytestmark = pytest.mark.slow

IN_ENGLISH = ("/admin/", "/api/v1/docs/")
DECIMAL_COMMA = r'\b(?:[cr]?[xy]\d?|r|width|height)="-?\d+,\d+"'


@pytest.fixture(autouse=True)
def _gettext():
    need("gettext", "xgettext")


def test_every_word_on_a_page_is_translated(tour, foreigner):
    found = {}
    for who, path in tour.pages:
        if path.startswith(IN_ENGLISH):
            continue
        html = tour.get(who, path, **ASKING).text
        html = re.sub("|".join(tour.real["match_id"]), "0", html)
        if "/words.js" in html:
            foreigner.page_of(who).goto(path)
            found[path] = untranslated(foreigner.page)
        else:
            found[path] = untranslated(foreigner.page, html)
        found[path] += re.findall(DECIMAL_COMMA, html)
    # allauth's Russian lacks this one label.
    passkey = f"/accounts/security/webauthn/keys/{tour.real['pk'][0]}/edit/"
    found[passkey] = set(found[passkey]) - {"Name"}
    none_in(found)


def test_a_language_that_is_not_on_offer_gets_english_which_the_check_finds(reader):
    reader.page.context.set_extra_http_headers({"Accept-Language": "de"})
    reader.page.goto("/accounts/login/")
    assert {"Lobby", "Sign in", "Switch between light and dark"} < set(untranslated(reader.page))
    assert reader.page.locator("html").get_attribute("lang") == "en-gb"


def test_refusals_are_translated_over_http_and_on_a_socket(tour):
    def detail_on_a_socket(headers):
        with tour.ada.socket("nowhere", additional_headers=headers) as socket:
            return socket.receive()["detail"]

    detail = tour.get("stranger", "/api/v1/matches/nowhere/", **ASKING).json()["detail"]
    assert not re.search("[A-Za-z]", detail)
    assert detail_on_a_socket(ASKING) == detail
    assert detail_on_a_socket({}).isascii()


def test_the_wheel_carries_a_translation(checkout, tmp_path):
    pytest.importorskip("hatchling", reason="hatchling is not installed")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=checkout, check=True, capture_output=True)
    packed = zipfile.ZipFile(next(tmp_path.glob("*.whl"))).namelist()
    for domain in ("django", "djangojs"):
        for package in ("config", *plugins.packages().values()):
            assert (
                f"{package.replace('.', '/')}/locale/{LANGUAGE}/LC_MESSAGES/{domain}.mo" in packed
            )
