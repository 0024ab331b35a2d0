import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.lib.name_keys import spelling
from accounts.privacy import download
from games.play import bot_accounts
from leaderboards.competitions import entries, stages
from leaderboards.in_person import names as naming
from leaderboards.models import Claim
from tests.support import organising
from tests.support.cast import refusal
from tests.support.in_person import finish_round, found, seating
from tests.support.organising import Console
from tests.support.social import inbox_of


def names(event):
    return [entry.name for entry in event.entries.all()]


def patch(person, event, who, **changes):
    (entry,) = [entry for entry in event.entries.all() if entry.name == who]
    path = f"/api/v1/events/cup/entrants/{entry.pk}/"
    return person.http.patch(path, json.dumps(changes), content_type="application/json")


def points(person):
    return {row["name"]: row["points"] for row in person.get("events/cup/").json()["standings"]}


def test_people_of_one_name_are_told_apart(ada, bo):
    event = found(ada, cap=3)
    made = [ada.post("events/cup/entrants/", name=n) for n in ("Sam", " sam ", "Bo", "SAM")]
    assert {response.status_code for response in made} == {201}
    assert [(r.json()["player"], r.json()["status"]) for r in made[2:]] == [
        (None, "entered"),
        (None, "waiting"),
    ]
    entries.join(event, bo.player)
    assert names(event) == ["Sam", "sam (2)", "Bo (2)", "SAM (3)", "bo"]


def test_the_console_lists_names_as_a_person_would_and_then_the_queue(ada):
    event = found(ada, cap=4)
    for name in ("Finn", "Éva", "łukasz", "Mo", "Zoë", "Abe"):
        ada.post("events/cup/entrants/", name=name)
    listed = [entry.name for entry in Console(ada, event).get("entrants/").context["page"]]
    assert listed == ["Éva", "Finn", "łukasz", "Mo", "Zoë", "Abe"]


@pytest.mark.parametrize(
    "body",
    [{}, {"name": " "}, {"name": "x" * 71}, {"name": "\u200b"}, {"name": "A", "player": "bo"}],
)
def test_a_bad_name_is_refused_by_its_field(ada, body):
    event = found(ada)
    response = ada.post("events/cup/entrants/", body)
    assert (response.status_code, response.json()["detail"][:5]) == (400, "name:")
    assert not event.entries.exists()


def test_an_online_event_takes_nobody_by_name(ada):
    organising.found(ada)
    assert "in-person" in ada.post("events/cup/entrants/", name="Sam").json()["detail"]


def test_the_desk_enters_finds_and_checks_in(ada):
    event = found(ada, accounts=1, check_in=True)
    console = Console(ada, event)
    console.press("entrants/", "enter", name="Zoë Ölund")
    console.press("entrants/", "enter", name="Sam", here="on")
    (zoe,) = console.get("entrants/", name="olun").context["page"]
    assert [entry.name for entry in entries.ready(event)] == ["Sam"]
    console.press("entrants/", "check-in", entry=zoe.pk)
    assert [entry.name for entry in entries.ready(event)] == ["Zoë Ölund", "Sam"]


@pytest.mark.parametrize(
    ("file", "entered"),
    [
        (
            "Ada Lovelace\nbo\nSam Player\nsam player\n",
            ["Ada Lovelace", "bo", "Sam Player", "sam player (2)"],
        ),
        ("Sign-ups\nEmail,First name,Last name\na@b.invalid,Zoë,Ölund\n", ["Zoë Ölund"]),
        ("When,What is your name?\n1 May,Zoë\n", ["Zoë"]),
        ("Lee, Sam\nÖlund, Zoë\n", ["Lee Sam", "Ölund Zoë"]),
        ("Sam Lee,Leeds\nZoë Ölund,York\n", ["Sam Lee", "Zoë Ölund"]),
        ("Sam,yes\nZoë,no\n", ["Sam", "Zoë"]),
        ("Coming tonight:\n1. Sam Lee <s@b.invalid>\n- Zoë\n", ["Sam Lee", "Zoë"]),
        ("Sam Lee,s@b.invalid\n", ["Sam Lee"]),
        ("Attendee,Paid\nSam,5\nTotal,5\n", ["Sam"]),
        ("Order,Attendee first name,Attendee last name\n1,Sam,Lee\n", ["Sam Lee"]),
        ("Name;Vorname\nLee;Sam\n", ["Sam Lee"]),
        ("Name,First name\nSam Lee,Sam\n", ["Sam Lee"]),
        ("Full name,Surname\nSam Lee,Lee\n", ["Sam Lee"]),
        ("First,Last\nLi,Li\n", ["Li Li"]),
        ("Last name,Town\nLee,York\n", ["Lee"]),
        ("1;Zoë\n2;Sam\n", ["Zoë", "Sam"]),
        ("name,username\nBo Diddley,bo\nSam,\n", ["bo", "Sam"]),
    ],
)
def test_a_roster_enters_its_names_once(ada, bo, file, entered):
    console = Console(ada, event := found(ada))
    for _ in range(2):
        seen = console.press("roster/", "preview", file=SimpleUploadedFile("r", file.encode()))
        console.press("roster/", "invite", stamp=seen.context["stamp"])
        assert names(event) == entered
    assert event.entries.filter(player=bo.player, state="invited").exists() == ("username" in file)


def test_a_roster_with_a_bad_row_enters_nobody(ada):
    event = found(ada, game="link-city", format="same-deal", seats=2)
    text = "name,team\nA,Owls\nB,\n,Owls\nC,owls\nD,Owls"
    rows = ada.post("events/cup/roster/", text=text, preview=True).json()["results"]
    assert [row["row"] for row in rows if row["fault"]] == [3, 4, 6]
    assert ada.post("events/cup/roster/", text=text).status_code == 400
    assert not event.entries.exists()


def test_a_name_is_corrected_everywhere_even_afterwards(ada):
    stages.start_next(event := found(ada, accounts=1, names=3, rounds=1))
    finish_round(event)
    before = points(ada)["Guest 0"]
    assert patch(ada, event, "Guest 0", name="guest 1").json()["code"] == "name_taken"
    assert patch(ada, event, "p0", name="Pat").status_code == 400
    page = f"entrants/{event.entries.get(entered_as='Guest 0').pk}/"
    Console(ada, event).press(page, "save", name="Sam")
    assert points(ada)["Sam"] == before


def test_a_table_is_kept_for_one_person(ada):
    event = found(ada, names=2)
    assert patch(ada, event, "Guest 0", fixed_table=4).json()["fixed_table"] == 4
    refused = patch(ada, event, "Guest 1", name="Sam", fixed_table=4).json()
    assert refused["detail"] == "fixed_table: Table 4 is kept for Guest 0."
    assert names(event) == ["Guest 0", "Guest 1"]
    assert ada.get("events/cup/pairings/").json()["results"][0]["number"] == 4


def test_a_latecomer_takes_the_seat_of_one_who_did_not_come(ada):
    stages.start_next(event := found(ada, names=8))
    absent, *rest = seating(event)[1]
    ada.post("events/cup/entrants/", name="Late")
    assert patch(ada, event, "Late", table=1).json()["code"] == "no_free_seat"
    assert Console(ada, event).get("entrants/").context["unseated"] == []
    assert patch(ada, event, absent, table=None).status_code == 200
    offered = Console(ada, event).get("entrants/").context["unseated"]
    assert [entry.name for entry in offered] == ["Late", absent]
    assert patch(ada, event, "Late", table=1).status_code == 200
    assert patch(ada, event, short := seating(event)[2][0], table=None).status_code == 200
    assert seating(event)[1] == [*rest, "Late"]
    finish_round(event)
    earned = points(ada)
    assert [earned[name] for name in (*rest, "Late", absent, short)] == [10, 6, 3, 1, 0, 0]
    assert [earned[name] for name in seating(event)[2]] == [9, 4.5, 1.5]
    assert patch(ada, event, "Late", table=None).json()["code"] == "not_playing"


def test_a_latecomer_to_duels_plays_whoever_has_the_bye(ada):
    stages.start_next(event := found(ada, names=3, seats=2))
    (alone,) = seating(event)[None]
    late = ada.post("events/cup/entrants/", name="Late").json()["id"]
    console = Console(ada, event)
    assert [entry.name for entry in console.get("entrants/").context["unseated"]] == ["Late"]
    assert f"Table 2, against {alone}, who has a bye" in console.get(f"entrants/{late}/").text
    assert patch(ada, event, alone, table=2).json()["code"] == "no_free_seat"
    assert patch(ada, event, "Late", table=2).status_code == 200
    assert seating(event)[2] == [alone, "Late"]
    assert ada.post("events/cup/rounds/1/tables/2/result/", scores=[40, 50]).status_code == 200
    assert (points(ada)[alone], points(ada)["Late"]) == (1, 3)


def test_two_who_are_left_alone_can_meet(ada):
    stages.start_next(event := found(ada, names=4, seats=2))
    (absent, one), (gone, other) = seating(event).values()
    for name, table in ((absent, None), (gone, None), (other, 1)):
        assert patch(ada, event, name, table=table).status_code == 200
    assert seating(event) == {1: [one, other]}


def test_one_who_is_left_alone_has_a_bye(ada):
    stages.start_next(event := found(ada, names=4, seats=2))
    absent, alone = seating(event)[1]
    patch(ada, event, absent, table=None)
    assert ada.get("events/cup/").json()["rounds"][0]["byes"] == [alone]


def test_one_who_drops_out_keeps_their_result_and_is_not_paired_again(ada):
    stages.start_next(event := found(ada, names=5))
    leaver = seating(event)[1][0]
    ada.post(f"events/cup/entrants/{event.entries.get(entered_as=leaver).pk}/withdraw/")
    finish_round(event)
    stages.start_next(event)
    assert points(ada)[leaver] == 9
    assert {*seating(event)[1], leaver} == set(names(event))
    assert len(seating(event)[1]) == 4


def test_a_guest_claims_their_results_if_the_organiser_agrees(ada, bo, cy):
    stages.start_next(event := found(ada, names=4))
    finish_round(event)
    winner = event.entries.get(entered_as=seating(event)[1][0])
    entries.join(event, bo.player)
    bo.browser().post("/events/cup/claim/", {"entry": winner.pk})
    assert cy.post("events/cup/claims/", name=winner.name).status_code == 201
    assert points(ada)["bo"] == 0
    assert any("bo claims the results" in notice for notice in inbox_of(ada))
    first, second = ada.get("events/cup/claims/").json()["results"]
    Console(ada, event).press("entrants/", "agree", claim=first["id"])
    assert (points(ada)["bo"], len(names(event))) == (10, 4)
    assert "belong to your account" in inbox_of(bo)[0]
    assert "refused your claim" in inbox_of(cy)[0]
    assert ada.post(f"events/cup/claims/{second['id']}/approve/").status_code == 404
    other = seating(event)[1][1]
    assert bo.post("events/cup/claims/", name=other).json()["code"] == "already_played"


def test_a_refused_claim_changes_nothing(ada, bo):
    event = found(ada, names=1)
    claim = bo.post("events/cup/claims/", name="guest 0").json()
    assert ada.post(f"events/cup/claims/{claim['id']}/refuse/").json()["player"] is None
    assert (names(event), Claim.objects.count()) == (["Guest 0"], 0)


def claim(organiser, person, name):
    asked = person.post("events/cup/claims/", name=name).json()
    assert organiser.post(f"events/cup/claims/{asked['id']}/approve/").status_code == 200


def test_standings_follow_a_claim_that_folds_two_entries_into_one(ada, bo):
    stages.start_next(event := found(ada, names=2))
    entries.join(event, bo.player)
    assert set(points(ada)) == {"Guest 0", "Guest 1", "bo"}
    claim(ada, bo, "Guest 0")
    ada.post("events/cup/entrants/", name="Sam")
    assert set(points(ada)) == {"bo", "Guest 1", "Sam"}


def test_a_claim_does_not_tell_who_is_invited(ada, bo, cy):
    found(ada)
    ada.post("events/cup/entrants/", player="bo")
    refused = [refusal(cy.post("events/cup/claims/", name=name)) for name in ("bo", "nobody")]
    assert refused == [(400, "invalid")] * 2


def test_one_who_comes_back_does_not_overfill_their_team(ada, bo):
    event = found(ada, names=3, game="link-city", format="same-deal", seats=2)
    path = f"events/cup/entrants/{event.entries.first().pk}/"
    ada.post(f"{path}withdraw/")
    ada.post("events/cup/entrants/", name="Sam", team="Team 0")
    assert refusal(ada.post(f"{path}approve/")) == (409, "team_full")
    entries.join(event, bo.player, "Team 1")
    claim(ada, bo, "Guest 0")
    stages.start_next(event)
    assert sorted(map(sorted, seating(event).values())) == [["Guest 1", "Sam"], ["Guest 2", "bo"]]


def test_an_organiser_takes_nobody_off_their_own_table(ada):
    entries.join(event := found(ada, names=5), ada.player)
    stages.start_next(event)
    own, other = sorted(seating(event).values(), key=lambda table: "ada" not in table)

    def offered(name):
        (entry,) = [entry for entry in event.entries.all() if entry.name == name]
        return "table" in Console(ada, event).get(f"entrants/{entry.pk}/").context["form"].fields

    for name in own:
        assert refusal(patch(ada, event, name, table=None)) == (403, "own_table")
    assert (offered(own[0]), offered(other[0])) == (False, True)
    number = next(n for n, table in seating(event).items() if table == own)
    assert patch(ada, event, other[0], table=number).status_code == 200
    finish = f"events/cup/rounds/1/tables/{3 - number}/result/"
    assert ada.post(finish, scores=[2, 1]).status_code == 200
    assert not offered(other[1])


def test_a_roster_of_one_name_is_not_spelt_again_for_each_number(ada, monkeypatch):
    found(ada)
    spelt = []
    monkeypatch.setattr(naming, "spelling", lambda name: spelt.append(name) or spelling(name))
    rows = ada.post("events/cup/roster/", text="Zoë\n" * 100, preview=True).json()["results"]
    assert rows[-1]["name"] == "Zoë (100)"
    assert len(spelt) <= 200


def test_open_pages_learn_that_an_entrant_has_become_a_bot(ada, bo, client):
    entries.join(found(ada), bo.player)
    seen = {"X-Seen": client.get("/events/cup/").context["version"]}
    bot_accounts.convert(bo.player)
    assert client.get("/events/cup/", headers=seen).status_code == 200


def test_a_players_download_has_their_real_results_and_fixed_table(ada, bo):
    entries.join(event := found(ada, names=1), bo.player)
    patch(ada, event, "bo", fixed_table=4)
    stages.start_next(event)
    scores = [40 if name == "bo" else 50 for name in seating(event)[4]]
    bo.post("events/cup/rounds/1/tables/4/result/", scores=scores)
    ada.post("events/cup/rounds/1/tables/4/confirm/")
    (entry,) = json.loads(b"".join(download.document(bo.player)))["entries"]
    assert entry["fixed_table"] == 4
    assert entry["real_tables"] == [
        {"round": 1, "table": 4, "status": "counted", "score": 40, "place": 2, "forfeit": False}
    ]
