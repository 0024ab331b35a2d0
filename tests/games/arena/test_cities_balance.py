from benchmarks import cities_balance
from games.arena.bout import Played
from games.rules.protocol import Outcome


def seat(score, rings=(0, 0, 0), **cards):
    points = {f"height-{name[1]}": value for name, value in cards.items()}
    return Outcome(score, (), {"board": "venice", "objectives": rings, "card_points": points})


def verdicts(table):
    return [row.split("|")[-2].strip() for row in table.splitlines()[2:]]


def test_each_aim_can_be_met_and_missed():
    matches = [
        Played([seat(9, (8, 0, 0), h1=1, h2=4), seat(5, (0, 8, 0), h3=9)], []),
        Played([seat(9, (0, 0, 0), h1=2), seat(9, (8, 0, 0), h2=4)], []),
    ]
    assert verdicts(cities_balance.objectives(matches)) == ["too high", "met", "too low"]
    assert verdicts(cities_balance.cards(matches)) == ["too low", "met", "too high"]
    assert verdicts(cities_balance.seats({2: matches})) == ["too high", "too low"]
    assert verdicts(cities_balance.seats({2: matches[1:]})) == ["met", "met"]


def test_the_boards_take_turns():
    bouts = cities_balance.bouts(3, 3, 0, ["venice", "lisbon"])
    assert [bout.options["board"] for bout in bouts] == ["venice", "lisbon", "venice"]
