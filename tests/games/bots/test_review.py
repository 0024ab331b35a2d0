from random import Random

from games.bots.protocol import Appraisal, Situation
from games.bots.review import choices, review
from games.builtin.cities.rules.moves import Undo
from games.rules.registry import GAMES
from games.rules.replay import Forfeit, Step

NOISE = 2.0


def noisy(worth):
    """A judge who knows each move's worth only roughly, and owns up to it."""

    def judge(facing, chance, _move):
        guesses = [(chance.gauss(worth(move), NOISE), move) for move in facing.legal]
        return [
            Appraisal(move, value, NOISE * 2**0.5 * bool(rank))
            for rank, (value, move) in enumerate(sorted(guesses, reverse=True))
        ]

    return judge


def verdicts(worth):
    facing, chance = Situation(0, None, range(60), (), frozenset()), Random(1)
    return [review(noisy(worth), facing, chance, 0) for _ in range(400)]


def test_among_many_equal_moves_luck_is_not_taken_for_a_mistake():
    found = verdicts(lambda move: 0)
    assert sum(verdict.flagged for verdict in found) <= len(found) / 50
    # The luckiest of sixty leads by about 2.3 times the noise.
    assert sum(verdict.cost for verdict in found) / len(found) < 0.7 * NOISE


def test_a_real_mistake_is_flagged_at_its_true_cost():
    found = verdicts(lambda move: 20 * bool(move))
    assert all(verdict.flagged for verdict in found)
    assert abs(sum(verdict.cost for verdict in found) / len(found) - 20) < 0.5


def test_a_verdict_keeps_the_expected_score_and_the_moves_that_seemed_better():
    ranked = [Appraisal(move, value, 0) for move, value in (("a", 60), ("b", 59), ("c", 55))]
    ranked.append(Appraisal("d", 50, 0))
    verdict = review(lambda *_: ranked, Situation(0, None, "abcd", (), frozenset()), None, "c")
    assert (verdict.expected, verdict.better) == (60, (("a", 0), ("b", 1)))


def test_a_lead_that_the_second_look_does_not_confirm_is_not_flagged():
    looks = iter([[Appraisal(1, 9, 0), Appraisal(0, 0, 0.1)], [Appraisal(0, 0, 0)]])
    verdict = review(lambda *_: next(looks), Situation(0, None, (0, 1), (), frozenset()), None, 0)
    assert (verdict.best, verdict.flagged) == (1, False)


def test_a_move_taken_back_and_a_stand_ins_moves_are_not_the_players_choices():
    rules, log = GAMES["cities"].rules, []
    state = rules.start(bytes(32), 2, rules.options_type())

    def play(move=None):
        nonlocal state
        (seat,) = rules.awaiting(state)
        move = move or rules.legal(state, seat)[0]
        after = state if isinstance(move, Forfeit) else rules.apply(state, seat, move)
        log.append(Step(state, seat, move, after))
        state = after

    while not (state.work and state.work.row == "tiles"):
        play()
    seat, laid = state.active, len(log)
    play()
    assert choices(rules, log, seat)[-1] == laid
    play(Undo())
    play()
    kept = choices(rules, log, seat)
    assert laid not in kept
    assert kept[-1] == laid + 2

    play(Forfeit("resigned"))
    while rules.awaiting(state):
        play()
    assert choices(rules, log, seat) == kept
