import pytest

from accounts.lib import rate_limits
from tests.support.cast import refusal

CALCULATOR = "games/two-cities/score/"


def test_the_limit_on_size_holds_from_both_sides(stranger):
    body = b'{"cities": ["S"]}'.ljust(64 * 1024)
    assert stranger.post(CALCULATOR, body).status_code == 200
    assert refusal(stranger.post(CALCULATOR, body + b" ")) == (413, "too_large")


def test_the_limit_on_nesting_holds_from_both_sides(stranger):
    def detail(levels):
        body = b'{"cities":' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}"
        return stranger.post(CALCULATOR, body).json()["detail"]

    assert ["nested" in detail(levels) for levels in (16, 17)] == [False, True]


@pytest.mark.parametrize("label", ["application/x-www-form-urlencoded", "text/plain"])
def test_json_is_read_however_it_is_labelled(stranger, label):
    body = b'\xef\xbb\xbf{"cities": ["SS"]}'
    response = stranger.http.post(f"/api/v1/{CALCULATOR}", body, content_type=label)
    assert response.json()["cities"][0]["total"] == 5


def test_wrong_routes_and_methods_are_problems_too(ada):
    assert refusal(ada.get("nothing/")) == (404, "not_found")
    assert refusal(ada.get("matches/nothing/")) == (404, "not_found")
    assert refusal(ada.post("matches/nothing/join/")) == (404, "not_found")
    assert refusal(ada.http.delete("/api/v1/matches/")) == (405, "method_not_allowed")


def test_a_route_without_its_last_slash_loses_no_request(ada):
    assert ada.http.get("/api/v1/tables", follow=True).status_code == 200
    response = ada.post("matches", game="two-cities", seats=2)
    assert (response.status_code, response["Location"]) == (308, "/api/v1/matches/")


def test_requests_are_limited_in_rate(ada, stranger, monkeypatch, settings):
    monkeypatch.setattr(rate_limits, "ANONYMOUS_REQUESTS", rate_limits.Limit("test", 2, 10**9))
    answers = [stranger.get("tables/") for _ in range(3)]
    assert [answer.status_code for answer in answers[:2]] == [200, 200]
    assert refusal(answers[2]) == (429, "throttled")
    assert int(answers[2]["Retry-After"]) > 0
    assert ada.get("tables/").status_code == 200
    settings.THROTTLE = False
    assert stranger.get("tables/").status_code == 200
