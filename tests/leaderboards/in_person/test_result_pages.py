"""A real table's page, its slip's key, the console's results, and a whole evening."""

import random
from collections import Counter
from fractions import Fraction

import pytest
from django.test import Client

from accounts.models import Player
from leaderboards.competitions import stages
from leaderboards.in_person import slips, tables
from leaderboards.models import TableReport
from tests.support import in_person
from tests.support.cast import Person

PAGE = "/events/cup/rounds/1/tables/1/"
CONSOLE = "/events/cup/console/results/"


@pytest.fixture
def event(ada):
    stages.start_next(event := in_person.found(ada, names=8))
    return event


def slip(event, number=1):
    return slips.report_url(event.stages.last().fixtures.get(number=number))


def status(event, number=1):
    return tables.find(event.stages.last(), number).status


def scores(*typed, **more):
    return {"action": "result", **{f"score{n}": each for n, each in enumerate(typed)}, **more}


def test_one_phone_reports_by_the_slip_and_another_confirms(event):
    first, second = Client(), Client()
    assert "Who are you?" in first.get(slip(event)).text
    assert first.post(slip(event), scores(50, 40, 30, 20, seat=2)).status_code == 303
    refused = first.post(slip(event), {"action": "confirm", "seat": 1})
    assert "Another player must confirm" in refused.text
    assert second.post(slip(event), {"action": "confirm", "seat": 2}).status_code == 400
    assert status(event) == "reported"
    second.post(slip(event), {"action": "confirm", "seat": 0})
    assert status(event) == "confirmed"


def test_a_second_phone_cannot_overwrite_a_report_by_giving_the_same_name(event):
    Client().post(slip(event), scores(50, 40, 30, 20, seat=2))
    Client().post(slip(event), scores(20, 40, 30, 50, seat=2))
    assert status(event) == "disputed"
    assert Client().get(slip(event)).text.count("Agree with") == 2


def test_the_key_opens_its_own_table_and_round_and_is_on_no_public_page(event, client):
    key = slip(event).partition("=")[2]
    for path in ("/events/cup/", "/events/cup/rounds/1/", PAGE, "/api/v1" + PAGE[:-2]):
        assert key not in client.get(path).text
    assert "Send the scores" not in client.get(PAGE).text
    assert "another table’s slip" in client.get(f"{PAGE}?key=é").text
    in_person.finish_round(event)
    stages.start_next(event)
    for path in (PAGE, f"{PAGE[:-2]}2/?key={key}", f"/events/cup/rounds/2/tables/1/?key={key}"):
        assert client.post(path, scores(50, 40, 30, 20, seat=0)).status_code == 403
    assert not TableReport.objects.exists()


def test_the_form_asks_about_a_tie_and_an_impossible_score_and_keeps_what_was_typed(event, client):
    sent = scores(500, 40, 40, "", seat=0)
    page = client.post(slip(event), sent).text
    for words in ("Give a score for Guest", "Scores are tied", "other city wins", 'value="500"'):
        assert words in page
    sent |= {"absent3": "on", "place1": 3, "place2": 2}
    assert "Is 500 right for Guest" in client.post(slip(event), sent).text
    assert not TableReport.objects.exists()
    client.post(slip(event), sent | {"checked": "on"})
    expected = [[500, 1, False], [40, 3, False], [40, 2, False], [0, 4, True]]
    assert TableReport.objects.get().results == expected


def test_scores_typed_before_the_table_changed_are_not_given_to_other_people(event, client):
    lineup = client.get(slip(event)).context["table"].lineup
    event.stages.get().fixtures.get(number=1).seats.filter(seat=3).delete()
    page = client.post(slip(event), scores(50, 40, 30, 20, seat=0, lineup=lineup))
    assert "players at this table have changed" in page.text
    assert not TableReport.objects.exists()


def test_a_printed_slip_outlasts_the_secret_key(event, settings):
    printed, settings.SECRET_KEY = slip(event), "that of a laptop which took over"
    assert "Send the scores" in Client().get(printed).text


def test_a_signed_in_player_is_shown_their_table_and_needs_no_slip(ada):
    stages.start_next(event := in_person.found(ada, accounts=1, names=3))
    (browser := Client()).force_login(Player.objects.get(username="p0"))
    page = browser.get("/events/cup/").text
    assert "You are at table 1" in page
    assert f'id="own-table" href="{PAGE}"' in page
    seat = in_person.seating(event)[1].index("p0") + 1
    assert f'class="own"><small>seat {seat}</small> p0' in page
    assert "Who are you?" not in browser.get(PAGE).text
    browser.post(PAGE, scores(50, 40, 30, 20))
    assert status(event) == "reported"


def test_the_console_shows_what_is_out_and_enters_corrects_and_rules(event, ada):
    desk = ada.browser()
    Client().post(slip(event, 2), scores(50, 40, 30, 20, seat=0))
    Client().post(slip(event, 2), {"action": "dispute", "seat": 1})
    page = desk.get(CONSOLE)
    assert page.text.index("Disputed") < page.text.index("Still out")
    assert "Disputed" in desk.get("/events/cup/console/").text
    seen = {"X-Seen": page.context["version"]}
    assert desk.get(CONSOLE, headers=seen).status_code == 204
    assert "Round 1 has no table 9." in desk.get(CONSOLE, {"table": 9}).text
    assert 'value="50"' in desk.get(CONSOLE, {"table": 2}).text

    for number in (1, 2):
        assert desk.post(f"{CONSOLE}?table={number}", scores(5, 6, 7, 8)).url == CONSOLE
    assert "Pair the next round" in desk.get(CONSOLE, headers=seen).text
    again = desk.post(f"{CONSOLE}?table=1", scores(5, 6, 7, 9), follow=True)
    assert "Round 1 · Table 1 · Corrected:" in again.text
    stages.start_next(event)
    assert "A later round is paired" in desk.get(CONSOLE, {"round": 1, "table": 1}).text
    desk.post(f"{CONSOLE}?table=1", {"action": "void", "reason": "A tile was missing."})
    assert status(event) == "voided"
    assert "A tile was missing." in Client().get("/events/cup/rounds/2/tables/1/").text


def test_an_evening_of_23_agrees_with_an_independent_count(ada):
    chance, event = random.Random(16), in_person.found(ada, names=12, rounds=3)
    accounts = {f"p{n}": Person(f"p{n}") for n in range(11)}
    for person in accounts.values():
        person.post("events/cup/join/")
    # A table of three has the same mean, 5, as one of four.
    prizes = {4: [10, 6, 3, 1], 3: [9, Fraction(9, 2), Fraction(3, 2)]}
    points, wins, ways = Counter(), Counter(), Counter()

    def speak(names, number, seat, fields):
        person = accounts.get(names[seat])
        url = slip(event, number).partition("?")[0] if person else slip(event, number)
        response = (person.browser() if person else Client()).post(url, fields | {"seat": seat})
        assert response.status_code == 303

    for _ in range(3):
        assert ada.post("events/cup/rounds/").status_code == 201
        for number, names in in_person.seating(event).items():
            true = [chance.randint(48, 54) for _ in names]
            merits = [(score, chance.randint(0, 1)) for score in true]  # With the tie-break.
            places = [1 + sum(other > own for other in merits) for own in merits]
            sent = scores(*true, **{f"place{n}": place for n, place in enumerate(places)})
            first, second = chance.sample(range(len(names)), 2)
            ways[way := chance.choice(["confirmed", "disputed", "entered", "corrected"])] += 1
            if way == "confirmed":
                speak(names, number, first, sent)
            elif way != "entered":
                speak(names, number, first, sent | {"score0": 70})
            if way != "entered":
                speak(names, number, second, sent if way == "disputed" else {"action": "confirm"})
            if way != "confirmed":
                ada.browser().post(f"{CONSOLE}?table={number}", sent)
            for name, place in zip(names, places, strict=True):
                shared = prizes[len(names)][place - 1 :][: places.count(place)]
                points[name] += Fraction(sum(shared), len(shared))
                wins[name] += place == 1

    detail = ada.get("events/cup/").json()
    assert (detail["status"], len(points), len(ways)) == ("finished", 23, 4)
    rows = detail["standings"]
    assert {r["name"]: r["points"] for r in rows} == pytest.approx(
        {name: float(total) for name, total in points.items()}, abs=0.001
    )
    assert {r["name"]: (r["played"], r["wins"]) for r in rows} == {n: (3, wins[n]) for n in wins}
    merits = [(points[row["name"]], wins[row["name"]]) for row in rows]
    assert merits == sorted(merits, reverse=True)
    assert sum(row["player"] is None for row in rows) == 12
