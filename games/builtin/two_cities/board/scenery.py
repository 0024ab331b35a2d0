from games.builtin.two_cities.rules.city import grid_of
from games.builtin.two_cities.rules.outcomes import table_scores
from games.builtin.two_cities.rules.ring import builders
from games.builtin.two_cities.rules.state import State
from games.sdk.board import Scenery, Sight


def sights(state: State) -> list[Sight]:
    grids = [grid_of(city) for city in state.cities]
    return [
        Sight(
            builders(number, len(state.seats)),
            score.total,
            list(grid),
            [(x * 100, y * 100, building) for (x, y), building in grid.items()],
        )
        for number, (grid, score) in enumerate(zip(grids, table_scores(grids), strict=True))
    ]


SCENERY = Scenery(["buildings.svg"], sights)
