"""The rules of the installed games, in the order in which pages list them."""

from games import plugins
from games.rules.protocol import FEWEST_SEATS, MOST_SEATS, Game


def _load(slug: str) -> Game:
    game = plugins.export(slug, "rules", "GAME", Game)
    if game.slug != slug:
        raise plugins.PluginError(slug, f"its GAME has another slug, {game.slug!r}.")
    if not game.versions:
        raise plugins.PluginError(slug, "its GAME has no version of the rules.")
    if not game.seats or game.seats[0] < FEWEST_SEATS or game.seats[-1] > MOST_SEATS:
        raise plugins.PluginError(slug, f"its seats must be from {FEWEST_SEATS} to {MOST_SEATS}.")
    if game.luck is not None and not game.luck > 0:  # Ratings skip 0, as `UNKNOWN_LUCK`.
        raise plugins.PluginError(slug, "its luck must be above 0, or None if it is co-operative.")
    return game


GAMES: dict[str, Game] = {
    game.slug: game
    for game in sorted(map(_load, plugins.packages()), key=lambda game: (game.order, game.slug))
}
SLUGS = tuple(GAMES)
