"""Reporting, confirming, disputing and correcting the results of real tables."""

import csv
import io
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.authentication import tokens
from accounts.models import Notice
from games.boards.registry import BOARDS
from games.models import Match
from games.rules.registry import GAMES
from leaderboards.competitions import entries, stages
from leaderboards.in_person import reporting, scores
from leaderboards.models import Rating, TableReport
from tests.support import in_person
from tests.support.cast import EVERY_GAME, Person, play_out, refusal

SCORES = [50, 40, 30, 20]
OTHER = [20, 30, 40, 50]


class Table:
    """Table 1 of an event that `ada` runs. `seated` are its people, by seat."""

    def __init__(self, ada, people, **terms):
        self.ada, self.event = ada, in_person.found(ada, **terms)
        for person in people:
            entries.join(self.event, person.player, "Team")
        stages.start_next(self.event)
        named = {person.name: person for person in people}
        self.seated = [named[name] for name in in_person.seating(self.event)[1]]

    def post(self, who, action, /, **body):
        return who.post(f"events/cup/rounds/1/tables/1/{action}/", body)

    def say(self, who, action, /, **body):
        response = self.post(who, action, **body)
        assert response.status_code < 300, response.json()
        return response.json().get("status")

    def read(self):
        return Person().get("events/cup/rounds/1/tables/").json()["results"][0]

    def column(self, name):
        return [seat[name] for seat in self.read()["seats"]]

    def detail(self):
        return Person().get("events/cup/").json()

    def points(self):
        points = {row["name"]: row["points"] for row in self.detail()["standings"]}
        return [points[person.name] for person in self.seated]


def crowd(count):
    return [Person(f"p{n}") for n in range(count)]


@pytest.fixture
def table(ada):
    return Table(ada, crowd(4))


@pytest.fixture
def own(ada):
    """The organiser sits at it, and it is the event's only round."""
    return Table(ada, [ada, *crowd(3)], rounds=1)


def test_a_report_counts_once_another_player_confirms_it_and_that_ends_the_round(table):
    first, second, *_ = table.seated
    assert (table.read()["status"], table.column("score")) == ("playing", [None] * 4)
    assert table.say(first, "result", scores=SCORES) == "reported"
    assert (table.column("score"), table.points()) == (SCORES, [0] * 4)
    for action in ("confirm", "dispute"):
        assert refusal(table.post(first, action)) == (403, "own_report")
    assert table.detail()["rounds"][0]["status"] == "playing"

    assert table.say(second, "confirm") == "confirmed"
    assert table.event.stages.get().finished_at
    assert (table.points(), table.column("place")) == ([10, 6, 3, 1], [1, 2, 3, 4])
    assert refusal(table.post(second, "result", scores=OTHER)) == (409, "already_confirmed")
    assert refusal(table.post(table.seated[2], "dispute")) == (409, "already_confirmed")
    assert not Match.objects.exists()
    assert not Rating.objects.exists()


def test_reports_that_differ_are_a_dispute_and_both_are_kept(table, ada):
    first, second, third, _ = table.seated
    table.say(first, "result", scores=SCORES)
    assert table.say(second, "result", scores=OTHER) == "disputed"
    reports = table.read()["reports"]
    assert [report["scores"] for report in reports] == [SCORES, OTHER]
    assert ada.player.pk in Notice.objects.filter(kind="table_disputed").values_list(
        "player", flat=True
    )
    for who in (third, ada):
        assert refusal(table.post(who, "confirm")) == (409, "disputed")
    assert table.say(third, "result", scores=SCORES) == "disputed"  # No majority settles it.
    assert table.points() == [0] * 4
    assert table.say(ada, "confirm", report=reports[1]["id"]) == "confirmed"
    assert table.points() == [1, 3, 6, 10]


def test_a_table_settles_its_own_dispute_by_agreeing(table):
    first, second, *_ = table.seated
    table.say(first, "result", scores=OTHER)
    seen = table.read()["reports"][0]["id"]
    assert table.say(second, "dispute") == "disputed"
    assert table.say(first, "result", scores=SCORES) == "disputed"
    assert refusal(table.post(second, "confirm", report=seen)) == (409, "report_changed")
    assert table.say(second, "result", scores=SCORES) == "confirmed"
    assert not table.read()["corrected"]


def test_what_is_sent_again_is_stored_once(table, ada):
    for _ in range(2):
        assert table.say(table.seated[0], "result", scores=SCORES) == "reported"
    table.say(ada, "result", scores=OTHER, request_id="a")
    table.say(ada, "result", scores=SCORES, request_id="b")
    table.say(ada, "result", scores=OTHER, request_id="a")
    assert (table.column("score"), TableReport.objects.count()) == (SCORES, 3)


def test_only_the_table_and_its_organisers_speak(table, bo, stranger):
    for action, body in (("result", {"scores": SCORES}), ("confirm", {}), ("dispute", {})):
        assert refusal(table.post(bo, action, **body)) == (403, "not_at_table")
        assert table.post(stranger, action, **body).status_code == 401
    assert refusal(table.post(table.seated[0], "confirm")) == (409, "nothing_reported")
    for path in ("rounds/2/tables/1", "rounds/1/tables/2", f"rounds/1/tables/{10**30}"):
        assert refusal(table.ada.post(f"events/cup/{path}/confirm/")) == (404, "not_found")


@pytest.mark.parametrize(
    ("scope", "organiser", "player"), [("play", "reported", 200), ("organise", "confirmed", 403)]
)
def test_a_token_speaks_only_as_its_scope_allows(own, ada, scope, organiser, player):
    rival = next(person for person in own.seated if person is not ada)
    for who in (ada, rival):
        who.http.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(who.player, 'x', [scope])}"
    assert own.say(ada, "result", scores=SCORES) == organiser
    assert own.post(rival, "confirm").status_code == player


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({}, "scores"),
        ({"scores": [1, 2, 3]}, "scores"),
        ({"scores": [1, 2, 3, "4"]}, "scores"),
        ({"scores": [1, 2, 3, True]}, "scores"),
        ({"scores": [1, 2, 3, 10**12], "checked": True}, "scores"),
        ({"scores": SCORES, "places": [2, 1, 3, 4]}, "places"),
        ({"scores": [9, 9, 3, 2], "places": [1, 1, 2, 3]}, "places"),
        ({"scores": SCORES, "places": [1]}, "places"),
        ({"scores": SCORES, "forfeits": [4]}, "forfeits"),
    ],
)
def test_bad_input_names_its_field(table, ada, body, field):
    response = table.post(ada, "result", **body)
    assert refusal(response) == (400, "invalid")
    assert response.json()["detail"].startswith(field)
    assert not TableReport.objects.exists()


@pytest.mark.parametrize("score", [-1, 500])
def test_an_impossible_score_is_questioned(table, ada, score):
    response = table.post(ada, "result", scores=[50, score, 30, 20])
    assert refusal(response) == (400, "implausible_score")
    assert table.seated[1].name in response.json()["detail"]
    assert table.say(ada, "result", scores=[50, score, 30, 20], checked=True) == "confirmed"


@EVERY_GAME
def test_scores_that_the_rules_give_are_plausible(ada, game):
    seats = GAMES[game].seats[0]
    match = Match.objects.get(pk=play_out(ada.open_table(game=game, bots=["easy"] * (seats - 1))))
    assert all(seat.score in scores.plausible(game, seats) for seat in match.seats.all())
    assert BOARDS[game].tiebreak_rule(seats) or GAMES[game].cooperative


def test_a_tie_is_shared_unless_places_part_it(table, ada):
    table.say(ada, "result", scores=[50, 40, 40, 20])
    assert (table.column("place"), table.points()) == ([1, 2, 2, 4], [10, 4.5, 4.5, 1])
    table.say(ada, "result", scores=[50, 40, 40, 20], places=[1, 3, 2, 4])
    assert table.points() == [10, 3, 6, 1]


def test_a_no_show_is_last_and_a_table_to_which_nobody_came_earns_nothing(table, ada):
    table.say(ada, "result", scores=[0, 30, 40, 50], forfeits=[0, 3])
    assert (table.points(), table.column("score")) == ([1, 6, 10, 1], [0, 30, 40, 0])
    table.say(ada, "result", scores=[0] * 4, forfeits=[0, 1, 2, 3])
    assert (table.points(), table.detail()["rounds"][0]["status"]) == ([0] * 4, "finished")


def test_teams_report_one_score_and_are_ranked_against_each_other(ada):
    event = in_person.found(ada, names=4, game="link-city", format="same-deal", seats=2)
    stages.start_next(event)
    path = "events/cup/rounds/1/tables/%d/result/"
    assert refusal(ada.post(path % 1, scores=[30, 31])) == (400, "invalid")
    assert ada.post(path % 1, scores=[30, 30], places=[1, 1]).status_code == 200
    ada.browser().post("/events/cup/console/results/?table=2", {"action": "result", "score0": 41})
    ranks = {row["name"]: row["rank"] for row in ada.get("events/cup/").json()["standings"]}
    seated = in_person.seating(event)
    assert [ranks[name] for name in seated[1] + seated[2]] == [2, 2, 1, 1]


@pytest.mark.parametrize(("action", "body"), [("dispute", {}), ("result", {"scores": OTHER})])
def test_an_organisers_own_result_is_marked_and_a_dispute_reopens_the_event(own, ada, action, body):
    rival = next(person for person in own.seated if person is not ada)
    assert own.say(ada, "result", scores=SCORES) == "confirmed"
    assert own.read()["own_table"]
    assert "Organiser’s own table" in Person().browser().get("/events/cup/").text
    assert own.detail()["status"] == "finished"

    assert own.say(rival, action, **body) == "disputed"
    detail = own.detail()
    assert (detail["status"], detail["winners"], own.points()) == ("playing", [], [0] * 4)
    assert own.say(Person("umpire", is_staff=True), "result", scores=OTHER) == "confirmed"
    assert (own.read()["own_table"], own.detail()["winners"]) == (False, [own.seated[3].name])
    assert refusal(own.post(rival, "dispute")) == (409, "already_confirmed")


def test_nobody_has_won_while_an_earlier_table_is_disputed(ada, client):
    table = Table(ada, [ada, *crowd(3)], rounds=2)
    table.say(ada, "result", scores=SCORES)
    stages.start_next(table.event)
    in_person.finish_round(table.event)
    winners, rival = table.detail()["winners"], next(p for p in table.seated if p is not ada)
    table.say(rival, "dispute")
    assert table.detail()["winners"] == []
    assert "waits for a result" in client.get("/events/cup/").text
    table.say(rival, "confirm")
    assert table.detail()["winners"] == winners != []


def test_a_program_gets_the_slips_only_with_the_scope_to_organise(table, ada, client):
    (slip,) = ada.get("events/cup/rounds/1/slips/").json()["results"]
    assert (slip["number"], "Send the scores" in client.get(slip["url"]).text) == (1, True)
    ada.http.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(ada.player, 'x', ['read'])}"
    assert refusal(ada.get("events/cup/rounds/1/slips/")) == (403, "missing_scope")


def test_an_organiser_who_only_agrees_with_a_rival_is_not_marked(own, ada):
    own.say(next(person for person in own.seated if person is not ada), "result", scores=SCORES)
    assert own.say(ada, "confirm") == "confirmed"
    assert not own.read()["own_table"]
    assert refusal(own.post(ada, "rulings", action="void", reason="No.")) == (403, "own_table")


@pytest.mark.parametrize("kind", ["swiss", "round-robin", "knockout"])
def test_a_late_correction_changes_the_standings_and_no_pairing(ada, kind):
    table = Table(ada, crowd(8), format=kind)
    ada.post("events/cup/rounds/1/tables/2/result/", scores=[51, 41, 31, 21])
    table.say(ada, "result", scores=SCORES)
    stages.start_next(table.event)
    paired, before = in_person.seating(table.event), table.points()

    table.say(ada, "result", scores=OTHER)
    assert in_person.seating(table.event) == paired
    assert table.points() != before
    assert table.read()["corrected"]
    assert [report["scores"] for report in table.read()["reports"]] == [SCORES, OTHER]
    assert Notice.objects.filter(kind="table_corrected").count() == 4

    table.say(ada, "dispute")
    assert table.points() == [0] * 4
    assert [each["status"] for each in table.detail()["rounds"]] == ["finished", "playing"]
    assert "Round 1 · Table 1" in ada.browser().get("/events/cup/console/results/").text
    assert ada.browser().get("/events/cup/rounds/1/").status_code == 200


def test_an_open_page_of_results_moves_on_when_the_next_round_starts(table, ada):
    browser, path = ada.browser(), "/events/cup/console/results/"
    poll = json.loads(re.search("hx-headers='(.*?)'", browser.get(path).text)[1])
    table.say(ada, "result", scores=SCORES)
    assert "HX-Refresh" not in browser.get(path, headers=poll)
    stages.start_next(table.event)
    assert browser.get(path, headers=poll)["HX-Refresh"] == "true"


def test_correcting_a_knockouts_final_changes_its_winner(ada):
    table = Table(ada, crowd(4), format="knockout")
    for sent, winner in ((SCORES, 0), (OTHER, 3)):
        table.say(ada, "result", scores=sent)
        detail = table.detail()
        assert (detail["status"], detail["winners"]) == ("finished", [table.seated[winner].name])
    table.say(ada, "rulings", action="void", reason="A tile was missing.")
    assert (table.detail()["status"], table.detail()["winners"]) == ("playing", [])
    table.say(ada, "rulings", action="restore", reason="It was found.")
    assert table.detail()["winners"] == [table.seated[3].name]


def test_rulings_void_set_places_and_are_undone(table, ada):
    def rule(action, **details):
        body = {"action": action, "reason": "Because.", **details}
        return ada.post("events/cup/rounds/1/tables/1/rulings/", body)

    assert refusal(rule("set-places", places=[4, 3, 2, 1])) == (409, "not_finished")
    assert refusal(rule("restore")) == (409, "no_change")
    void = rule("void").json()
    assert (table.read()["status"], table.detail()["rounds"][0]["status"]) == ("voided", "finished")
    assert refusal(table.post(ada, "result", scores=SCORES)) == (409, "ruled")
    rule("undo", ruling=void["id"])
    assert table.detail()["rounds"][0]["status"] == "playing"

    table.say(ada, "result", scores=SCORES)
    rule("set-places", places=[4, 3, 2, 1])
    assert (table.points(), table.column("score")) == ([1, 3, 6, 10], SCORES)
    rule("restore")
    assert table.points() == [10, 6, 3, 1]
    assert len(ada.get("events/cup/rulings/").json()["results"]) == 4


def test_a_tables_reports_have_a_limit_that_does_not_bind_organisers(table, ada, monkeypatch):
    monkeypatch.setattr(reporting, "MOST_REPORTS", 1)
    table.say(table.seated[0], "result", scores=SCORES)
    assert refusal(table.post(table.seated[0], "result", scores=OTHER)) == (409, "too_many_reports")
    assert table.say(ada, "confirm") == "confirmed"


def test_the_download_says_that_the_tables_were_real(table, client):
    rows = csv.DictReader(io.StringIO(client.get("/events/cup/standings.csv").text))
    assert {row["venue"] for row in rows} == {"in-person"}


def test_queries_do_not_grow_with_tables(ada):
    def count(slug, names):
        stages.start_next(in_person.found(ada, names=names, slug=slug))
        browser = ada.browser()
        with CaptureQueriesContext(connection) as queries:
            ada.post(f"events/{slug}/rounds/1/tables/1/result/", scores=SCORES)
            ada.get(f"events/{slug}/rounds/1/tables/")
            browser.get(f"/events/{slug}/console/results/")
            browser.get(f"/events/{slug}/rounds/1/")
        return len(queries)

    count("warm", 8)
    assert count("small", 8) == count("large", 40)
