import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from django.core.management import CommandError
from django.db import connection, transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.lib.errors import RequestError
from accounts.signals import schema_ready
from games.models import Match
from games.play import writer
from games.rules.registry import GAMES
from leaderboards import rulings, tasks
from leaderboards.models import PendingRecount, Rating, RatingChange, Ruling
from leaderboards.ratings import fold, rebuild, steps
from leaderboards.ratings.skill import NEWCOMER, rate
from tests.support.cast import Person, play_out
from tests.support.rulings import command, ratings, ruled


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr(fold, "RUN", 2)


@pytest.fixture
def tables(cup, ada, bo, cy):
    """The second shares nobody with the first, and the fourth meets it only through the third."""
    di, ed, flo = Person("di"), Person("ed"), Person("flo")
    lineups = [(ada, bo, cy), (di, ed, flo), (cy, di, ed), (flo, ed, di)]
    return [cup.table(*lineup) for lineup in lineups]


def folded_plainly():
    """For matches on which only staff have ruled, and by other code than the product's."""
    skills = {}
    for match in Match.objects.filter(voided=False).order_by("finish_order"):
        seats = match.load_seats()
        before = [skills.get(seat.name, NEWCOMER) for seat in seats]
        after = rate(before, [seat.place for seat in seats], GAMES[match.game].luck)
        skills |= zip((seat.name for seat in seats), after, strict=True)
    return skills


def catch_up():
    while fold.catching_up():
        tasks.catch_up_ratings()


def skills():
    return {rating.player.username: rating.skill for rating in Rating.objects.all()}


def test_a_staff_ruling_leaves_what_a_fold_from_the_start_would(tables, staff, monkeypatch):
    for match in tables:
        play_out(match)
    before, written, store = ratings(), set(), fold.store
    monkeypatch.setattr(
        fold, "store", lambda ds: (written.update(d.match.id for d in ds), store(ds))
    )
    void = ruled(staff, tables[0], "void")
    catch_up()
    assert skills() == folded_plainly()
    assert "ada" not in skills()
    assert written == {tables[0], tables[2], tables[3]}
    places = ruled(staff, tables[1], "set-places", places=[1, 1, 1])
    catch_up()
    assert skills() == folded_plainly()
    ruled(staff, tables[0], "undo", ruling=void)
    ruled(staff, tables[1], "undo", ruling=places)
    catch_up()
    assert ratings() == before


@pytest.fixture
def history(tables, cup, ada, bo, cy):
    return [play_out(match) for match in (*tables, cup.table(bo, cy, ada))]


def test_each_transaction_refolds_one_run_and_results_come_between(
    history, cup, staff, ada, bo, cy, monkeypatch
):
    refolded, differences = [], steps.differences
    monkeypatch.setattr(
        steps, "differences", lambda run: refolded.append([m.id for m in run]) or differences(run)
    )
    ruled(staff, history[0], "void")
    assert refolded == [history[:2]]
    rebuild.catch_up(seconds=0)
    new = play_out(cup.table(cy, ada, bo))
    assert skills() != folded_plainly()
    rebuild.catch_up(seconds=0)
    assert refolded == [history[:2], history[2:4], [new], [history[4], new]]
    assert skills() == folded_plainly()
    assert command("rebuild_ratings", "--check") == "Ratings agree with results.\n"


def test_a_recent_ruling_shows_at_once_even_while_an_old_one_catches_up(history, staff, ada):
    ruled(staff, history[3], "void")
    assert skills() == folded_plainly()
    assert not fold.catching_up()
    ruled(staff, history[0], "set-places", places=[1, 1, 1])
    ruled(staff, history[4], "void")
    assert ada.get(f"matches/{history[4]}/ratings/").json()["results"] == []
    assert fold.catching_up() == {"two-cities"}
    catch_up()
    assert skills() == folded_plainly()


def test_a_run_that_dies_is_done_again_and_a_start_does_not_wait(history, staff, monkeypatch):
    ruled(staff, history[0], "void")
    before = ratings()
    with monkeypatch.context() as patch:
        patch.setattr(fold, "settle", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tasks.catch_up_ratings()
    schema_ready.send(None)
    assert ratings() == before
    assert "still catching up" in command("rebuild_ratings")
    catch_up()
    assert skills() == folded_plainly()
    assert not PendingRecount.objects.exists()


def test_pages_and_the_api_say_so_meanwhile(history, staff, stranger):
    def said(*routes):
        return [stranger.get(route).json()["catching_up"] for route in routes]

    def shown(*pages):
        return ["catching up" in stranger.browser().get(f"/{page}").text for page in pages]

    pages = ["leaderboards/two-cities/", "players/cy/"]
    routes = [*pages, "players/", "players/cy/ratings/", f"matches/{history[2]}/ratings/"]
    others = ["leaderboards/cities/", f"players/{staff.name}/"]
    ruled(staff, history[0], "void")
    assert all(said(*routes) + shown(*pages))
    assert not any(said(*others, f"matches/{history[1]}/ratings/") + shown(*others))
    catch_up()
    assert not any(said(*routes) + shown(*pages))


def test_rebuilding_finds_and_mends_any_damage(tables, staff):
    for match in tables:
        play_out(match)
    right, first = ratings(), RatingChange.objects.filter(match=tables[0], seat=2)
    assert "agree" in command("rebuild_ratings", "--check")
    for damage in (
        lambda: first.update(mu=3),
        lambda: first.delete(),
        lambda: RatingChange.objects.update(finish_order=0),
        lambda: Rating.objects.update(shown=9),
        lambda: Rating.objects.all().delete(),
        lambda: Rating.objects.create(player=staff.player, game="cities", board="bots"),
    ):
        damage()
        damaged = ratings()
        with pytest.raises(CommandError, match="Differences"):
            command("rebuild_ratings", "--check")
        assert ratings() == damaged
        assert "Fixed" in command("rebuild_ratings")
        assert ratings() == right


ACTS = st.tuples(
    st.sampled_from(
        ["void", "restore", "set-places", "undo", "undo", "finish", "substitute", "run"]
    ),
    st.integers(0, 3),
    st.booleans(),
    st.sampled_from([[1, 2, 3], [3, 2, 1], [2, 1, 2], [1, 1, 1]]),
)


@pytest.mark.postgresql_only
def test_any_rulings_leave_ratings_and_matches_clean(tables, cup, olga, staff):
    cup.enter(Person("sub"))
    for number, match in enumerate(tables[:3]):
        play_out(match, score=number < 2)

    @settings(max_examples=25)
    @given(st.lists(ACTS, min_size=6, max_size=16))
    def check(acts):
        with transaction.atomic():
            for action, table, by_staff, places in acts:
                match, before = tables[table], ratings()
                if action == "finish":
                    writer.finish(match)
                    continue
                if action == "run":
                    rebuild.catch_up(seconds=0)
                    continue
                made = Ruling.objects.filter(match=match).values_list("pk", flat=True) or [0]
                details = {
                    "set-places": {"places": places},
                    "undo": {"ruling": made[places[0] % len(made)]},
                    "substitute": {"seat": places[0] - 1, "player": "sub"},
                }.get(action, {})
                with suppress(RequestError):
                    by = staff if by_staff else olga
                    rulings.issue(match, by.player, action, "Why not.", **details)
                assert by_staff or ratings() == before
            catch_up()
            command("rebuild_ratings", "--check")
            command("verify_matches")
            transaction.set_rollback(True)

    check()


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_rulings_a_result_and_a_rebuild_at_once(tables, ada, bo, staff):
    casual = play_out(ada.open_table(bo))
    for match in tables:
        play_out(match, score=match != tables[-1])
    rule = partial(rulings.issue, by=staff.player, reason="At once.")
    works = [
        partial(rule, casual, action="void"),
        partial(rule, tables[0], action="void"),
        partial(rule, tables[0], action="void"),
        partial(rule, tables[1], action="set-places", places=[1, 1, 1]),
        partial(writer.finish, tables[-1]),
        partial(command, "rebuild_ratings"),
        tasks.catch_up_ratings,
        tasks.catch_up_ratings,
    ]
    together = threading.Barrier(len(works))

    def run(work):
        together.wait(60)
        try:
            work()
        except RequestError as refusal:
            return refusal.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(works)) as pool:
        assert list(filter(None, pool.map(run, works))) == ["no_change"]
    catch_up()
    assert skills() == folded_plainly()
    command("rebuild_ratings", "--check")
