import pytest

from tests.support.cast import play_out, refusal


def ids(page):
    return [each["id"] for each in page["results"]]


def test_a_long_match_comes_after_the_cursor_of_a_short_one(ada, bo, stranger):
    long, short = ada.open_table(bo), ada.open_table(bo)
    empty = stranger.get("matches/").json()
    assert (empty["results"], empty["next"]) == ([], None)

    play_out(short)
    first = stranger.get("matches/", cursor=empty["cursor"]).json()
    play_out(long)
    second = stranger.get("matches/", cursor=first["cursor"]).json()
    third = stranger.get("matches/", cursor=second["cursor"]).json()
    assert [ids(first), ids(second), ids(third)] == [[short], [long], []]
    assert third["cursor"] == second["cursor"]


def test_filters_and_pages(ada, bo, cy, stranger, django_assert_max_num_queries):
    made = [play_out(ada.open_table(guest)) for guest in (bo, cy, bo)]
    middle = stranger.detail(made[1])["finished_at"]

    def found(**filters):
        return ids(stranger.get("matches/", **filters).json())

    assert found(game="two-cities") == found(since="2020-01-01") == made
    assert found(player="BO") == [made[0], made[2]]
    assert refusal(stranger.get("matches/", player="nobody' OR 1=1")) == (400, "invalid")
    assert found(since=middle) == found(since=middle.replace("Z", " 00:00")) == made[1:]
    assert found(until=middle) == made[:1]

    with django_assert_max_num_queries(4):
        first = stranger.get("matches/", limit=1, player="bo").json()
    second = stranger.http.get(first["next"]).json()
    assert (ids(first) + ids(second), second["next"]) == ([made[0], made[2]], None)


@pytest.mark.parametrize(
    "query",
    [
        "colour=red",
        "game=chess",
        "game=",
        "game=two-cities&game=two-cities",
        "player=",
        "player=%00",
        "since=yesterday",
        "since=2026-13-01",
        "until=0001-01-01T00:00:00%2B23:00",
        "limit=0",
        "limit=1001",
        "limit=few",
        "cursor=",
        "cursor=nonsense",
        "cursor=h5",
        "cursor=h" + "9" * 30,
    ],
)
@pytest.mark.postgresql
def test_a_bad_filter_is_refused_by_name(stranger, query):
    response = stranger.http.get(f"/api/v1/matches/?{query}")
    assert refusal(response) == (400, "invalid")
    assert query.partition("=")[0] in response.json()["detail"]
