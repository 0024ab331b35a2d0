"""Standings as a spreadsheet."""

from collections.abc import Iterator

from accounts.lib import workbooks
from accounts.lib.csv_export import Cell, csv_lines
from leaderboards.competitions import stages
from leaderboards.competitions.models import Competition, Stage

# Programs read these, so they are not translated. With `username`, the file is also a roster.
HEADER = ["rank", "username", "team", "division", "group", "points", "played"]
HEADER += ["wins", "seconds", "thirds", "shares", "state", "name", "venue"]


def as_csv(competition: Competition, stage: Stage | None) -> bytes:
    """Without the byte order mark, Excel would misread accents."""
    return "".join(csv_lines([HEADER, *_rows(competition, stage)])).encode("utf-8-sig")


def as_xlsx(competition: Competition, stage: Stage | None) -> bytes:
    return workbooks.write("Standings", HEADER, _rows(competition, stage))


def _rows(competition: Competition, stage: Stage | None) -> Iterator[list[Cell]]:
    for section in stages.running(competition).standings(competition, stage):
        for row, entry in section.rows:
            yield [
                row.rank,
                entry.player.username if entry.player else None,
                entry.team or None,
                section.tier,
                str(section.title) or None,
                round(float(row.points), 3),
                row.played,
                row.wins,
                row.seconds,
                row.thirds,
                round(float(row.shares), 3),
                str(entry.state),
                entry.name,
                str(competition.venue),
            ]
