from tests.support.cast import play_out, refusal


def names(person, match):
    return [seat["bot"] or seat["player"] for seat in person.detail(match)["seats"]]


def test_joining_again_changes_nothing(ada, bo):
    match = ada.open_table(bo, seats=3)
    before = bo.view(match)
    assert bo.post(f"matches/{match}/join/").status_code == 200
    assert bo.view(match) == before


def test_a_full_table_refuses(ada, bo, cy):
    match = ada.open_table(bo)
    assert refusal(cy.post(f"matches/{match}/join/")) == (409, "table_full")
    assert bo.post(f"matches/{match}/join/").status_code == 200


def test_a_private_table_needs_its_invitation(ada, bo):
    match = ada.open_table(seats=3, private=True)
    for wrong in ({}, {"invitation": "guess"}, {"invitation": "güess"}):
        assert refusal(bo.post(f"matches/{match}/join/", wrong)) == (403, "not_invited")
    invitation = ada.detail(match)["invitation"]
    assert bo.post(f"matches/{match}/join/", invitation=invitation).status_code == 200


def test_a_private_match_does_not_exist_for_strangers(ada, bo, cy):
    match = ada.open_table(bo, private=True)
    invitation = ada.detail(match)["invitation"]
    for stage in ("playing", "finished"):
        for route in ("", "view/", "ratings/"):
            assert refusal(cy.get(f"matches/{match}/{route}")) == (404, "not_found")
        assert cy.get(f"matches/{match}/view/", invitation=invitation).json()["status"] == stage
        assert cy.get("tables/").json()["results"] == cy.get("matches/").json()["results"] == []
        play_out(match)


def test_only_those_at_the_table_are_shown_the_invitation(ada, bo):
    assert "invitation" not in bo.detail(ada.open_table(seats=2))


def test_the_next_to_have_joined_becomes_host(ada, bo, cy):
    match = ada.open_table(bo, cy, seats=5, bots=["easy"])
    assert ada.post(f"matches/{match}/leave/").status_code == 200
    assert names(bo, match) == ["bo", "cy", "easy"]
    assert refusal(cy.post(f"matches/{match}/bots/", level="easy")) == (403, "not_host")
    assert bo.post(f"matches/{match}/bots/", level="easy").json()["status"] == "open"
    assert bo.post(f"matches/{match}/bots/", level="normal").json()["status"] == "playing"


def test_the_last_to_leave_closes_the_table(ada, bo):
    match = ada.open_table(seats=3, bots=["easy"])
    assert ada.post(f"matches/{match}/leave/").json()["status"] == "aborted"
    assert refusal(bo.post(f"matches/{match}/join/")) == (409, "table_closed")


def test_leaving_is_for_the_seated_and_before_the_start(ada, bo, cy):
    match = ada.open_table(bo)
    assert refusal(ada.post(f"matches/{match}/leave/")) == (409, "already_started")
    assert refusal(cy.post(f"matches/{match}/leave/")) == (403, "not_seated")


def test_a_rematch_is_one_table_for_the_same_people(ada, bo, cy):
    match = ada.open_table(bo, bots=["normal"])
    assert refusal(ada.post(f"matches/{match}/rematch/")) == (409, "not_finished")
    play_out(match)
    again = ada.post(f"matches/{match}/rematch/").json()["id"]

    assert (bo.view(match)["rematch"], cy.view(match)["rematch"]) == (again, None)
    assert refusal(cy.post(f"matches/{match}/rematch/")) == (403, "not_seated")
    assert refusal(cy.post(f"matches/{again}/join/")) == (403, "not_invited")
    started = bo.post(f"matches/{match}/rematch/").json()
    assert (started["id"], started["status"], started["rated"]) == (again, "playing", True)
    assert sorted(names(bo, again)) == ["ada", "bo", "normal"]
    assert started["commitment"] != bo.detail(match)["commitment"]
