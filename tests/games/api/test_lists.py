from tests.support.cast import play_out, refusal


def ids(response):
    return [each["id"] for each in response.json()["results"]]


def test_tables_are_the_public_ones_that_are_open_or_being_played(ada, bo, stranger):
    waiting, running = ada.open_table(seats=3), ada.open_table(bo)
    ada.open_table(seats=3, private=True)
    play_out(ada.open_table(bo))
    assert ids(stranger.get("tables/")) == [running, waiting]


def test_a_list_is_followed_page_by_page(ada, stranger):
    made = [ada.open_table(seats=3) for _ in range(3)]
    first = stranger.get("tables/", limit=2)
    second = stranger.http.get(first.json()["next"])
    assert ids(first) + ids(second) == made[::-1]
    assert second.json()["next"] is None


def test_my_matches_say_whose_turn_it_is(ada, bo, cy):
    match = ada.open_table(bo)
    ada.move(match)
    assert [p.get("me/matches/").json()["results"][0]["my_turn"] for p in (ada, bo)] == [
        False,
        True,
    ]
    assert ids(cy.get("me/matches/")) == []


def test_my_finished_matches_include_private_ones(ada, bo, stranger):
    match = play_out(ada.open_table(bo, private=True))
    assert ids(ada.get("me/matches/")) == []
    assert ids(ada.get("me/matches/", status="finished")) == [match]
    assert refusal(ada.get("me/matches/", status="done")) == (400, "invalid")
    assert refusal(stranger.get("me/matches/")) == (401, "not_authenticated")
