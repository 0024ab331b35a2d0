"""The addresses of all sockets. The last of the games' takes whatever is left."""

from games.consumers.routing import routes as of_games
from leaderboards.consumers import routes as of_competitions

routes = [*of_competitions, *of_games]
