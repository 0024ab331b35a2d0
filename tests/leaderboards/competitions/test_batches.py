"""Stages start, pause and gain time in batches, whatever happens between two of them."""

import threading
from collections import Counter
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.lib.errors import RequestError
from accounts.models import Notice, Player
from games.models import Deal, Match, Seat
from games.play import deals, writer
from leaderboards import rulings
from leaderboards.competitions import batches, entries, seating, stages
from leaderboards.console import people, preview, terms, timing
from leaderboards.files import inviting
from leaderboards.models import Competition, Fixture, PendingWork, Placement, Ruling
from tests.support.cast import play_out
from tests.support.organising import found, names, tables


class Killed(BaseException):
    pass


@contextmanager
def killed():
    """Dies at the end of the first batch that has a transaction of its own, before the commit."""
    do_batch = batches._do_batch

    def die(competition, work):
        do_batch(competition, work)
        if work.pk:
            raise Killed

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(batches, "_do_batch", die)
        with pytest.raises(Killed):
            yield


def half_seated(founder, kind="event", entrants=12, **more):
    """Four tables are seated. Gives the competition, and the names at all of its tables."""
    cup = found(founder, kind, entrants, **{"seats": 2} | more)
    paired = [[entry.name for entry in p.lineup] for p in preview.of(cup).pairings if not p.bye]
    with killed():
        stages.start_next(cup)
    assert Fixture.objects.count() == 4 < len(paired)
    return Competition.objects.get(), paired


def recover():
    PendingWork.objects.update(due_at=timezone.now())
    stages.sweep()
    assert not PendingWork.objects.exists()


def notified(kind):
    return Counter(Notice.objects.filter(kind=kind).values_list("player__username", flat=True))


def player(name):
    return Player.objects.get(username=name)


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        ("event", {}),
        ("event", {"format": "knockout"}),
        ("event", {"format": "round-robin"}),
        ("event", {"format": "same-deal"}),
        ("league", {}),
        ("league", {"game": "link-city", "seats": 3, "group_size": 2}),
    ],
)
@pytest.mark.postgresql
def test_a_start_that_is_killed_halfway_goes_on_with_each_table_once(ada, kind, more):
    cup, paired = half_seated(ada, kind, **more)
    assert set(notified("stage")) == {name for match in tables(cup) for name in names(match)}
    pages = ["", "standings.csv", "fixtures.ics", "console/"]
    for page in pages + ["bracket/"] * (cup.format == "knockout"):
        assert ada.browser().get(cup.get_absolute_url() + page).status_code == 200
    with pytest.raises(RequestError, match="still being played"):
        stages.start_next(cup)
    recover()
    assert [names(match) for match in tables(cup)] == paired
    assert list(notified("stage").values()) == [1] * 12
    assert Placement.objects.count() == 12 * (kind == "league")
    shared = set(Fixture.objects.exclude(deal=None).values_list("deal", "match__deal"))
    assert len(shared) == len(dict(shared)) == Deal.objects.filter(filling=False).count()
    assert "p11" in ada.browser().get(f"{cup.get_absolute_url()}fixtures.ics").text


@pytest.mark.parametrize(("kind", "route"), [("event", "rounds"), ("league", "seasons")])
def test_the_response_has_every_match(ada, kind, route):
    found(ada, kind, 12, seats=2)
    body = ada.post(f"{kind}s/cup/{route}/").json()
    listed = [match for part in body.get("divisions", [body]) for match in part["matches"]]
    assert len(listed) > 4
    assert sorted(listed) == sorted(Match.objects.values_list("id", flat=True))


def test_no_deal_closes_and_no_round_ends_while_tables_are_to_come(ada):
    cup, _ = half_seated(ada, format="same-deal")
    for match in tables(cup):
        play_out(match.id)
    stages.catch_up(cup)
    assert (deals.closed(), cup.stages.get().finished_at) == ([], None)
    assert not Match.objects.filter(sealed=False).exists()
    recover()
    for match in tables(cup)[4:]:
        play_out(match.id)
    stages.catch_up(cup)
    assert (Deal.objects.get().sealed, cup.stages.get().status) == (False, "finished")


def test_who_goes_before_their_table_is_seated_is_treated_as_just_after(ada):
    cup, paired = half_seated(ada)
    (left, removed), (suspended, _) = paired[4:]
    entries.leave(cup, player(left))
    people.withdraw(cup, ada.player, cup.entries.get(player=player(removed)))
    Player.objects.filter(username=suspended).update(is_active=False)
    recover()
    seats = {seat.name: (seat.forfeit, seat.suspended) for seat in Seat.objects.all()}
    expected = [("resigned", False), ("withdrawn", False), ("", True)]
    assert [seats[name] for name in (left, removed, suspended)] == expected
    assert not {left, removed} & set(notified("stage"))


def test_tables_seated_during_a_pause_wait_with_the_clock_that_the_round_began_with(ada):
    cup, _ = half_seated(ada)
    timing.pause(cup)
    terms.change(cup, bank=300)
    recover()
    assert {(m.paused, m.deadline, m.bank) for m in tables(cup)} == {(True, None, 600)}
    timing.resume(cup)
    assert [bool(match.deadline) for match in tables(cup)] == [True] * 6


def test_cancelling_starts_no_more_tables_and_lets_their_deal_close(ada):
    cup, _ = half_seated(ada, format="same-deal")
    terms.cancel(cup)
    recover()
    assert [each.status for each in Fixture.objects.all()] == ["playing"] * 4 + ["aborted"] * 2
    assert (len(notified("stage")), Deal.objects.get().filling) == (8, False)


def test_an_entrant_whose_table_is_to_come_is_not_said_to_have_none(ada):
    _, paired = half_seated(ada)
    (browser := ada.browser()).force_login(player(paired[-1][0]))
    page = browser.get("/events/cup/rounds/1/").text
    assert ("Table 6" in page, "You have no table" in page) == (True, False)


def test_what_needs_every_table_waits_for_them(ada):
    cup, paired = half_seated(ada, format="same-deal", game="link-city", seats=3, entrants=15)
    late, match = player(paired[-1][0]), tables(cup)[0]
    writer.ask_for_substitute(match.id, match.load_seats()[0].player, True)
    for act in (
        lambda: rulings.issue(match.id, ada.player, "substitute", "Ill", seat=0, player=late),
        lambda: timing.extend(cup, ada.player, 60, "Fire drill"),
        lambda: entries.join(cup, late, "Another team"),
        lambda: people.withdraw(cup, late, cup.entries.get(player=player(paired[-1][1]))),
    ):
        with pytest.raises(RequestError, match="still being seated"):
            act()


@pytest.mark.parametrize("changes", [1, 99])
@pytest.mark.postgresql
def test_a_start_pairs_again_after_a_change_but_not_for_ever(ada, monkeypatch, changes):
    cup, plan, gone = found(ada, entrants=9, seats=2), seating.plan, []

    def plan_as_one_leaves(*arguments):
        if len(gone) < changes:
            gone.append(f"p{len(gone)}")
            entries.leave(cup, player(gone[-1]))
        return plan(*arguments)

    monkeypatch.setattr(seating, "plan", plan_as_one_leaves)
    stages.start_next(cup)
    assert len(gone) == min(changes, stages.FRESH_PAIRINGS)
    assert not Seat.objects.filter(player__username="p0").exists()
    assert not Seat.objects.filter(player__username__in=gone, forfeit="").exists()


def test_a_pause_its_end_and_extra_time_survive_being_killed(ada, later):
    later(timedelta())
    stages.start_next(cup := found(ada, entrants=20, seats=2))
    with killed():
        timing.pause(cup)
    assert Match.objects.filter(paused=True).count() == 8
    recover()
    assert not Match.objects.exclude(deadline=None).exists()
    later(timedelta(hours=1))
    with killed():
        timing.resume(cup)
    assert len(notified("resumed")) == 20
    recover()
    assert Seat.objects.filter(excused_turn=0, match__paused=False).count() == 20
    with killed():
        timing.extend(cup, ada.player, 300, "Fire drill")
    recover()
    assert {round(seat.remaining(seat.match.site_time)) for seat in Seat.objects.all()} == {900}
    assert (Ruling.objects.count(), set(notified("paused").values())) == (20, {1})


def test_extra_time_that_one_seat_may_not_have_goes_to_none(ada):
    stages.start_next(cup := found(ada, entrants=6))
    rulings.issue(tables(cup)[1].id, ada.player, "add-time", "Ill", seat=2, seconds=30 * 86400)
    with pytest.raises(RequestError, match="only staff"):
        timing.extend(cup, ada.player, 60, "Fire drill")
    assert Ruling.objects.count() == 1


@pytest.mark.parametrize("kind", ["event", "league"])
def test_no_transaction_has_more_queries_in_a_larger_competition(ada, kind):
    def longest(slug, count):
        cup = found(ada, kind, slug=slug, seats=2)
        for number in range(count):
            entries.join(cup, Player.objects.create(username=f"{slug}{number}"))
        with CaptureQueriesContext(connection) as made:
            stages.start_next(cup)
            timing.pause(cup)
            timing.resume(cup)
            timing.extend(cup, ada.player, 60, "Fire drill")
        depth, lengths = 0, []
        for query in made:  # Inside a test's own transaction, each is a savepoint.
            lengths += [] if depth else [0]
            depth += query["sql"].startswith("SAVEPOINT") - query["sql"].startswith("RELEASE")
            lengths[-1] += 1
        return max(lengths)

    small, large = (20, 40) if kind == "event" else (8, 16)
    assert longest("small", small) == longest("large", large)


@pytest.mark.django_db(transaction=True)
def test_two_workers_share_a_stage_and_seat_no_table_twice(ada):
    cup, paired = half_seated(ada, entrants=32)

    def work():
        batches.run(cup, seating=True)
        connection.close()

    workers = [threading.Thread(target=work) for _ in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [names(match) for match in tables(cup)] == paired
    assert Match.objects.count() == 16


def test_a_roster_and_checking_all_in_survive_being_killed(ada):
    cup = found(ada, venue="in-person", check_in=True, seats=4)
    names = [each.username for each in Player.objects.bulk_create(many_players(120))]
    text = "\n".join(["username,name", *(f"{n}," for n in names), *(f",G {n}" for n in range(520))])
    with killed():
        ada.post("events/cup/roster/", text=text)
    assert cup.entries.count() == 2 * inviting.BATCH
    batches.run(cup)
    assert (cup.entries.count(), notified("invitation")) == (640, dict.fromkeys(names, 1))
    with killed():
        people.mark_present(cup, ada.player, True)
    assert cup.entries.filter(checked_in=True).count() == 500
    assert stages.start_next(cup).fixtures.count() == 520 / 4


def test_a_team_that_fills_during_a_roster_loses_no_invitation(ada, bo):
    cup = found(ada, game="link-city", format="same-deal", seats=2)
    players = Player.objects.bulk_create(many_players(104))
    text = "\n".join(["username,team", *(f"{p},t{n // 2}" for n, p in enumerate(players))])
    with killed():
        ada.post("events/cup/roster/", text=text)
    entries.join(cup, bo.player, "t50")
    recover()
    teams = [*cup.entries.filter(player__in=players[100:]).values_list("team", flat=True)]
    assert teams == ["t50", "", "t51", "t51"]


def many_players(count):
    return [Player(username=f"m{n}") for n in range(count)]
