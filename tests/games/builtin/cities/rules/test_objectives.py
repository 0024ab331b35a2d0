"""Each objective, with a city that meets it and one that misses by one."""

import pytest

from games.builtin.cities.rules import notation
from games.builtin.cities.rules.objectives import BOARDS
from tests.games.builtin.cities.rules.positions import drawn

OBJECTIVES = {objective.id: objective for board in BOARDS.values() for objective in board}

CASES = {
    "great-park": ("p p p p p / p p:tree p p p", "p p p p p w / p p p p w p"),
    "skyline": ("R3 B4 Y3 / G3 R3 Y4", "R3 B4 Y3 / G3 R2 Y4"),
    "avenue": ("R2 B4 G2 R3 Y2 Y2", "R2 B4 G2 R3 Y2 Y1 / R2 w w w w B2"),
    "harbour": ("w w w w w w / w w:ship w w p p", "w w w w w p / w w w w p w"),
    "waterfront": (
        "R1 R2 B3 G4 / w w w w / Y4 Y3 B2 R1",
        "R1 R2 B3 G4 / w w w w / Y4 Y3 B2 p / p p p R1",
    ),
    "busy-bay": (
        "w:ship w w:dolphins w:sailboat w:lighthouse",
        "w:ship w:ship w:dolphins w:lighthouse p w:sailboat",
    ),
    "grand-canal": (
        "w w w p p / p p w p p / p p w w p / p p p w p / p p p w w",
        "w w w p p / p p w p p / p p w w p / p p p w w / p p w p p",
    ),
    "bridges": (
        "R1 R1 B1 B1 G1 / w w w w w / Y1 Y1 R2 B2 G2 / p p R1 w G3",
        "R1 R1 B1 B1 G1 / w w w w w / Y1 Y1 R2 B2 G2 / p p R1 w Gm",
    ),
    "lagoons": (
        "w:ship p w:ship p w:ship / p w:sailboat p w:dolphins p / w:ship p w:sailboat p w",
        "w:ship p w:ship p w:ship / p w:sailboat p w:dolphins p / w:ship p w w:ship p",
    ),
    "low-rise": (
        "R1 R1 B1 B1 / G1 G1 Y1 Y1 / R1 B1 w w",
        "R1 R1 B1 B1 / G1 G1 Y1 Y1 / R1 B2 G2 Y0",
    ),
    "heritage": ("Rm w Bm Gm Gm", "Rm w B* Gm Gm"),
    "pleasure-garden": (
        "p:tree p p:kiosk p:carousel p:fountain",
        "p:tree p:tree p:kiosk p:fountain w p:carousel",
    ),
    "carnival": ("R1 R2 R3 Y1 Y2 / G1 G2 G4 B1 B3", "R1 R2 R3 Y1 Y2 / G1 G2 G4 B1 B1"),
    "fine-views": (
        "p p p p p p / R1 R1 B2 G1 Y4 Y1 / w w w w w w / R1 B1 B2 G1 G2 Y1 / p p p p p p",
        "p p p p p p / R1 R1 B2 G1 Y4 Y1 / w w w w w w / R1 B1 B2 G1 G2 Y1 / p p p p p w",
    ),
    "room-to-grow": ("R0 R0 Y0 / Y0 G0 R*", "R0 R0 Y0 Y0 / G0 R0 Bm B1"),
    "city-block": ("R1 B2 G1 G1 Y1 / G4 R1 B1 Y2 Y1", "R1 B2 G1 G1 Y1 B1 / G4 R1 R0 Y2 Y1 B1"),
    "even-roofs": ("R2 R2 B2 G2 Y2 / R2 B2 G2 Y2 w", "R2 R2 B2 G2 Y2 / R2 B2 G2 Y3 Y1"),
    "squares": (
        "p:tree w p:tree w p:tree / w p:kiosk w p:kiosk w / p:tree w p:fountain w p",
        "p:tree w p:tree w p:tree / w p:kiosk w p:kiosk w / p w p:fountain w p / w w p:tree w w",
    ),
    "hillside": ("R2 B3 G4 G3 Y2", "R2 B3 G4 G3 Y1 / R2 B4 G3 G3 Y2"),
    "old-quarter": ("R0 R2 R1 R0 / w B* R3 R0", "R0 R2 R1 R0 w / w B0 R3 R0 B1 / R1 w w w R1"),
    "landmark": ("w Rm B1 Gm w / w Ym B1 Gm w", "w Rm B1 Gm w / w Ym B1 Gm p"),
    "high-rise": ("R4 B4 R4 G4", "R4 B4 R4 G3"),
    "painted-square": ("R3 Y4 G3 B3 / p p p p", "R3 Y4 G3 B2 w B3 / p p p p w p"),
    "gardens": (
        "p:tree w p:kiosk p:carousel / p:fountain p:tree p:tree p:tree",
        "p:tree w:ship p:kiosk p:carousel / p:fountain p:tree p:tree p",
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
        ("room-to-grow", "R* R* R* R* R* / R* R* R* R* w", 8),
        ("room-to-grow", "R* Y0 G0", 3),
        ("old-quarter", "R0 Rm R1", 3),
        ("old-quarter", "R0 G* B0", 2),
        ("city-block", "R1 B1 / G1 w", 2),
        ("hillside", "w R3 B4 G3 R2 w", 1),
    ],
)
def test_fine_points(name, city, count):
    assert OBJECTIVES[name].measure(drawn(city)).count == count


def test_nothing_wraps_from_the_end_of_a_row_to_the_start_of_the_next():
    city = notation.read([". " * 8 + "R2 R2", "R2 R2" + " ." * 8])
    assert OBJECTIVES["avenue"].measure(city).count == 2
