import csv
import gzip
import hashlib
import io
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError

from games import limits
from games.history import feed
from games.models import Match, Transcript
from games.play import writer
from games.rules.registry import GAMES
from tests.support.cast import refusal
from tests.support.history import body, exported, ids, parsed, quick
from tests.support.rulings import command


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr(feed, "RUN", 2)


def test_a_line_is_the_detail_with_its_cursor(ada, bo, stranger):
    made = [quick(ada, bo, game=game, bots=["easy"]) for game in GAMES]
    Transcript.objects.filter(match=made[0]).delete()  # It is only a cache.
    assert exported(stranger) == [
        stranger.detail(match) | {"cursor": f"h{n}"} for n, match in enumerate(made, 1)
    ]


def test_filters_limit_and_resuming(ada, bo, cy, stranger):
    assert exported(stranger) == []
    made = [quick(ada, guest) for guest in (bo, cy, bo, cy)]
    assert ids(exported(stranger, player="bo")) == made[::2]
    first = exported(stranger, limit=3)
    rest = exported(stranger, cursor=first[-1]["cursor"], limit=3)
    assert (ids(first), ids(rest)) == (made[:3], made[3:])
    assert exported(stranger, cursor="h4") == exported(stranger, game="cities", cursor="h1") == []
    for bad in ({"format": "xml"}, {"colour": "red"}, {"cursor": "h5"}, {"limit": 0}):
        assert refusal(stranger.get("matches/export/", **bad)) == (400, "invalid")


def test_a_correction_in_mid_stream_drops_no_line_and_comes_again(ada, bo, stranger):
    made = [quick(ada, bo) for _ in range(5)]
    newer = quick(ada, bo, score=False)

    def meanwhile():
        for match in (made[0], made[2], made[4], made[4]):
            writer.correct(match, True, None)
        writer.finish(newer)

    response = stranger.get("matches/export/")
    lines = parsed(body(response, meanwhile))
    assert ids(lines) == made
    assert lines[-1]["cursor"] == response["Plaza-Last-Cursor"]
    assert ids(exported(stranger, cursor=lines[-1]["cursor"])) == [*made[::2], newer]


def test_a_new_name_shows_in_old_matches(ada, bo, stranger):
    quick(ada, bo)
    bo.player.username = "bob"
    bo.player.save()
    assert {seat["player"] for seat in exported(stranger)[0]["seats"]} == {"ada", "bob"}


def test_results_as_csv_hold_no_formula(ada, bo, stranger):
    match = quick(ada, bo)
    Match.objects.update(league="-1-cmd")
    text = body(stranger.get("matches/export/", format="csv")).decode()
    rows, detail = list(csv.DictReader(io.StringIO(text))), stranger.detail(match)
    assert [(row["player"], int(row["score"])) for row in rows] == [
        (seat["player"], seat["score"]) for seat in detail["seats"]
    ]
    cells = [rows[0][name] for name in ("league", "event", "voided", "finished_at", "cursor")]
    assert cells == ["'-1-cmd", "", "false", detail["finished_at"], "h1"]


def test_only_so_many_exports_run_at_once(ada, stranger):
    def start(address):
        return stranger.http.get("/api/v1/matches/export/", REMOTE_ADDR=address)

    running = [start("2001:db8::1"), start("2001:db8::2")]
    assert refusal(refused := start("2001:db8::3")) == (429, "throttled")
    assert int(refused["Retry-After"]) > 0
    body(running.pop())
    running += [start("2001:db8::3")]
    running += [start(f"192.0.2.{n}") for n in range(limits.ANONYMOUS_EXPORTS.count - 2)]
    assert {response.status_code for response in running} == {200}
    assert start("192.0.2.99").json()["limit"] == "anonymous_exports"
    assert exported(ada) == []


def test_a_dump_has_a_file_a_month_and_is_the_same_each_time(ada, bo, stranger, tmp_path):
    made = [quick(ada, bo) for _ in range(3)]
    moments = [(2025, 12, 31, 23, 59, 59), (2026, 1, 1), (2026, 1, 31, 23)]
    for match, moment in zip(made, moments, strict=True):
        Match.objects.filter(pk=match).update(finished_at=datetime(*moment, tzinfo=UTC))

    def dump():
        assert "cursor h3" in command("dump_history", tmp_path)
        return {file.name: file.read_bytes() for file in sorted(tmp_path.iterdir())}

    files = dump()
    assert dump() == files
    sums = files.pop("SHA256SUMS").decode().splitlines()
    assert list(files) == ["plaza-2025-12.ndjson.gz", "plaza-2026-01.ndjson.gz"]
    assert sums == [f"{hashlib.sha256(data).hexdigest()}  {name}" for name, data in files.items()]
    lines = exported(stranger)
    assert [parsed(gzip.decompress(data)) for data in files.values()] == [lines[:1], lines[1:]]


def test_a_dump_that_fails_leaves_the_last_one_as_it_was(ada, bo, tmp_path):
    quick(ada, bo)
    command("dump_history", tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    quick(ada, bo)
    (obstacle := tmp_path / ".SHA256SUMS.part").mkdir()
    with pytest.raises(CommandError, match="Cannot write to"):
        command("dump_history", tmp_path)
    obstacle.rmdir()
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
