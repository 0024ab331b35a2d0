"""The standings of a contest, for people and for programs."""

from collections.abc import Sequence
from typing import Any

from games.arena.contest import Contest, Standing
from games.rules.registry import GAMES


def as_data(contest: Contest, standings: Sequence[Standing]) -> dict[str, Any]:
    return {
        "game": contest.game,
        "matches": contest.matches,
        "seed": contest.seed,
        "bots": [
            {
                "level": bot.level,
                "win_share": bot.win_share.value,
                "win_share_interval": bot.win_share.interval,
                "mean_score": bot.mean_score.value,
                "mean_score_interval": bot.mean_score.interval,
                "p95_move_ms": bot.p95_move_ms,
            }
            for bot in standings
        ],
    }


def as_text(contest: Contest, standings: Sequence[Standing]) -> str:
    lines = [f"Game: {contest.game}. Matches: {contest.matches}. Seed: {contest.seed}."]
    columns = {"Bot": [bot.level for bot in standings]}
    if GAMES[contest.game].luck is None:
        lines.append(f"The team's mean score: {standings[0].mean_score.written('.1f')}.")
    else:
        columns["Win share"] = [bot.win_share.written(".1%") for bot in standings]
        columns["Mean score"] = [bot.mean_score.written(".1f") for bot in standings]
    columns["Move, p95"] = [f"{bot.p95_move_ms:.1f} ms" for bot in standings]
    rows = list(zip(*columns.values(), strict=True))
    return "\n".join([*lines, "Brackets hold 95% intervals.", "", table(list(columns), rows)])


def table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Markdown that lines up in a terminal too."""
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    lines = (heads, ["-" * width for width in widths], *rows)
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)
