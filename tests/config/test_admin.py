import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.apps import apps
from django.contrib.admin import site
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.lib import admin as read_only
from accounts.models import Player, Token
from accounts.notifications import inbox
from games.chat import match_chat, rooms
from games.models import Audience, Deal, Match, Move, Seat
from leaderboards.competitions import entries, stages
from leaderboards.models import Competition, Entry
from tests.support.cast import Person, play_out
from tests.support.organising import Console, found
from tests.support.rulings import Cup, ratings, result, ruled


@pytest.fixture
def steward(db):
    return Person("steward", is_staff=True, is_superuser=True)


@pytest.fixture
def admin(steward):
    return steward.browser()


def address(model):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/"


def crawl(admin):
    """Every page that a link leads to, and those of each row whether linked or not."""
    waiting, pages = {"/admin/"}, {}
    for model in site._registry:
        waiting.add(f"{address(model)}?o=1.-2.5")
        for pk in model.objects.values_list("pk", flat=True):
            waiting |= {f"{address(model)}{pk}/{page}/" for page in ("change", "history", "delete")}
    while waiting:
        url = waiting.pop()
        response = admin.get(url)
        assert response.status_code in (200, 302, 403), url
        pages[url] = response.text
        links = {urljoin(url, unescape(a)) for a in re.findall(r'href="([^"#]+)"', response.text)}
        links = {link.split("?_changelist_filters")[0] for link in links}
        waiting |= {a for a in links - set(pages) if a.startswith("/admin/") and "&" not in a}
    return pages


def test_every_model_is_registered():
    ours = [apps.get_app_config(app) for app in ("accounts", "games", "leaderboards")]
    assert [m for app in ours for m in app.get_models() if not site.is_registered(m)] == []
    assert site.check(None) == []


@pytest.mark.sqlite_only
def test_no_page_shows_a_secret(admin, steward, ada, bo, cy, rf):
    cup = Cup(steward)
    running, over = ada.open_table(bo, cy), ada.open_table(bo, cy)
    sealed = cup.table(ada, bo, cy, deal=Deal.objects.create(game="two-cities"))
    for match in (running, sealed, over):
        assert ada.move(match).status_code == 200
        for audience in (Audience.TABLE, Audience.SPECTATORS):
            rooms.add(match_chat.room(match), audience, None, f"said-{match}")
    for match in (sealed, over):
        Move.objects.filter(match=play_out(match), turn__gt=0).delete()
    for match in (running, sealed, over):
        Move.objects.filter(match=match).update(move=f"moved-{match}")
        Seat.objects.filter(match=match).update(breakdown=f"scored-{match}")
        Match.objects.filter(pk=match).update(state=f'"state-{match}"')
    inbox.notify(
        [bo.player.pk],
        "friend",
        f"/?invitation={Match.objects.first().invitation}",
        player=ada.player.pk,
    )
    Player.objects.update(password="hash-of-a-password")
    admin.force_login(Player.objects.get(username="steward"))

    pages = crawl(admin)
    marks = ("said", "moved", "scored")
    secrets = [f"{mark}-{match}" for mark in (*marks, "state") for match in (running, sealed)]
    secrets += [each for row in Match.objects.values_list("seed", "invitation") for each in row]
    secrets += [*Token.objects.values_list("digest", flat=True), "hash-of-a-password"]
    assert [(url, s) for url, page in pages.items() for s in secrets if s in page] == []
    assert all(any(f"{mark}-{over}" in page for page in pages.values()) for mark in marks)
    inline = re.compile(r"<style|<script(?![^>]*\bsrc=)|<[^>]* (style|on[a-z]+)=")
    assert [url for url, page in pages.items() if inline.search(page)] == []

    def hits(model, words):
        """As the list's page counts them, without drawing it."""
        request = rf.get(address(model), {"q": words})
        request.user = steward.player
        return site._registry[model].get_changelist_instance(request).result_count

    for model, listing in site._registry.items():
        for secret in secrets if listing.search_fields else ():
            assert hits(model, secret) == 0, (model, secret)
    assert hits(Match, over) == 1


def test_no_parameter_asks_about_a_hidden_field(admin, ada, bo):
    seed = Match.objects.get(pk=ada.open_table(bo)).seed
    for model, listing in site._registry.items():
        lookups = [f"{field.name}__gte" for field in model._meta.concrete_fields]
        for lookup in [*lookups, "match__seed__startswith", "deal__seed", "seed"]:
            assert not listing.lookup_allowed(lookup, "1", None), (model, lookup)
    assert admin.get("/admin/games/match/", {"seed__startswith": seed[0]}).status_code == 400
    assert admin.get(f"/admin/games/match/{seed}/change/", {"_to_field": "seed"}).status_code == 400
    asked = {"app_label": "games", "model_name": "seat", "field_name": "match", "term": seed}
    assert admin.get("/admin/autocomplete/", asked).json()["results"] == []
    for odd in ("?status__exact=%00", "?q=%00", "%00/change/", "?p=x", "?o=99"):
        assert admin.get(f"/admin/games/match/{odd}").status_code < 500


def test_it_has_no_sign_in_of_its_own(ada, stranger):
    Player.objects.create_user("root", password="bricks and mortar", is_staff=True)
    visitor = stranger.browser()
    sent = visitor.post("/admin/login/", {"username": "root", "password": "bricks and mortar"})
    assert sent.url == "/accounts/login/?next=/admin/"
    asked = visitor.get("/admin/games/match/", follow=True).redirect_chain[-1][0]
    signed_in = visitor.post(asked, {"login": "root", "password": "bricks and mortar"})
    assert visitor.get(signed_in.url).context["cl"].model is Match
    assert ada.browser().get("/admin/games/match/", follow=True).status_code == 403


def test_results_change_only_through_the_ruling_form(admin, ada, bo, cy):
    match = play_out(ada.open_table(bo, cy))
    before = result(match), ratings()
    for model in (Match, Seat, Move, apps.get_model("leaderboards.Rating")):
        row = f"{address(model)}{model.objects.first().pk}"
        for page in (f"{row}/change/", f"{row}/delete/", f"{address(model)}add/"):
            assert admin.post(page, {"voided": "on", "post": "yes"}).status_code == 403

    def rule(**fields):
        return admin.post(
            "/admin/leaderboards/ruling/add/", {"match": match, "reason": "R"} | fields
        )

    assert "Give 3 places" in rule(action="set-places", places="1, 2").text
    rule(action="set-places", places="1, 1 1")
    assert result(match) == (False, [1, 1, 1])
    assert ratings() != before[1]
    rule(action="undo", ruling=Match.objects.get().rulings.get().pk)
    assert (result(match), ratings()) == before


def test_a_superuser_suspends_a_player_and_other_staff_cannot(admin, ada):
    page = f"/admin/accounts/player/{ada.player.pk}/change/"
    assert Person("deputy", is_staff=True).browser().post(page).status_code == 403
    admin.post(page, {"is_bot": "on", "is_superuser": "on"})
    ada.player.refresh_from_db()
    assert (ada.player.is_active, ada.player.is_bot, ada.player.is_superuser) == (False,) * 3


@pytest.mark.slow
def test_a_list_costs_the_same_queries_however_many_rows(admin, steward, ada, bo, cy, monkeypatch):
    def queries():
        counts = {}
        for model in site._registry:
            with CaptureQueriesContext(connection) as made:
                assert admin.get(address(model)).status_code == 200
            counts[model] = len(made)
        return counts

    def grow():
        ruled(steward, play_out(cup.table(ada, bo, cy)), "set-places", places=[1, 2, 3])

    cup = Cup(steward)
    grow()
    few = queries()
    grow()
    assert queries() == few
    monkeypatch.setattr(read_only, "MOST_LISTED", 60)
    assert admin.get(address(Move)).context["cl"].result_count == 60


def test_staff_cannot_tell_who_was_answered_about_a_report(ada):
    inbox.notify([ada.player.pk], "report", "/", acted=True)
    inbox.notify([ada.player.pk], "webhook", "/", host="a.test")
    listed = Person("steward", is_staff=True).browser().get("/admin/accounts/notice/")
    assert [notice.kind for notice in listed.context["cl"].result_list] == ["webhook"]


@pytest.mark.parametrize("kept", ["is_active", "is_staff"])
def test_the_only_admin_cannot_be_removed(admin, steward, kept):
    page = f"/admin/accounts/player/{steward.player.pk}/change/"
    assert "only admin" in admin.post(page, {kept: "on"}).text
    assert Player.objects.filter(is_staff=True, is_active=True).exists()
    Person("deputy", is_staff=True, is_superuser=True)
    assert admin.post(page, {kept: "on"}).status_code == 302


def test_the_site_leads_staff_to_it(admin, ada):
    assert 'href="/staff/"' in admin.get("/lobby/").text
    assert 'href="/admin/"' in admin.get("/staff/").text
    assert 'href="/staff/"' not in ada.browser().get("/lobby/").text


def test_searches_take_part_of_a_name_in_any_case(admin, steward):
    event = found(steward, entrants=5, name="Été (Open)")
    entries.join(event, Person("Émile").player)
    stages.start_next(event)
    for model in (Player, Entry, Token):
        assert admin.get(address(model), {"q": "éMI"}).context["cl"].result_count == 1
    assert admin.get(address(Competition), {"q": "éTÉ ("}).context["cl"].result_count == 1
    for page in ("", "entrants/"):
        shown = Console(steward, event).get(page, name="émile").context["page"]
        assert shown.paginator.count == 1


def test_an_event_links_to_its_console_and_entrants(admin, steward, ada):
    event = found(steward, entrants=2)
    entries.join(found(steward, slug="other"), ada.player)
    page = admin.get(f"{address(Competition)}{event.pk}/change/").text
    listed = f"{address(Entry)}?competition__exact={event.pk}"
    for link in ("/events/cup/console/", "/events/cup/console/entrants/", listed):
        assert f'href="{link}"' in page
    assert admin.get(listed).context["cl"].result_count == 2
    for odd in ("x", "9" * 30):
        assert admin.get(address(Entry), {"competition__exact": odd}).status_code < 500


def test_no_library_brings_an_admin_of_its_own():
    assert [
        m for m, a in site._registry.items() if not isinstance(a, read_only.ReadOnlyAdmin)
    ] == []
