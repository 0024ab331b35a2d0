"""How long moves take by socket and by HTTP. `config.monitoring.metrics` publishes it."""

from prometheus_client import Histogram

_MOVES = Histogram(
    "plaza_move_seconds",
    "From reading a player's move until it is committed and its response is ready.",
    ["door"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)
socket_move = _MOVES.labels("socket").observe
http_move = _MOVES.labels("http").observe
