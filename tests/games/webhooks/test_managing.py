import re

import pytest

from games.models.webhooks import Delivery, Hook
from games.webhooks import managing, tasks
from tests.support.cast import Person, play_out, refusal
from tests.support.organising import found

GOOD = {"url": "https://hooks.test/", "topics": ["match.finished"]}


@pytest.mark.parametrize(
    "fault",
    [
        {"topics": []},
        {"topics": ["everything"]},
        {"topics": "match.finished"},
        {"topics": [{}]},
        {"url": 7},
        {"url": "https://hooks.test/" + "x" * 500},
        {"league": "a", "event": "b"},
        {"league": "no slug"},
        {"league": "a", "topics": ["round.finished"]},
        {"secret": "mine"},
    ],
)
def test_bad_terms_are_refused(ada, fault):
    assert refusal(ada.post("webhooks/", GOOD | fault)) == (400, "invalid")


@pytest.mark.parametrize(("kind", "other"), [("league", "event"), ("event", "league")])
def test_a_hook_follows_only_a_competition_that_exists(ada, hook_for, kind, other):
    found(ada, other)
    body = {"url": "http://hooks.test/in", "topics": ["match.finished"], kind: "cup"}
    cause = f"No {kind} has the slug “cup”."
    response = ada.post("webhooks/", body)
    assert (refusal(response), response.json()["detail"]) == ((400, "invalid"), cause)
    page = ada.fresh_browser().post("/accounts/webhooks/", body)
    assert (page.status_code, cause in page.text, Hook.objects.count()) == (400, True, 0)
    route = f"/api/v1/webhooks/{hook_for(ada, **{other: 'cup'})['id']}/"
    change = ada.browser().patch(route, {"active": True, kind: "cup"}, "application/json")
    assert (refusal(change), kind in change.json()["detail"]) == ((400, "invalid"), True)


def test_hooks_are_limited_in_number(ada):
    for _ in range(managing.MOST):
        assert ada.post("webhooks/", GOOD).status_code == 201
    assert refusal(ada.post("webhooks/", GOOD)) == (409, "too_many_webhooks")


def test_a_hook_is_its_owners_alone(ada, bo, stranger, hook_for):
    assert refusal(stranger.get("webhooks/"))[0] == 401
    for number in (hook_for(ada)["id"], 10**30):
        own, page = f"webhooks/{number}/", f"/accounts/webhooks/{number}/"
        answers = [bo.get(own), bo.get(f"{own}deliveries/"), bo.post(f"{own}ping/")]
        answers += [bo.http.delete(f"/api/v1/{own}"), bo.browser().get(page)]
        answers += [bo.browser().post(f"{page}{act}/") for act in ("on", "off", "ping", "remove")]
        assert {answer.status_code for answer in answers} == {404}
    assert bo.get("webhooks/").json()["results"] == []


def test_a_hook_that_is_off_hears_nothing(ada, bo, hook_for):
    hook = hook_for(ada)
    own = f"/api/v1/webhooks/{hook['id']}/"
    for active in (False, True):
        assert (
            ada.http.patch(own, {"active": active}, "application/json").json()["active"] == active
        )
        play_out(ada.open_table(bo))
        assert Delivery.objects.count() == active
    assert ada.http.delete(own).status_code == 204
    assert not Delivery.objects.exists()


def test_the_secret_is_shown_once_and_staff_see_nothing_private(ada, hook_for, receiver):
    browser, asked = ada.fresh_browser(), GOOD | {"url": "http://hooks.test/k3y"}
    secret = re.search(r"whsec_[^<]+", browser.post("/accounts/webhooks/", asked).text)[0]
    hook = Hook.objects.get(secret=secret)
    assert "You have this webhook already" in browser.post("/accounts/webhooks/", asked).text
    browser.post(f"{hook.get_absolute_url()}ping/")
    receiver.answer(200, "<i>s4id")
    tasks.deliver(hook.pk)
    own = browser.get(hook.get_absolute_url()).text
    assert "&lt;i&gt;s4id" in own
    assert secret not in own + browser.get("/accounts/webhooks/").text + ada.get("webhooks/").text

    admin = Person("steward", is_staff=True).browser()
    for row in (hook, hook.deliveries.get()):
        for page in ("", f"{row.pk}/change/"):
            shown = admin.get(f"/admin/games/{row._meta.model_name}/{page}")
            assert shown.status_code == 200
            assert not re.search("whsec_|k3y|s4id|timestamp", shown.text)
