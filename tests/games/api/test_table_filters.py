from leaderboards.competitions import entries, stages
from tests.support.cast import refusal
from tests.support.history import ids
from tests.support.organising import found, tables


def test_tables_are_found_by_league_or_event(ada, bo, stranger):
    ada.open_table(bo)
    for kind in ("league", "event"):  # They share the slug.
        competition = found(ada, kind, seats=2)
        assert stranger.get("tables/", **{kind: "cup"}).json()["results"] == []
        for person in (ada, bo):
            entries.join(competition, person.player)
        stages.start_next(competition)
        listed = ids(stranger.get("tables/", **{kind: "cup"}).json()["results"])
        assert listed
        assert sorted(listed) == sorted(match.id for match in tables(competition))
        assert stranger.get("tables/", game="cities", **{kind: "cup"}).json()["results"] == []
        assert refusal(stranger.get("tables/", **{kind: "cap"})) == (400, "invalid")
