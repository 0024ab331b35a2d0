import io
import re
import shutil

import pytest
from django.conf import settings as shipped
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.utils import translation

from accounts.branding import default_texts, pages
from accounts.models import PageText, Player
from accounts.moderation import bans
from games import plugins
from tests.support.cast import Person
from tests.support.needs import need

EDIT = "/staff/site/text/?page=terms"


def links(page):
    return sorted(re.findall(r"\]\(([^)]*)\)", default_texts.text(page)))


def test_a_text_is_previewed_saved_and_removed(staff, client):
    assert "Play fair." in staff.get(EDIT).context["form"].initial["text"]
    ours = {"text": "# Ours\r\n\r\n<script>x</script> [a](javascript:x)"}
    assert "<h2>Ours</h2>" in staff.post(EDIT, ours | {"action": "preview"}).text
    assert "Play fair." in client.get("/terms/").text
    staff.post(EDIT, ours | {"action": "save"})
    page = client.get("/terms/").text
    assert "<h2>Ours</h2>\n<p>&lt;script&gt;x&lt;/script&gt; [a](javascript:x)</p>" in page
    assert "Play fair." not in page
    assert "What is stored" in client.get("/privacy/").text
    staff.post(EDIT, {"action": "remove"})
    assert "Play fair." in client.get("/terms/").text
    assert "# Ours" in LogEntry.objects.latest("pk").change_message


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" ", "required"), ("広" * 20_001, "this has 20001"), ("a\0", "Null")],
    ids=len,
)
def test_a_bad_text_is_named_and_the_old_one_stays(staff, text, cause):
    staff.post(EDIT, {"text": (longest := "広" * 20_000)})
    assert cause in staff.post(EDIT, {"text": text}).text
    assert PageText.objects.get().text == longest


def test_a_reader_gets_their_language_or_else_any_of_staffs_texts(staff, client, settings):
    def read(language):
        page = client.get("/terms/", headers={"Accept-Language": language}).text
        return re.search(r'class="prose" lang="([\w-]+)".*<p>(\w+)', page).groups()

    settings.LANGUAGES = [("en-gb", "English"), ("de", "German"), ("fr", "French")]
    staff.post(f"{EDIT}&language=de", {"text": "Regeln"})
    assert read("en-gb") == read("fr") == ("de", "Regeln")
    staff.post(f"{EDIT}&language=en-gb", {"text": "Rules"})
    assert (read("de"), read("fr")) == (("de", "Regeln"), ("en-gb", "Rules"))
    for query in ("page=terms&language=xx", "page=../README"):
        assert staff.post(f"/staff/site/text/?{query}", {"text": "a"}).status_code == 404


def test_a_suspended_player_can_read_them(staff, ada):
    browser = ada.browser()
    bans.apply(Player.objects.get(username="steward"), ada.player, "suspend", "Insults.", None)
    assert [browser.get(f"/{page}/").status_code for page in pages.TITLES] == [200] * 4


def test_the_footer_and_the_sign_up_form_lead_to_them(db, client):
    form, footer = client.get("/accounts/signup/").text.split("<footer")
    assert all(f'href="/{page}/"' in footer for page in pages.TITLES)
    assert all(f'href="/{page}/"' in form for page in ("terms", "privacy"))


@pytest.mark.parametrize("page", pages.TITLES)
def test_a_default_has_every_word_of_the_manuals_page(page):
    def words(markdown):
        return re.sub(r"\]\([^)]*\)|[`\[]", "", markdown).split()

    source = (shipped.DEFAULT_TEXTS / f"{page}.md").read_text()
    assert words(default_texts.text(page)) == words(source.partition("\n")[2])


def test_the_defaults_links_open_pages_in_every_language(db):
    english = {page: links(page) for page in pages.TITLES}
    every, browser = {link for some in english.values() for link in some}, Person("ada").browser()
    assert {"/privacy/", "/events/new/"} < every
    assert [link for link in every if browser.get(link).status_code != 200] == []
    for language, _name in shipped.LANGUAGES:
        with translation.override(language):
            assert {page: links(page) for page in pages.TITLES} == english


def test_the_defaults_are_translated_by_the_catalogue(tmp_path, monkeypatch, settings):
    need("gettext", "xgettext")
    shutil.copytree(settings.DEFAULT_TEXTS, tmp_path / "docs/site")
    monkeypatch.setattr(plugins, "folder", lambda slug: tmp_path)  # The whole site's takes long.
    call_command("translate", "eo", "--game", "cities", stdout=io.StringIO())
    po = tmp_path / "locale/eo/LC_MESSAGES/django.po"
    po.write_text(re.sub(r'msgid "(.+)"\nmsgstr ""', r'msgid "\1"\nmsgstr "\1 ĉ"', po.read_text()))
    call_command("translate", "eo", "--game", "cities", stdout=io.StringIO())
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    for page in pages.TITLES:
        english = default_texts.text(page)
        with translation.override("eo"):
            assert default_texts.text(page) == re.sub(r"(?m)^.+", r"\g<0> ĉ", english)
