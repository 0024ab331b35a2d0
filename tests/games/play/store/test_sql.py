from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.consumers import catch_up
from games.models import Match, Uptime
from games.play import queries, writer
from games.play.store.transaction import locked


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_locked_match_reads_as_the_orm_reads_it(ada, bo):
    match = ada.open_table(bo, bots=["easy"], clock={"bank": 60, "increment": 5})
    Uptime.objects.create(seen=1000, lost=10)
    stored, seats = queries.load(match)
    with locked(match) as change:
        assert repr(columns(change.match)) == repr(columns(stored))
        assert repr(list(map(columns, change.seats))) == repr(list(map(columns, seats)))
        assert change.snapshot().seats == stored.snapshot(seats).seats
        assert change.match.site_time == 990


def test_a_move_with_a_clock_is_one_read_and_one_write(ada, bo):
    match = ada.open_table(bo, clock={"bank": 60, "increment": 5})
    Uptime.objects.create(seen=1000)
    view = ada.view(match)
    player = Match.objects.get(pk=match).seats.get(number=view["seat"]).player_id
    with CaptureQueriesContext(connection) as made:
        writer.move(match, player, 0, view["legal"][0])
    trips = [query["sql"] for query in made if "games_" in query["sql"]]
    assert len(trips) == (2 if connection.vendor == "postgresql" else 6), trips


def test_many_matches_are_read_for_their_sockets_in_two_queries(ada, bo, django_assert_num_queries):
    clock = {"bank": 60, "increment": 5}
    matches = {ada.open_table(bo, bots=bots, clock=clock): 2 + len(bots) for bots in ([], ["easy"])}
    with django_assert_num_queries(2):
        found = catch_up._snapshots(set(matches))
    assert {match: len(snapshot.seats) for match, snapshot in found.items()} == matches


def test_a_match_with_no_clock_is_read_in_one_query(ada, bo, django_assert_num_queries):
    match = ada.open_table(bo, rated=False)
    with django_assert_num_queries(1):
        assert catch_up._snapshots({match})[match].id == match
