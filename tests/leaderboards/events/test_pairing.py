import random
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest

from benchmarks.swiss import event, next_round, played
from leaderboards.competitions import points
from leaderboards.competitions.points import usual_prizes
from leaderboards.competitions.sittings import Sitting, each
from leaderboards.events import knockout, ranking, round_robin, seating, swiss

# Every size of field, with the seats going round all that any game has. Small ones take each.
FIELDS = [(n, seats) for n in range(2, 16) for seats in range(2, 8)]
FIELDS += [(n, 2 + n % 6) for n in range(16, 201)]


def everyone(tables):
    return sorted(player for table in tables for player in table)


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def result(lineup, *places):
    return Sitting(lineup, "counted", places, (1,) * len(lineup), (False,) * len(lineup), "match")


@pytest.mark.parametrize(
    ("players", "seats", "sizes"),
    [(8, 4, [4, 4]), (9, 4, [3, 3, 3]), (5, 4, [3, 2]), (3, 7, [3]), (5, 2, [2, 2, 1])],
)
def test_smaller_tables_come_before_byes(players, seats, sizes):
    assert seating.sizes(players, seats) == sizes


@pytest.mark.slow
def test_swiss_seats_everyone_once_as_players_come_and_go():
    for size, seats in FIELDS:
        chance, players, rounds = random.Random(size), list(range(size)), []
        for number in range(3):
            tables = next_round(players, seats, rounds)
            assert everyone(tables) == sorted(players)
            assert max(map(len, tables)) <= seats
            assert sum(len(t) == 1 for t in tables) == (seats == 2 and len(players) % 2)
            rounds.append(played(tables, chance))
            earned = list(points.by_table(rounds[-1], usual_prizes(seats)))
            assert sum(r.points for r in earned) == len(players) * mean(usual_prizes(seats))
            players.append(size + number)
            if chance.random() < 0.5:
                players.remove(chance.choice(players))


@pytest.mark.parametrize("seed", range(5))
def test_64_players_never_meet_twice_in_five_rounds(seed):
    assert [repeats for _, repeats in event(64, 4, 5, seed)] == [0] * 5


def test_eight_players_meet_again_no_more_than_they_must():
    # Each new table takes two from each old one at best, and so holds two old pairs.
    assert [repeats for _, repeats in event(8, 4, 2, seed=0)] == [0, 4]


def test_winners_meet_winners():
    first = [result(table, 1, 2, 3, 4) for table in seating.cut(range(16), 4)]
    tables = next_round(range(16), 4, [first])
    assert [sorted(table) for table in tables] == [list(range(n, 16, 4)) for n in range(4)]


def test_byes_and_seats_go_round():
    chance, rounds = random.Random(0), []
    for _ in range(7):
        rounds.append(played(next_round(range(7), 2, rounds), chance))
    assert everyone(s.lineup for s in each(rounds) if not s.match) == list(range(7))
    firsts = Counter(s.lineup[0] for s in each(rounds) if s.match)
    assert {firsts[player] for player in range(7)} <= {2, 3, 4}

    rounds = []
    for _ in range(4):
        rounds.append(played(next_round(range(4), 4, rounds), chance))
    assert len({pair for s in each(rounds) for pair in enumerate(s.lineup)}) == 16


def firsts_of(tables, players):
    firsts = Counter(table[0] for table in tables if len(table) > 1)
    return [firsts[player] for player in players]


def test_the_first_seat_goes_to_whoever_has_had_it_least():
    # Player 0 has had every other seat more often than the first.
    lineups = [(0, 3, 4), *[(3, 0, 4), (3, 4, 0)] * 2]
    rounds = [[result(lineup, 1, 2, 3)] for lineup in lineups]
    assert seating.seated([(0, 1, 2)], rounds)[0][0] != 0


def test_swiss_swaps_equals_so_that_nobody_starts_twice_before_another_has_once():
    rounds = [[result((player, player + 10), 1, 2) for player in (0, 1)]]
    tables = swiss.pair([0, 1, 2, 3], dict.fromkeys(range(4), 1), 2, rounds)
    assert sorted(table[0] for table in tables) == [2, 3]


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_over_a_swiss_event_everyone_is_within_one_first_seat_of_their_share(seats):
    chance, rounds = random.Random(0), []
    for _ in range(2 * seats):
        rounds.append(played(next_round(range(60), seats, rounds), chance))
    firsts = Counter(firsts_of([s.lineup for s in each(rounds)], range(60)))
    assert set(firsts) <= {1, 2, 3}
    assert firsts[2] >= 40


def test_a_round_robin_shares_out_the_first_seat():
    for size, seats in FIELDS[:120]:
        tables = [table for tables in round_robin.plan(size, seats, None) for table in tables]
        firsts = firsts_of(tables, range(size))
        assert max(firsts) - min(firsts) <= (seats == 2), (size, seats)


def test_who_takes_a_leavers_place_in_a_round_robin_gets_the_first_seat_too():
    plan, rounds = round_robin.plan(7, 3, None), []
    for _ in plan:
        tables = round_robin.pair(range(7), range(1, 8), 3, plan, rounds)
        rounds.append([result(table, 1, 2, 3) for table in tables])
    assert set(firsts_of([s.lineup for s in each(rounds)], range(1, 8))) <= {1, 2}


def test_a_round_robin_is_even_and_seats_nobody_twice_at_once():
    for size, seats in FIELDS:
        plan = round_robin.plan(size, seats, None)
        assert all(len(set(everyone(tables))) == len(everyone(tables)) for tables in plan)
        tables = [table for tables in plan for table in tables]
        matches = Counter(everyone(tables))
        assert sorted(matches) == list(range(size))
        if size <= 25 or seats > 2:
            assert len(set(matches.values())) == 1
        assert max(matches.values()) <= round_robin.MOST_MATCHES + 1
        if size <= 25:
            assert len(meetings(tables)) == size * (size - 1) // 2


@pytest.mark.parametrize(("asked", "rounds"), [(None, 7), (1, 1), (3, 3), (7, 7), (50, 7)])
def test_a_round_robin_plays_its_whole_design_in_the_rounds_asked_for(asked, rounds):
    plan = round_robin.plan(7, 4, asked)
    assert len(plan) == rounds
    assert list(meetings(t for tables in plan for t in tables).values()) == [2] * 21


def test_a_round_robin_drops_leavers_and_works_latecomers_in():
    for size, seats in FIELDS:
        plan, draw = round_robin.plan(size, seats, None), range(size)
        gone = set(random.Random(size).sample(draw, size // 5))
        late = list(range(size, size + size % 4))
        ready = [player for player in draw if player not in gone] + late
        tables = round_robin.pair(draw, ready, seats, plan, [[]])
        seated = everyone(tables)
        assert len(seated) == len(set(seated) & set(ready))
        assert len(set(late) - set(seated)) <= (seats == 2)
        assert not any(table[0] in late for table in tables if len(table) == 1)
        if seats > 2 or not late:
            assert seated == sorted({*everyone(plan[1]), *late} - gone)
        assert max(map(len, tables)) <= seats


def test_a_knockout_halves_its_field_until_one_wins():
    for size, seats in FIELDS:
        chance, seeds, rounds = random.Random(size), list(range(size)), []
        ready, due = set(seeds), seeds
        while not rounds or not knockout.decided(seeds, ready, rounds):
            tables = knockout.pair(seeds, ready, seats, rounds)
            assert everyone(tables) == sorted(due)
            assert max(map(len, tables)) <= seats
            rounds.append(played(tables, chance))
            if size % 2 and len(tables) > 2:
                ready.remove(chance.choice(due))
            seed = {player: player for player in seeds}
            due = [p for s in rounds[-1] for p in knockout.going_on(s, seed, ready)]
            assert set(due) <= ready
        (final,) = rounds[-1]
        table = points.standings(seeds, points.by_table(each(rounds), usual_prizes(seats)))
        table = ranking.by_survival(table, rounds)
        assert sorted(row.who for row in table) == seeds
        assert final.places[final.lineup.index(table[0].who)] == 1


def test_top_seeds_are_kept_apart():
    tables = knockout.pair(range(8), range(8), 2, [])
    assert [sorted(table) for table in tables] == [[0, 7], [3, 4], [1, 6], [2, 5]]


@pytest.mark.parametrize(
    ("sitting", "gone", "through"),
    [
        (result((3, 2, 1, 0), 1, 2, 3, 4), (), [3, 2]),
        (result((3, 2, 1, 0), 1, 2, 2, 4), (), [3, 1]),
        (result((3, 2, 1, 0), 1, 2, 3, 4), (3,), [2, 1]),
        (result((2, 1, 0), 1, 2, 3), (), [2, 1]),
        (Sitting((3, 2, 1, 0), "voided"), (2,), [3, 1, 0]),
        (Sitting((3, 2, 1, 0), "aborted"), (), []),
    ],
)
def test_who_goes_on(sitting, gone, through):
    assert knockout.going_on(sitting, {n: n for n in range(4)}, {0, 1, 2, 3} - {*gone}) == through


def test_a_latecomer_to_a_knockout_takes_only_a_place_that_nobody_earned():
    first, second = result((0, 3), 1, 2), result((1, 2), 1, 2)
    assert everyone(knockout.pair(range(5), range(5), 2, [[first, second]])) == [0, 1]
    aborted = Sitting((1, 2), "aborted")
    assert everyone(knockout.pair(range(5), range(5), 2, [[first, aborted]])) == [0, 4]


def test_a_voided_final_is_played_again():
    rounds = [[Sitting((0, 1), "voided")]]
    assert not knockout.decided([0, 1], {0, 1}, rounds)
    assert everyone(knockout.pair([0, 1], {0, 1}, 2, rounds)) == [0, 1]


def dealt(lineup, scores, forfeits=(False, False)):
    return Sitting(lineup, "counted", (1, 2), scores, forfeits, "match")


def earned(sittings, in_teams=False):
    return {r.who: r.points for r in ranking.by_deal(sittings, usual_prizes(2), in_teams)}


def test_a_seat_is_compared_with_the_same_seat_elsewhere():
    assert earned([dealt((0, 1), (50, 40)), dealt((2, 3), (60, 30))]) == {0: 1, 1: 3, 2: 3, 3: 1}


def test_a_table_alone_with_its_deal_is_scored_within_itself():
    assert earned([dealt((0, 1), (50, 40)), Sitting((2, 3), "voided")]) == {0: 3, 1: 1}


def test_a_forfeit_ranks_its_whole_team_below_any_score():
    sittings = [dealt((0, 1), (50, 50), (False, True)), dealt((2, 3), (9, 9))]
    assert earned(sittings, in_teams=True) == {0: 1, 1: 1, 2: 3, 3: 3}


def test_a_deal_gives_everyone_one_result_and_the_same_mean():
    for size, seats in FIELDS:
        sittings = played(seating.snake(range(size), seats), random.Random(size))
        results = list(ranking.by_deal(sittings, usual_prizes(seats), in_teams=False))
        assert sorted(r.who for r in results) == list(range(size))
        assert sum(r.points for r in results) == size * mean(usual_prizes(seats))
