"""Who wins, at every size of field and table. The lower number always beats the higher."""

import random
from itertools import product

import pytest

from leaderboards.competitions.models import Competition, Entry
from leaderboards.competitions.sittings import Sitting, each
from leaderboards.events import knockout, running
from leaderboards.events.progress import Progress

SEATS = range(2, 8)
BOT_SCORE = 999


class Unruled(Progress):
    @property
    def adjusted(self):
        return {}


class Paper:
    """An event with no database. Its pairing, ending and ranking are the real ones."""

    def __init__(self, style, draw, seats, rounds=None):
        self.event = Competition(game="two-cities", format=style, seats=seats, rounds=rounds)
        self.draw, self.rounds = list(draw), []
        self.entries = {player: Entry(state="entered") for player in self.draw}

    @property
    def ready(self):
        return [player for player, entry in self.entries.items() if entry.state == "entered"]

    @property
    def now(self):
        progress = Unruled.__new__(Unruled)
        vars(progress).update(vars(self), stages=self.rounds, ready=self.ready)
        return progress

    def join(self, player):
        self.entries[player] = Entry(state="entered")

    def leave(self, player):
        self.entries[player].state = "withdrawn"

    def play(self, forfeiting=(), void=lambda lineup: False, leaving=()):
        """One round. Those who are `leaving` resign their matches of it, and leave."""
        tables = running._tables(self.now, away=set())
        assert {player for table in tables for player in table} <= set(self.ready)
        self.rounds.append([sitting(t, {*forfeiting, *leaving}, void(t)) for t in tables])
        for player in leaving:
            self.leave(player)
        if self.now.complete:
            self.event.status = "finished"
        assert len(self.rounds) < 200

    def finish(self, **how):
        while not self.event.over:
            self.play(**how)
        return self.now

    def play_through_changes(self, chance, keep, voids=0.1):
        """Some resign, leave, come back or come late. Those in `keep` do none of it."""
        while not self.event.over:
            others = [player for player in self.ready if player not in keep]
            goers = [player for player in others[1:] if chance.random() < 0.1]
            gone = [player for player in self.entries if player not in self.ready]
            if gone and chance.random() < 0.1:
                self.join(chance.choice(gone))
            if goers and chance.random() < 0.5:
                self.leave(goers.pop())
            self.play(
                [player for player in others if chance.random() < 0.1],
                lambda lineup: not set(lineup) & set(keep) and chance.random() < voids,
                goers,
            )
            if not self.event.over and chance.random() < 0.2:
                self.join(max(self.entries) + 1)
        return self.now


def sitting(lineup, forfeiting, voided):
    if len(lineup) == 1:
        return Sitting(lineup, "bye")
    if voided:
        return Sitting(lineup, "voided", match="match")
    order = sorted(lineup, key=lambda player: (player in forfeiting, player))
    return Sitting(
        lineup,
        "counted",
        tuple(order.index(player) + 1 for player in lineup),
        tuple(BOT_SCORE if player in forfeiting else 300 - player for player in lineup),
        tuple(player in forfeiting for player in lineup),
        "match",
    )


def shuffled(size, chance):
    return chance.sample(range(size), size)


def met(progress, player):
    tables = (s.lineup for s in each(progress.rounds) if s.status == "counted")
    return {rival for table in tables if player in table for rival in table} - {player}


def check_nothing_unplayed(progress):
    for row in progress.standings:
        own = [s for s in each(progress.rounds) if row.who in s.lineup]
        assert row.completed <= row.played == sum(s.status == "counted" for s in own)
        assert row.wins <= row.completed >= row.shares
        if row.who not in progress.draw and not any(s.match for s in own):
            assert row.points == 0


@pytest.mark.parametrize("seats", SEATS)
def test_the_top_two_seeds_meet_in_the_final(seats):
    for size in [*range(2, 50), 65, 100, 129]:
        ended = Paper("knockout", range(size), seats).finish()
        (final,) = ended.rounds[-1]
        assert {0, 1} <= set(final.lineup)
        assert (ended.winners, ended.standings[1].who) == ([0], 1)


@pytest.mark.parametrize("seats", SEATS)
def test_the_top_two_seeds_meet_in_the_final_whatever_the_others_do(seats):
    for size in range(2, 40):
        paper = Paper("knockout", range(size), seats)
        ended = paper.play_through_changes(random.Random(size), keep=[0, 1])
        assert ended.winners == [0]
        assert {0, 1} <= set(ended.rounds[-1][0].lineup)
        check_nothing_unplayed(ended)


@pytest.mark.parametrize("seats", SEATS)
def test_the_best_wins_a_knockout_from_any_seed_by_the_bracket_that_was_drawn(seats):
    for size in range(2, 40):
        paper = Paper("knockout", shuffled(size, random.Random(size)), seats)
        paper.play()
        drawn = knockout.forecast(paper.draw, seats, paper.rounds)
        assert paper.finish().winners == [0]
        assert [[len(s.lineup) for s in sittings] for sittings in paper.rounds[1:]] == [
            [len(table) for table in tables] for tables in drawn
        ]


def test_an_upset_takes_over_the_line_of_the_seed_that_it_beat():
    paper = Paper("knockout", range(8), 2)
    paper.play(forfeiting=[0])
    paper.play()
    assert [sorted(s.lineup) for s in paper.rounds[1]] == [[3, 7], [1, 2]]


@pytest.mark.parametrize(("seats", "capped"), list(product(SEATS, [False, True])))
def test_a_voided_final_has_no_winner_until_it_is_replayed(seats, capped):
    for size in range(2, 20):
        length = len(Paper("knockout", range(size), seats).finish().rounds)
        paper = Paper("knockout", range(size), seats, length if capped else None)
        for _ in range(length - 1):
            paper.play()
        for again in (1, 2):
            paper.play(void=lambda lineup: True)
            assert (paper.now.winners, paper.now.length) == ([], length + again)
        assert paper.finish(forfeiting=[0]).winners == [1]
        assert len(paper.rounds) == length + 2


def test_nobody_wins_a_final_that_all_forfeited():
    paper = Paper("knockout", range(4), 2)
    paper.play()
    assert paper.finish(forfeiting=[0, 1]).winners == []


def test_the_last_one_left_in_a_knockout_wins_it():
    paper = Paper("knockout", range(4), 2)
    paper.rounds.append([sitting((0, 3), (), False), sitting((1, 2), (), False)])
    for player in (0, 1, 3):
        paper.leave(player)
    assert paper.now.complete
    paper.event.status = "finished"
    assert paper.now.winners == [2]


@pytest.mark.parametrize("style", ["swiss", "round-robin", "knockout", "same-deal"])
def test_nobody_wins_on_forfeits_and_byes_alone(style):
    for size, seats in product(range(2, 8), SEATS):
        ended = Paper(style, range(size), seats).finish(forfeiting=range(size))
        assert ended.winners == []
        assert {(r.wins, r.seconds, r.thirds, r.shares) for r in ended.standings} == {(0, 0, 0, 0)}


@pytest.mark.parametrize("seats", SEATS)
def test_the_best_of_a_round_robin_is_ahead_of_all_it_met_whoever_leaves(seats):
    for size, rounds in [*product(range(2, 15), [None, 3]), (27, None)]:
        chance = random.Random(f"{size} {rounds}")
        paper = Paper("round-robin", shuffled(size, chance), seats, rounds)
        ended = paper.play_through_changes(chance, keep=[0])
        rows = {row.who: row for row in ended.standings}
        assert all(rows[0].points > rows[rival].points for rival in met(ended, 0))
        assert rows[0].points == max(row.points for row in rows.values())
        if met(ended, 0) >= {row.who for row in rows.values() if row.played} - {0}:
            assert ended.winners == [0]
        assert len(ended.rounds) <= (rounds or 200)
        check_nothing_unplayed(ended)


def test_a_round_robin_of_duels_is_won_by_its_best_whenever_two_others_leave():
    for size in range(4, 8):
        for best, after in product(range(2, size), range(1, size - 1)):
            draw = [*range(size - 1, 0, -1)]
            draw.insert(best, 0)
            paper = Paper("round-robin", draw, 2)
            for _ in range(after):
                paper.play()
            paper.leave(draw[0])
            paper.leave(draw[1])
            ended = paper.finish()
            assert (ended.winners, ended.standings[0].points) == ([0], 3 * (size - 1))


@pytest.mark.parametrize("rounds", [None, 3])
@pytest.mark.parametrize("leaver", [False, True])
def test_a_latecomer_to_duels_meets_everyone_and_wins_by_beating_them(rounds, leaver):
    for size in range(4, 13):
        paper = Paper("round-robin", range(1, size + 1), 2, rounds)
        paper.play()
        if leaver:
            paper.leave(size)
        paper.join(0)
        ended = paper.finish()
        assert met(ended, 0) == set(paper.ready) - {0}
        assert (ended.winners, ended.standings[0].points) == ([0], 3 * (size - leaver))
        assert ended.standings[1].points == 3 * (size - 1) + 1
        for sittings in [] if rounds else ended.rounds:
            playing = [player for s in sittings if s.match for player in s.lineup]
            assert len(playing) == len(set(playing))


def test_latecomers_cannot_keep_a_round_robin_open():
    paper = Paper("round-robin", range(4), 2)
    while not paper.event.over:
        paper.play()
        paper.join(len(paper.entries))
    assert met(paper.now, 0) == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("style", ["swiss", "same-deal"])
@pytest.mark.parametrize("seats", SEATS)
def test_the_best_wins_every_round_and_the_event_once_it_has_beaten_everyone(style, seats):
    crowned = 0
    for size in range(2, 20):
        chance = random.Random(size)
        paper = Paper(style, shuffled(size, chance), seats, rounds=5)
        ended = paper.play_through_changes(chance, keep=[0])
        own = [result for result in ended.results if result.who == 0 and result.place]
        assert {(result.place, result.share) for result in own} == {(1, 1)}
        beaten = {rival for result in own for rival in result.beaten}
        staying = {player for s in each(ended.rounds) for player in s.lineup} & set(paper.ready)
        if all(result.beaten for result in own) and beaten >= staying - {0}:
            assert ended.winners == [0]
            crowned += 1
        else:
            assert ended.standings[0].points == max(row.points for row in ended.standings)
        assert ended.winners
        check_nothing_unplayed(ended)
    assert crowned


@pytest.mark.parametrize("style", ["swiss", "round-robin"])
def test_one_win_over_everyone_is_no_title_for_one_who_missed_the_other_rounds(style):
    paper = Paper(style, range(4), 4, rounds=5)
    paper.play()
    paper.leave(0)
    for _ in range(3):
        paper.play()
    paper.join(0)
    assert paper.finish().winners == [1]


@pytest.mark.parametrize("style", ["swiss", "same-deal"])
def test_a_latecomer_gets_a_match_and_not_the_bye(style):
    paper = Paper(style, range(4), 2)
    paper.play()
    paper.join(4)
    paper.play()
    assert met(paper.now, 4)


def test_a_seat_that_is_resigned_at_every_table_of_a_deal_wins_at_none():
    paper = Paper("same-deal", range(4), 2, rounds=1)
    paper.rounds.append([sitting((0, 2), [0], False), sitting((1, 3), [1], False)])
    paper.event.status = "finished"
    rows = [(row.who, row.points, row.wins) for row in paper.now.standings]
    assert (rows, paper.now.winners) == ([(2, 3, 1), (3, 1, 0), (0, 1, 0), (1, 1, 0)], [2])
