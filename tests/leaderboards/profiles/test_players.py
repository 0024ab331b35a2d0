import gzip
from importlib import import_module
from pathlib import Path

from django.apps import apps

import games
from games.models import Appearance
from games.play import writer
from tests.support.cast import Person, play_out, refusal
from tests.support.history import body, exported, ids, parsed, quick
from tests.support.rulings import command, ruled


def placed(match, **places):
    seats = Person().detail(match)["seats"]
    writer.correct(match, False, [places.get(seat["player"], 3) for seat in seats])
    return match


def test_players_come_with_ratings_and_nothing_personal(ada, bo, cy, stranger):
    match = quick(ada, bo, game="two-cities")
    steps = stranger.get(f"matches/{match}/ratings/").json()["results"]
    rating = {"game": "two-cities", "board": "players", "matches": 1, "provisional": True}
    after = {step["player"]: [rating | {"rating": step["after"]}] for step in steps}
    first = stranger.get("players/", limit=2).json()
    assert first["results"] + stranger.http.get(first["next"]).json()["results"] == [
        {"name": name, "bot_account": False, "ratings": after.get(name, [])}
        for name in ("ada", "bo", "cy")
    ]
    assert stranger.get("players/ADA/").json()["ratings"] == after["ada"]
    for route in ("nobody/", "%00/", "nobody/ratings/", "ada/opponents/nobody/"):
        assert refusal(stranger.get(f"players/{route}")) == (404, "not_found")
    assert refusal(stranger.get("players/ada/opponents/Ada/")) == (400, "invalid")


def test_a_rating_history_keeps_the_order_of_finishing_through_rulings(ada, bo, stranger):
    made = [quick(ada, bo, game="two-cities") for _ in range(2)]
    staff = Person("sam", is_staff=True)
    ruled(staff, made[0], "void")
    ruled(staff, made[0], "restore")
    steps = stranger.get("players/ada/ratings/", game="two-cities").json()["results"]
    assert [step["match"] for step in steps] == made
    assert steps[0]["after"] == steps[1]["before"]
    assert steps[0]["finished_at"] == stranger.detail(made[0])["finished_at"]
    assert stranger.get("players/ada/ratings/", board="bots").json()["results"] == []
    rulings = stranger.get("rulings/").json()["results"]
    assert [ruling["action"] for ruling in rulings] == ["restore", "void"]


def test_head_to_head(ada, bo, cy, stranger):
    unrated = {"game": "two-cities", "rated": False}
    placed(quick(ada, bo, cy, **unrated), ada=2, bo=3, cy=1)
    placed(quick(ada, bo, bots=["easy"], **unrated), ada=1, bo=1)
    writer.correct(quick(ada, bo, **unrated), True, None)
    quick(ada, bo)

    with_bo = {"matches": 2, "wins": 1, "draws": 1, "losses": 0}
    assert stranger.get("players/ada/opponents/").json()["results"] == [
        {"opponent": "bo", **with_bo},
        {"opponent": "cy", "matches": 1, "wins": 0, "draws": 0, "losses": 1},
    ]
    assert stranger.get("players/ada/opponents/BO/").json() == {
        "player": "ada",
        "opponent": "bo",
        **with_bo,
        "games": [{"game": "two-cities", **with_bo}],
    }
    assert stranger.get("players/ada/opponents/", game="cities").json()["results"] == []
    assert stranger.get("players/ada/").json()["games"] == [
        {"game": "link-city", "matches": 1, "wins": None},
        {"game": "two-cities", "matches": 2, "wins": 1},
    ]


def test_a_forfeit_is_never_a_win(ada, bo, cy, stranger):
    for guests in ([bo], [bo, cy]):
        match = ada.open_table(*guests, rated=False)
        for person in (ada, bo):
            person.post(f"matches/{match}/resign/")
        play_out(match)

    def record(name, other):
        tally = stranger.get(f"players/{name}/opponents/{other}/").json()
        return tally["wins"], tally["draws"], tally["losses"]

    wins = [stranger.get(f"players/{p.name}/").json()["games"][0]["wins"] for p in (ada, bo, cy)]
    assert wins == [0, 0, 1]
    assert record("ada", "bo") == record("bo", "ada") == (0, 2, 0)
    assert (record("cy", "bo"), record("bo", "cy")) == ((1, 0, 0), (0, 0, 1))

    stored = Appearance.objects.order_by("id").values_list("forfeited", flat=True)
    kept = list(stored.all())
    Appearance.objects.update(forfeited=False)
    (migration,) = Path(games.__path__[0]).glob("migrations/*_appearance_forfeited.py")
    import_module(f"games.migrations.{migration.stem}").mark_forfeits(apps, None)
    assert list(stored.all()) == kept


def test_private_running_and_sealed_matches_are_nowhere_even_for_their_players(ada, bo, tmp_path):
    public = quick(ada, bo, game="two-cities")
    routes = ["", "ada/", "ada/ratings/", "ada/opponents/", "ada/opponents/bo/"]
    routes = [*(f"players/{route}" for route in routes), "rulings/"]
    before = [ada.get(route).json() for route in routes]

    private = quick(ada, bo, game="two-cities", private=True)
    sealed, staff = quick(ada, bo, daily=True), Person("sam", is_staff=True)
    ada.open_table(bo)
    quick(ada, bo, score=False)
    for match in (private, sealed):
        ruled(staff, match, "void")
        ruled(staff, match, "restore")

    before[0]["results"].append({"name": "sam", "bot_account": False, "ratings": []})
    assert [ada.get(route).json() for route in routes] == before
    for query in ({}, {"player": "ada"}, {"since": "2020-01-01"}):
        assert ids(ada.get("matches/", **query).json()["results"]) == [public]
        assert ids(exported(ada, **query)) == [public]
    assert body(ada.get("matches/export/", format="csv")).count(b"\n") == 3
    command("dump_history", tmp_path)
    (dump,) = tmp_path.glob("*.gz")
    assert ids(parsed(gzip.decompress(dump.read_bytes()))) == [public]
