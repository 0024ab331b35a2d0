"""Each objective, with a city that meets it and one that misses by one."""

import pytest

from games.rules.cities import notation
from games.rules.cities.objectives import BOARDS
from tests.games.rules.cities.positions import drawn

OBJECTIVES = {objective.id: objective for board in BOARDS.values() for objective in board}

CASES = {
    "great-park": ("p p p / p p:tree p", "p p p w / p p w p"),
    "skyline": ("R3 B4 / G3 R3", "R3 B4 / G3 R2"),
    "avenue": ("R1 B4 G2 R1", "R1 B4 G2 Rm R1 / R1 w w w w"),
    "harbour": ("w w w w / w w:ship w p", "w w w p / w w p w / w p p p"),
    "waterfront": ("R1 R2 B3 G4 / w w w w", "R1 R2 B3 G4 / w w w p"),
    "busy-bay": ("w:ship w w:dolphins w:sailboat", "w:ship w:ship w:dolphins p w:sailboat"),
    "grand-canal": ("w w w p p p / p p w w w w", "w w w w w p / w w w w p w"),
    "bridges": ("R1 w B1 / w p p / G1 p p", "R1 w B1 / w p w / Gm p p"),
    "lagoons": ("w:ship p w:ship p w:ship", "w:ship w w:dolphins p w:ship p"),
    "low-rise": ("R1 R1 B1 B1 / G1 G1 Y1 w", "R1 R1 B1 B1 / G1 G1 Y2 Y0"),
    "heritage": ("Rm w Bm", "Rm w B*"),
    "pleasure-garden": ("p:tree p p:kiosk p:carousel", "p:tree p:tree p:kiosk w p:carousel"),
    "carnival": ("R1 R2 Y1 / G4 B3 B4", "R1 R2 Y3 / G3 B4 B3"),
    "fine-views": (
        "p p p p p p / R1 R1 B2 G1 Y4 Y1 / w w w w w w",
        "p p p p p p / R1 R1 B2 G1 Y4 Y1 / w w w w w p",
    ),
    "room-to-grow": ("R0 Y0 G0 R*", "R0 Y0 G0 R0 Bm B1"),
    "city-block": ("R1 B2 / G4 R1", "R1 B2 B1 / G4 R0 B1"),
    "even-roofs": ("R2 R2 B2 G2 Y2", "R2 R2 B2 G2 Y3 Y1"),
    "squares": ("p:tree w p:tree w p:tree", "p:tree p:kiosk w p:tree w p"),
    "hillside": ("R3 B2 G1", "R1 B2 G0 / R3 B3 w"),
    "old-quarter": ("R0 R2 / w B*", "R0 R2 w / w B0 R1"),
    "landmark": ("w Rm B1", "w Rm B0 / p p B1"),
    "high-rise": ("R4 B4 R4", "R4 B4 R3"),
    "painted-square": ("R1 Y1 G1 B1 / p p p p", "R1 Y1 G1 w B1 / p p p w p"),
    "gardens": (
        "p:tree w p:kiosk p:carousel p:fountain",
        "p:tree p:tree p:kiosk p:carousel w:ship",
    ),
}


def turnings(text):
    grid = [row.split() for row in text.split("/")]
    for _ in range(4):
        yield drawn("/".join(" ".join(row) for row in grid))
        grid = list(zip(*reversed(grid), strict=True))


def test_eight_boards_have_24_objectives_and_each_has_a_case():
    assert (len(BOARDS), len(OBJECTIVES)) == (8, 24)
    assert CASES.keys() == OBJECTIVES.keys()


@pytest.mark.parametrize("name", CASES)
def test_an_objective_is_met_and_just_missed_however_the_city_is_turned(name):
    objective, (meets, misses) = OBJECTIVES[name], CASES[name]
    assert {objective.measure(city).count for city in turnings(meets)} == {objective.need}
    assert {objective.measure(city).count for city in turnings(misses)} == {objective.need - 1}


@pytest.mark.parametrize(
    ("name", "city", "count"),
    [
        ("room-to-grow", "R* R* R* R* R*", 4),
        ("room-to-grow", "R* Y0 G0", 3),
        ("old-quarter", "R0 Rm R1", 3),
        ("old-quarter", "R0 G* B0", 2),
        ("city-block", "R1 B1 / G1 w", 2),
        ("hillside", "w R1 B3 G2 w", 1),
    ],
)
def test_fine_points(name, city, count):
    assert OBJECTIVES[name].measure(drawn(city)).count == count


def test_nothing_wraps_from_the_end_of_a_row_to_the_start_of_the_next():
    city = notation.read([". " * 8 + "R1 R1", "R1 R1" + " ." * 8])
    assert OBJECTIVES["avenue"].measure(city).count == 2
