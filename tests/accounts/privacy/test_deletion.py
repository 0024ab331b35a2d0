import json

import pytest
from django.test import Client

from accounts import tasks
from accounts.models import Player
from accounts.moderation import bans
from accounts.privacy import registry
from games import personal_data
from games.models import Delivery, Hook, Match, Report
from games.models.webhooks import Topic
from games.play import writer
from leaderboards.competitions import entries, stages
from leaderboards.console import announcements, people, timing
from leaderboards.models import Rating
from tests.support import events
from tests.support.cast import EVERY_GAME, Person, play_out, refusal
from tests.support.entrance import PASSWORD, delete, download, holding, sign_in, sign_up, signed_in
from tests.support.history import exported, ids, quick
from tests.support.organising import found
from tests.support.rulings import command, ruled
from tests.support.social import befriend, give_address, inbox_of, relate

FORM = "/accounts/data/delete/"


def test_it_takes_the_password_and_shuts_every_way_in(db, client):
    sign_up(client, "zephyr", email="kestrel@plaza.test")
    sign_in(elsewhere := Client(), "zephyr")
    assert client.post(FORM, {"password": "wrong", "for_good": 1}).status_code == 400
    assert client.post(FORM, {"password": PASSWORD}).status_code == 400
    assert "sessions" in holding("zephyr")
    assert client.post(FORM, {"password": PASSWORD, "for_good": 1}).url == "/"
    assert holding("zephyr") == holding("kestrel") == set()
    sign_in(client, "zephyr")
    assert not signed_in(client)
    assert not signed_in(elsewhere)
    assert sign_up(client, "zephyr").status_code == 200


def test_the_form_is_no_place_to_guess_a_password(db, client):
    sign_up(client, "ada")
    for _ in range(5):
        client.post(FORM, {"password": "wrong", "for_good": 1})
    assert "Too many" in client.post(FORM, {"password": PASSWORD, "for_good": 1}).text


def test_with_no_password_it_takes_the_name(ada):
    assert ada.browser().post(FORM, {"name": "bo", "for_good": 1}).status_code == 400
    delete(ada)
    assert refusal(ada.get("me/")) == (401, "bad_token")


@pytest.mark.parametrize("name", ["Zephyr", "Жанна"])
def test_the_name_is_left_nowhere_and_results_stay(bo, cy, stranger, name):
    leaver, steward = Person(name), Person("steward", is_staff=True)
    for owner in (leaver, bo):
        Hook.objects.create(owner=owner.player, url="https://a.test/", topics=Topic.values)
    event = events.found(leaver, name=f"{name}'s Cup", seats=3, rounds=1)
    for person in (leaver, bo, cy):
        entries.join(event, person.player)
    people.appoint(event, leaver.player, cy.player)
    announcements.announce(event, cy.player, f"Thank you, {name.upper()}.")
    (match,) = events.start(leaver)
    leaver.post(f"matches/{match}/chat/", text="My last words")
    bo.post(f"matches/{match}/chat/", text=f"Hello {name}!")
    ruled(leaver, match, "add-time", seat=bo.view(match)["seat"], seconds=60)
    ruled(cy, match, "add-time", seat=leaver.view(match)["seat"], seconds=60)
    events.play_all([match])
    stages.sweep()
    ruled(steward, match, "set-places", places=[3, 2, 1], reason=f"{name} asked")
    copies = {"games.Delivery", "games.ChatLine", "leaderboards.Ruling"}
    assert copies < holding(name)
    before = stranger.get("events/cup/").json()["standings"], list(Rating.objects.values())

    delete(leaver)
    assert holding(name) == holding("last words") == set()
    assert not any(h.rows(leaver.player).exists() for h in registry.every() if not h.kept)
    assert all(json.loads(delivery.body) for delivery in Delivery.objects.all())
    after = stranger.get("events/cup/").json()["standings"], list(Rating.objects.values())
    former = leaver.player.username
    assert str(after) == str(before).replace(name, former)
    assert f"Hello {former}!" in bo.get(f"matches/{match}/chat/").text
    assert f"{former} made you an organiser of {former}'s Cup." in inbox_of(cy)
    assert name.casefold() not in str(inbox_of(cy)).casefold()
    assert Client().get(leaver.player.get_absolute_url()).status_code == 200
    command("verify_matches")
    command("rebuild_ratings", "--check")


def test_nor_among_friends_invitations_and_reports(ada, bo, cy):
    leaver, steward = Person("Zephyr"), Person("steward", is_staff=True)
    for person in (ada, bo, cy):
        give_address(person)
    befriend(leaver, ada), relate(leaver, bo, "ask"), relate(ada, leaver, "mute")
    table = leaver.open_table(seats=3)
    leaver.browser().post(f"/matches/{table}/invite/", {"name": "cy"})
    act = bans.apply(steward.player, leaver.player, "mute", "Zephyr was rude")
    Report.objects.create(reporter=bo.player, player=leaver.player, note="Zephyr!", outcome=act)
    assert {"games.Report", "accounts.StaffAct"} < holding("zephyr")
    assert download(leaver.browser())["friends_i_asked"][0]["asked"] == "ada"
    delete(leaver)
    assert holding("zephyr") == set()
    assert not any(h.rows(leaver.player).exists() for h in registry.every() if not h.kept)


def test_an_entrant_cannot_reword_a_competition_by_leaving(ada, bo, stranger):
    event = events.found(ada, game="link-city", format="same-deal", description="Join the fun.")
    announcements.announce(event, ada.player, "Mind the clock.")
    entries.join(event, bo.player, "the owls")
    entries.join(event, (word := Person("the")).player, "larks")
    delete(word)
    assert stranger.get("events/cup/").json()["description"] == "Join the fun."
    (said,) = stranger.get("events/cup/announcements/").json()["results"]
    assert (said["by"], said["text"]) == ("ada", "Mind the clock.")
    assert event.entries.get(player=bo.player).team == "the owls"


def test_a_name_that_is_a_word_spoils_nobody_elses_text(ada, bo):
    entries.invite(cup := found(bo), [entries.Invitation(ada.player)])
    entries.join(cup, (you := Person("You")).player)
    Hook.objects.create(owner=bo.player, url="https://a.test/", topics=[Topic.MATCH_FINISHED])
    match = quick(bo, word := Person("type"), score=False)
    bo.post(f"matches/{match}/chat/", text="type, the prototype of type-2")
    writer.finish(match)
    delete(word)
    delete(you)
    assert inbox_of(ada) == ["You are invited to Cup."]
    assert Match.objects.get().room.lines.get().text == f"{word.player}, the prototype of type-2"
    assert json.loads(Delivery.objects.get().body)["type"] == "match.finished"


@EVERY_GAME
def test_matches_under_way_go_on_without_them(ada, bo, cy, game):
    running = bo.open_table(ada, cy, game=game)
    waiting, alone = ada.open_table(bo, game=game, seats=4), ada.open_table(game=game, seats=3)
    delete(ada)
    assert [seat["player"] for seat in bo.detail(waiting)["seats"]] == ["bo"]
    assert bo.detail(alone)["status"] == "aborted"
    forfeits = {seat["player"]: seat["forfeit"] for seat in bo.detail(play_out(running))["seats"]}
    assert forfeits == {"bo": None, "cy": None, ada.player.former_name: "resigned"}
    command("verify_matches")
    command("rebuild_ratings", "--check")


def test_each_public_match_comes_again_once_however_many_steps_it_takes(
    ada, bo, cy, stranger, monkeypatch
):
    monkeypatch.setattr(personal_data, "RETOLD_AT_ONCE", 2)
    theirs = [quick(ada, bo) for _ in range(3)]
    quick(bo, cy), quick(ada, bo, private=True)
    cursor = exported(stranger)[-1]["cursor"]
    delete(ada)
    assert ids(exported(stranger, cursor=cursor)) == theirs[:2]
    for _ in range(2):
        tasks.finish_deletions()
    again = exported(stranger, cursor=cursor)
    assert ids(again) == theirs
    assert {s["player"] for m in again for s in m["seats"]} == {"bo", ada.player.former_name}
    assert not Player.objects.filter(leaving=True).exists()


def test_a_place_in_a_competition_goes_to_the_next_in_line(ada, bo, cy):
    event = found(cy, cap=1)
    entries.join(event, ada.player), entries.join(event, bo.player)
    delete(ada)
    assert [entry.state for entry in event.entries.all()] == ["withdrawn", "entered"]


def test_what_they_organised_is_shared_left_to_staff_or_cancelled(ada, bo, cy):
    steward = Person("steward", is_staff=True)
    shared, orphan, empty = (found(ada, slug=slug) for slug in ("shared", "orphan", "empty"))
    people.appoint(shared, ada.player, bo.player)
    entries.join(orphan, cy.player)
    timing.set_paused(orphan, True, None)
    delete(ada)
    for each in (shared, orphan, empty):
        each.refresh_from_db()
    assert list(shared.organisers.all()) == [bo.player]
    assert (shared.status, orphan.status, empty.status) == ("open", "open", "cancelled")
    assert orphan.paused_at is None
    assert cy.player.notices.get().kind == steward.player.notices.get().kind == "orphaned"
