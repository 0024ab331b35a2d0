from collections import Counter
from statistics import mean

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from games.boards.registry import BOARDS
from games.models import Deal, Seat
from games.play import writer
from games.play.match_spec import Table
from leaderboards import rulings
from leaderboards.profiles import charts, panels, totals
from leaderboards.profiles.models import Totals
from tests.support.cast import EVERY_GAME, Person, play_out


def places_of(person):
    shown = panels.of(person.player)
    return {column.place: column.times for p in shown for column in p.places if column.times}


@EVERY_GAME
def test_means_are_those_of_public_results(ada, bo, cy, stranger, game):
    public = [play_out(ada.open_table(bo, game=game), 1), play_out(cy.open_table(bo, game=game), 2)]
    play_out(ada.open_table(bo, game=game, private=True), 3)
    seats = Seat.objects.filter(match__in=public)
    read = BOARDS[game].categories.read

    def means(seats):
        return [
            mean(read(s.breakdown)[key] for s in seats) for key in BOARDS[game].categories.names
        ]

    (panel,) = panels.of(ada.player)
    assert [bar.own for bar in panel.means] == means(seats.filter(player=ada.player))
    assert [bar.site for bar in panel.means] == pytest.approx(means(seats))
    page = stranger.browser().get("/players/ada/").text
    assert "1 public match<" in page
    if BOARDS[game].game.cooperative:
        assert page.count('role="img"') == 2
        title = seats.get(player=ada.player).breakdown["title"]
        won = [(bar.name, bar.own) for bar in panel.titles if bar.own]
        assert won == [(BOARDS[game].categories.titles[title], 1)]
    else:
        assert page.count('role="img"') == 3
        assert [(t.rating.matches, len(t.steps)) for t in panel.trends] == [(1, 1)]
        assert places_of(bo) == Counter(seat.place for seat in seats.filter(player=bo.player))


@pytest.mark.parametrize(("game", "share"), [("two-cities", 2), ("cities", 1)])
def test_the_categories_make_up_the_score_and_leave_bots_out(ada, game, share):
    match = play_out(ada.open_table(game=game, bots=["easy"]))
    (panel,) = panels.of(ada.player)
    score = Seat.objects.get(match=match, player=ada.player).score
    assert share * sum(bar.own for bar in panel.means) == score
    assert share * sum(bar.site for bar in panel.means) == score


def left_by(match, *people):
    play_out(match, score=False, moves=30)
    for person in people:
        assert person.post(f"matches/{match}/resign/").status_code == 200
    return play_out(match)


@EVERY_GAME
def test_a_forfeited_score_enters_no_mean_and_earns_no_title(ada, bo, stranger, game):
    left_by(ada.open_table(bo, game=game), ada)
    team = BOARDS[game].game.cooperative
    (hers,), (his,) = panels.of(ada.player), panels.of(bo.player)
    assert (hers.own.matches, hers.means, hers.site.seats) == (1, [], 0 if team else 1)
    assert bool(his.means) != team
    assert not any(bar.own for bar in (*hers.titles, *his.titles))
    assert places_of(ada) == ({} if team else {2: 1})
    page = stranger.browser().get("/players/ada/").text
    assert "1 public match<" in page
    assert "1 score was forfeited or finished by a bot" in page


def test_the_last_to_leave_takes_no_first_place(ada, bo):
    left_by(ada.open_table(bo, rated=False), ada, bo)
    assert places_of(ada) == places_of(bo) == {2: 1}


def test_scores_that_bots_finished_at_a_deadline_enter_no_mean(ada, bo):
    match = play_out(ada.open_table(bo), score=False, moves=4)
    writer.finish_by_bots(match)
    play_out(match)
    (panel,) = panels.of(ada.player)
    assert (panel.own.matches, panel.means, panel.site.seats) == (1, [], 0)


def test_a_recount_gives_what_was_kept_up(ada, bo, cy, monkeypatch):
    monkeypatch.setattr(totals, "SEATS_AT_ONCE", 2)
    for game in ("two-cities", "link-city"):
        play_out(ada.open_table(bo, game=game))
        left_by(bo.open_table(cy, game=game, bots=["easy"]), cy)
    play_out(ada.open_table(bo, game="link-city", private=True))
    play_out(ada.open_table(bo, game="link-city", daily=True))
    writer.correct(play_out(ada.open_table(bo, game="link-city")), True, None)

    def stored():
        return {(t.player_id, t.game): (t.seats, t.places, t.points) for t in Totals.objects.all()}

    kept = stored()
    Totals.objects.update(seats=9, places={"1": 9})
    Totals.objects.create(player=cy.player, game="cities", seats=1)
    for _ in range(2):
        totals.recount()
        assert stored() == kept


def test_rulings_and_seals_are_followed(ada, bo):
    staff = Person("steward", is_staff=True).player
    deal = Deal.objects.create(game="cities", seed="07" * 32)
    match = play_out(
        writer.start_table(Table("cities", 2, event="cup"), [ada.player, bo.player], deal).id
    )
    rulings.issue(match, staff, "set-places", "While sealed.", places=[2, 1])
    assert panels.of(ada.player) == []
    writer.unseal(deal.pk)
    assert places_of(ada) == {2: 1}
    rulings.issue(match, staff, "set-places", "Again.", places=[1, 2])
    assert (places_of(ada), places_of(bo)) == ({1: 1}, {2: 1})
    rulings.issue(match, staff, "void", "Void.")
    assert panels.of(ada.player) == []
    rulings.issue(match, staff, "restore", "Back.")
    assert places_of(ada) == {1: 1}
    assert panels.of(ada.player)[0].site.seats == 2


@pytest.mark.slow
def test_a_long_past_costs_no_more_queries_and_draws_its_latest(ada, bo, stranger, monkeypatch):
    monkeypatch.setattr(panels, "RECENT", 2)
    costs = set()
    for seed, game in enumerate(["cities", "cities", "cities", "two-cities"]):
        play_out(ada.open_table(bo, game=game), seed)
        with CaptureQueriesContext(connection) as made:
            stranger.browser().get("/players/ada/")
        costs.add(len(made))
    assert len(costs) == 1
    (trend,) = panels.of(ada.player)[1].trends
    assert len(trend.steps) == 2
    assert trend.values[-1] == trend.rating.shown


def test_a_newcomer_is_told_what_will_show(ada, stranger):
    assert "Find a table" in ada.browser().get("/players/ada/").text
    theirs = stranger.browser().get("/players/ada/").text
    assert "No finished matches yet" in theirs
    assert "Find a table" not in theirs


@given(st.lists(st.integers(-500, 5000), min_size=2, max_size=101))
def test_a_line_stays_between_a_few_round_rules(values):
    line = charts.line(values)
    (low, floor), *_, (high, top) = line.rules
    assert low <= min(values) <= max(values) <= high
    assert len(line.rules) <= 5
    assert all(top <= spot.y <= floor for spot in line.spots)
