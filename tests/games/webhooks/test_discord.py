import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.privacy import deletion, download
from games.models import Delivery, Hook
from games.webhooks import delivering
from games.webhooks.discord_text import plain
from leaderboards import rulings
from leaderboards.competitions import discord_text, entries, stages
from leaderboards.console import announcements, discord, people
from leaderboards.events import series
from leaderboards.in_person import guests
from leaderboards.models import Competition, Entry
from tests.leaderboards.leagues.kit import league_of, play_season
from tests.support import events, in_person
from tests.support.cast import EVERY_GAME, Person, play_out, refusal
from tests.support.discord import TOKEN, Discord, shown
from tests.support.entrance import holding
from tests.support.organising import Console, found
from tests.support.social import inbox_of

MARKUP = "@everyone <@1> **b** _i_ ~~s~~ ||x|| `c` [a](https://a.test) :smile: \\"


@pytest.fixture
def receiver(settings):
    settings.WEBHOOK_NETWORKS, settings.SITE_URL = ["127.0.0.1/32"], "https://plaza.test"
    with Discord() as running:
        yield running


@pytest.fixture
def network():
    """Only the stand-in is called, and at its own address."""


@pytest.fixture
def connect(ada, receiver):
    """Connects the stand-in for every topic, and forgets the test that this sends."""

    def to(competition):
        topics = [topic for topic, _label in discord.choices(competition)]
        discord.connect(competition, ada.player, receiver.url, topics)
        Delivery.objects.all().delete()
        return competition

    return to


def work():
    while hooks := delivering.due_hooks():
        for hook in hooks:
            delivering.deliver(hook)


def enter_result(organiser, table, scores):
    response = organiser.post(f"events/cup/rounds/1/tables/{table}/result/", scores=scores)
    assert response.status_code < 300, response.json()


def test_an_organiser_pastes_an_address_and_a_round_appears(ada, receiver):
    cup = events.found(ada, 4, rounds=1, stage_minutes=60)
    console = Console(ada, cup)
    topics = console.get("discord/").context["form"]["topics"].initial
    console.press("discord/", "connect", url=f" {receiver.url}?thread_id=7 ", topics=topics)
    announcements.announce(cup, ada.player, "Doors at 19:00.\nBring a pen!")
    first, second = events.start(ada)
    events.play_all([first, second])
    stages.sweep()
    work()
    rulings.issue(first, ada.player, "void", "One account.")
    work()
    assert receiver.titles == [
        *("Test", "Announcement", "Round 1: pairings", "Round 1: results"),
        *("Final standings", "Ruling"),
    ]
    assert receiver.paths[0].endswith(f"{TOKEN}?thread_id=7&wait=true")
    _test, *said, ends, one, _two, result, _other = receiver.lines[:9]
    assert said == ["Doors at 19:00.", "Bring a pen!", "— ada"]
    assert ends == f"It ends on <t:{int(cup.stages.get().deadline.timestamp())}:f>."
    seats = ada.detail(first)["seats"]
    assert one == "Table 1: " + " · ".join(seat["player"] for seat in seats)
    assert all(f"{s['place']} {s['player']} ({s['score']})" in result for s in seats)
    assert re.fullmatch(r"1 p\d \(3\)", receiver.lines[9])
    assert receiver.lines[-2:] == [
        "Round 1 · Table 1: The match was voided.",
        "Reason: One account. — ada",
    ]
    pairings = receiver.embeds[2]
    assert pairings["url"] == "https://plaza.test/events/cup/rounds/1/"
    assert f"(https://plaza.test/matches/{first}/)" in pairings["description"]
    assert "Last posted on" in console.get("discord/").text


def test_a_season_appears_by_division(ada, connect, receiver):
    league = connect(league_of(ada, 3))
    play_season(stages.start_next(league))
    stages.sweep()
    work()
    assert receiver.titles == [f"Season 1: {n}" for n in ("pairings", "results", "standings")]
    names = sorted(entry.name for entry in league.entries.all())
    (division,) = (line for line in receiver.lines if line.startswith("Division 1: "))
    assert sorted(division.removeprefix("Division 1: ").split(" · ")) == names
    assert receiver.lines[-4] == "Division 1"
    assert sorted(line.split()[1] for line in receiver.lines[-3:]) == names


def test_real_tables_are_posted_once_confirmed_and_again_if_corrected(ada, connect, receiver):
    cup = connect(in_person.found(ada, names=3, seats=2))
    entries.join(cup, (bo := Person("bo")).player)
    stages.start_next(cup)
    seating = in_person.seating(cup)
    table = next(number for number, names in seating.items() if "bo" in names)
    enter_result(bo, table, [5, 9])
    work()
    assert receiver.titles == ["Round 1: pairings"]
    for scores in ([5, 9], [5, 9], [15, 9]):
        enter_result(ada, table, scores)
    work()
    first, second = seating[table]
    assert receiver.lines[2:] == [
        f"Table {table}: 1 {second} (9) · 2 {first} (5)",
        f"Table {table}, corrected: 1 {first} (15) · 2 {second} (9)",
    ]


def test_400_players_are_each_posted_once_through_a_429(ada, connect, receiver, later):
    cup = connect(in_person.found(ada))
    names = [f"{'Zoë_🎲' * 6} {number}" for number in range(400)]
    joined = {"competition": cup, "state": "entered", "joined_at": timezone.now()}
    Entry.objects.bulk_create(Entry(entered_as=name, **joined) for name in names)
    stages.start_next(cup)
    announcements.announce(cup, ada.player, "Go!")
    slow = b'HTTP/1.0 429 So\r\n\r\n{"retry_after": 30.5, "global": false}'
    receiver.reply = lambda: [slow if len(receiver.heard) == 3 else b"HTTP/1.0 200 So\r\n\r\n"]
    work()
    later(timedelta(seconds=29))
    work()
    assert len(receiver.heard) == 3
    later(timedelta(seconds=8))
    work()
    assert receiver.heard.pop(2)[0] == receiver.heard[2][0]
    *tables, said, _by = receiver.lines
    assert [line.partition(":")[0] for line in tables] == [f"Table {n + 1}" for n in range(100)]
    seated = [name for line in tables for name in line.partition(": ")[2].split(" · ")]
    assert (sorted(seated), said) == (sorted(names), "Go!")


def test_a_very_long_post_leaves_the_rest_to_its_page(ada, connect, receiver, monkeypatch):
    monkeypatch.setattr(discord_text, "MOST_LINES", 1)
    stages.start_next(connect(in_person.found(ada, names=6, seats=2)))
    work()
    assert receiver.lines[1:] == ["And 2 more lines, on the page."]


@pytest.mark.parametrize("text", [MARKUP, "# a\n-# b\n> c\n- d\n1. e", "🎲" * 1000, "*" * 1000])
def test_no_name_or_text_becomes_markup(ada, connect, receiver, text):
    cup = connect(in_person.found(ada, names=1, seats=2, name=MARKUP))
    guests.enter(cup, ada.player, MARKUP, "")
    announcements.announce(cup, ada.player, text)
    stages.start_next(cup)
    enter_result(ada, 1, [2, 1])
    ada.post("events/cup/rounds/1/tables/1/rulings/", action="void", reason=MARKUP)
    work()
    assert receiver.titles[-2:] == ["Round 1: standings", "Ruling"]
    assert receiver.lines[: text.count("\n") + 1] == text.splitlines()
    assert sum(MARKUP in line for line in receiver.lines) == 4 + (text == MARKUP)
    for embed in receiver.embeds:
        assert shown(embed["description"]).startswith(f"{MARKUP}\n")
        live = re.sub(r"\\.", "x", embed["description"]).replace("**", "")
        assert not re.search(r"[*_~`|<>#@\[\]]|://|:\w+:|^-|^\d+\.", live, re.MULTILINE)


def test_ordinary_text_gains_no_backslash():
    assert plain(text := "Well done, Zoë-Ann (3.5)! Next: 19:00.5") == text


def test_it_waits_when_discord_says_that_the_allowance_is_spent(ada, connect, receiver, later):
    cup = connect(found(ada, entrants=3))
    receiver.answer(200, header="X-RateLimit-Remaining: 0\r\nX-RateLimit-Reset-After: 20.5")
    announcements.announce(cup, ada.player, "Go!"), stages.start_next(cup)
    work()
    assert receiver.titles == ["Announcement"]
    later(timedelta(seconds=21))
    work()
    assert receiver.titles == ["Announcement", "Round 1: pairings"]


@pytest.mark.parametrize(("status", "after"), [(500, ["Announcement"]), (400, [])])
def test_a_failure_keeps_the_order_and_a_refusal_is_passed_over(
    ada, connect, receiver, later, status, after
):
    cup = connect(found(ada, entrants=3))
    announcements.announce(cup, ada.player, "Go!"), stages.start_next(cup)
    receiver.answer(status)
    work()
    receiver.answer(200)
    for seconds in (5.5, 2):
        later(timedelta(seconds=seconds))
        work()
    assert receiver.titles == ["Announcement", *after, "Round 1: pairings"]


@pytest.mark.parametrize("text", ["[" * 1024, "[]", '{"retry_after": {}}'], ids=len)
def test_a_response_that_makes_no_sense_is_an_ordinary_failure(ada, connect, receiver, text):
    announcements.announce(connect(found(ada)), ada.player, "Go!")
    receiver.answer(429, text)
    work()
    assert list(Delivery.objects.values_list("status", "attempts")) == [("pending", 1)]


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_switched_off_and_its_address_is_never_shown(ada, receiver, status):
    console = Console(ada, found(ada))
    receiver.answer(status, f"Unknown Webhook {receiver.url}")
    console.press("discord/", "connect", url=receiver.url, topics="ruling")
    work()
    hook, browser = Hook.objects.get(active=False), ada.browser()
    assert "switched off" in inbox_of(ada)[0]
    assert "Unknown Webhook" in console.get("discord/").text
    made = ada.post("webhooks/", url=receiver.url, topics=["ruling"], format="discord")
    assert (made.json()["format"], made.json()["url"][-2:]) == ("discord", "/…")
    seen = [made, console.get("discord/"), ada.get("webhooks/"), browser.get("/accounts/webhooks/")]
    seen += [ada.get(f"webhooks/{hook.pk}/deliveries/"), browser.get(hook.get_absolute_url())]
    assert [(page.status_code < 300, TOKEN in page.text) for page in seen] == [(True, False)] * 6
    assert TOKEN.encode() not in b"".join(download.document(ada.player))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://discord.com/channels/1/2", "Copy Webhook URL"),
        ("https://discord.gg/abc", "Copy Webhook URL"),
        ("https://discord.com/api/webhooks/1", "Copy Webhook URL"),
        ("#results", "whole address"),
    ],
)
def test_the_wrong_link_is_refused_and_kept_in_the_field(ada, url, cause):
    page = Console(ada, found(ada)).press("discord/", "connect", url=url, topics="ruling")
    assert cause in str(page.context["form"].errors)
    assert (f'value="{url}"' in page.text, Hook.objects.count()) == (True, 0)


@pytest.mark.parametrize("more", [{}, {"format": "slack"}])
def test_a_discord_address_needs_its_format(ada, more):
    body = {"url": "https://discord.com/api/webhooks/1/a", "topics": ["ruling"]} | more
    assert refusal(response := ada.post("webhooks/", body)) == (400, "invalid")
    assert "format" in response.json()["detail"]


def test_channels_belong_to_their_competition(ada, bo, connect, receiver, hook_for):
    cup, other = connect(found(ada)), connect(found(ada, "league"))
    people.appoint(cup, ada.player, bo.player)
    console = Console(bo, cup)
    for tail, cause in (("", "already"), ("1", "Connected."), ("2", "Connected."), ("3", "3 ch")):
        page = console.press("discord/", "connect", url=receiver.url + tail, topics="ruling")
        assert cause in page.text
    for _ in range(5):
        hook_for(bo)
    for competition in (cup, other):
        console.press("discord/", "remove", hook=discord.channels(competition)[0].pk)
    assert [discord.channels(each).count() for each in (cup, other)] == [2, 1]


def test_the_next_event_of_a_series_posts_there_too(ada, connect, receiver, later):
    cup = connect(found(ada, repeat="weekly", starts_at=timezone.now() + timedelta(hours=1)))
    later(timedelta(hours=2))
    series.sweep()
    announcements.announce(Competition.objects.get(previous=cup), ada.player, "Again!")
    work()
    assert receiver.lines[0] == "Again!"


@EVERY_GAME
def test_a_players_own_channel_gets_turns_and_results(ada, bo, receiver, settings, game):
    settings.SITE_URL = ""
    topics = ["turn.started", "match.finished", "ruling"]
    ada.post("webhooks/", url=receiver.url, topics=topics, format="discord")
    match = play_out(ada.open_table(bo, game=game))
    rulings.issue(match, Person("steward", is_staff=True).player, "void", "Why not.")
    work()
    assert receiver.titles == ["Time to play", "Results", "Ruling"]
    assert all(f"({seat['score']})" in receiver.lines[-3] for seat in ada.detail(match)["seats"])
    assert "http" not in json.dumps(receiver.embeds)


def test_a_deleted_name_leaves_what_is_stored(ada, connect, receiver):
    leaver = Person("Zephyr")
    cup = connect(in_person.found(ada, names=1, seats=2))
    people.appoint(cup, ada.player, leaver.player), entries.join(cup, leaver.player)
    announcements.announce(cup, leaver.player, "Zephyr is here.")
    stages.start_next(cup)
    enter_result(ada, 1, [2, 1])
    ruling = {"action": "set-places", "places": [2, 1], "reason": "For Zephyr."}
    assert ada.post("events/cup/rounds/1/tables/1/rulings/", ruling).status_code == 201
    deletion.delete(leaver.player)
    assert holding("zephyr") == set()
    work()
    assert sum("Former player" in line for line in receiver.lines) == 7
