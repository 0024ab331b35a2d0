from django.core.management import call_command
from django.db import transaction

from tests.support.cast import play_out, refusal
from tests.support.social import inbox_of


def test_clients_are_not_misled_after_another_tool_turns_the_database_back(ada, bo):
    ended, running = play_out(ada.open_table(bo)), ada.open_table(bo)
    kept = ada.get("matches/").json()["cursor"]
    with transaction.atomic():
        play_out(running)
        ahead, seq = ada.get("matches/").json()["cursor"], ada.view(running)["seq"]
        transaction.set_rollback(True)
    before = ada.detail(ended)

    call_command("mark_restored")
    assert ada.view(running)["seq"] > seq
    assert ada.detail(ended) == before
    play_out(running, seed=1)
    assert [each["id"] for each in ada.get("matches/", cursor=kept).json()["results"]] == [running]
    assert refusal(ada.get("matches/", cursor=ahead)) == (400, "invalid")


def test_no_session_is_revived_and_no_running_match_is_rated(ada, bo):
    browser, ended, running = ada.browser(), play_out(ada.open_table(bo)), ada.open_table(bo)
    call_command("mark_restored")
    assert browser.get("/accounts/inbox/").status_code == 302
    assert [ada.detail(match)["rated"] for match in (ended, running)] == [True, False]


def test_players_are_told_once_of_each_match_that_lost_its_rating(ada, bo, cy):
    running = ada.open_table(bo, bots=["easy"])
    cy.open_table(bots=["easy"], rated=False)
    call_command("mark_restored")
    call_command("mark_restored")
    for person in (ada, bo):
        (told,) = inbox_of(person)
        assert "is unrated now" in told
        assert person.player.notices.get().url == f"/matches/{running}/"
    assert inbox_of(cy) == []
