"""The copy's own check, between two small files."""

from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from config.backup import copying, databases
from games.models import Correction, Move

AT = datetime(2030, 1, 2, 3, 4, 5, 678901, UTC)


def digest(*rows):
    tally = copying._Tally(Move)
    for row in rows:
        tally.add(row)
    return tally.digest


def row(move='{"a": 1, "b": [1e2]}', at=AT, turn=0):
    return (1, "m", 0, turn, move, at)


def test_rows_are_alike_however_they_are_ordered_or_spelt():
    assert digest(row(), row(turn=1)) == digest(row(turn=1), row('{"b":[100],"a":1}'))


@pytest.mark.parametrize(
    "changed",
    [row(at=AT.replace(microsecond=678000)), row('{"a": "1", "b": [100]}'), row(turn=None)],
)
def test_the_least_change_tells(changed):
    assert digest(changed) != digest(row())


def test_a_copy_that_drops_a_row_is_refused(tmp_path, monkeypatch, django_db_blocker):
    class OneTable:
        models = [Correction]

    write = copying._write
    monkeypatch.setattr(copying, "_write", lambda *given: write(*given[:2], list(given[2])[1:]))
    with (
        django_db_blocker.unblock(),
        databases.sqlite(tmp_path / "a") as source,
        databases.sqlite(tmp_path / "b") as target,
    ):
        for each in (source, target):
            databases.run_sql(each, "CREATE TABLE games_correction (id, match_id, 'left', taken)")
        databases.run_sql(
            source, "INSERT INTO games_correction VALUES (1, 'm', 1, 2), (2, 'm', 2, 3)"
        )
        with pytest.raises(CommandError, match="games_correction differs"):
            copying.copy(OneTable, source, target)
