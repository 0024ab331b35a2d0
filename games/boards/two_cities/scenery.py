from games.boards.sight import Scenery, Sight
from games.rules.two_cities.city import grid_of
from games.rules.two_cities.outcomes import table_scores
from games.rules.two_cities.ring import builders
from games.rules.two_cities.state import State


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
