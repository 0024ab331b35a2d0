"""What each pick and placement is worth, if the rest of the turn goes as well as it can."""

from games.builtin.two_cities.bots.tastes import Taste
from games.builtin.two_cities.rules.city import grid_of, spots
from games.builtin.two_cities.rules.moves import Pick, Place
from games.builtin.two_cities.rules.tiles import Tile, cover
from games.builtin.two_cities.rules.view import View
from games.sdk import Cell, without


class Plans:
    def __init__(self, view: View, seat: int, taste: Taste) -> None:
        self.view = view
        self.own = view.seats[seat]
        self.taste = taste
        self._worths: dict[tuple[int, Tile], dict[Cell, float]] = {}

    def pick(self, move: Pick) -> float:
        return max(
            self.taste.seat([self._best(self.own.left, left), self._best(self.own.right, right)])
            for left, right in (move.tiles, move.tiles[::-1])
        )

    def place(self, move: Place) -> float:
        """Placing the first tile also settles which one the other city gets."""
        other = self.own.right if move.city == self.own.left else self.own.left
        if rest := without(self.own.to_place, move.tile):
            there = self._best(other, rest[0])
        else:
            there = self.taste.city(other, grid_of(self.view.cities[other].pieces))
        return self.taste.seat([self._by_spot(move.city, move.tile)[move.x, move.y], there])

    def _best(self, city: int, tile: Tile) -> float:
        return max(self._by_spot(city, tile).values())

    def _by_spot(self, city: int, tile: Tile) -> dict[Cell, float]:
        if (city, tile) not in self._worths:
            grid = grid_of(self.view.cities[city].pieces)
            self._worths[city, tile] = {
                spot: self.taste.city(city, {**grid, **cover(tile, *spot)})
                for spot in spots(grid, tile)
            }
        return self._worths[city, tile]
