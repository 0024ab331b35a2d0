"""A club, and its circuit of two events at real tables: one that is over, and one under way."""

from typing import Any

from leaderboards.competitions import stages
from leaderboards.models import Competition
from scripts.fixture_site.facts import Facts, accepted

NO_ACCOUNT = ("Zoë", "Guest Two", "Guest Three", "Guest Four")


def fill(facts: Facts, ada: Any, bo: Any, cy: Any) -> None:
    accepted(ada.post("clubs/", slug="owls", name="The Owls", joining="open"))
    accepted(bo.post("clubs/owls/join/"))

    for table in _seat_event("spring", ada, bo, cy):
        accepted(ada.post(f"{table['path']}/result/", scores=[52, 47]))
    stages.end_if_played(Competition.objects.get(slug="spring"))
    assert accepted(ada.get("events/spring/"))["status"] == "finished"

    tables = _seat_event("summer", ada, bo, cy)
    quarrel = next(t for t in tables if "bo" in [seat["player"] for seat in t["seats"]])
    accepted(bo.post(f"{quarrel['path']}/result/", scores=[61, 40]))
    accepted(ada.post(f"{quarrel['path']}/dispute/"))
    calm = next(table for table in tables if table is not quarrel)
    accepted(ada.post(f"{calm['path']}/result/", scores=[44, 58]))
    penalty = {"entrant": calm["seats"][0]["entrant"], "points": -1, "reason": "Came late."}
    accepted(ada.post("events/summer/rulings/", action="add-points", **penalty))
    accepted(ada.post("events/summer/announcements/", text="Tea is at four"))
    accepted(bo.post("events/summer/chat/", text="Whose scarf is this?"))
    circuit = {"slug": "year", "name": "The Year", "events": ["spring", "summer"], "best_of": 1}
    accepted(ada.post("clubs/owls/circuits/", **circuit, points=[10, 6, 3]))

    standings = "standings rank name player points"
    facts.answer(ada, "clubs/owls/members/", "results player leader")
    facts.answer(ada, "clubs/owls/circuits/year/", f"best_of {standings}")
    for slug in ("spring", "summer"):
        facts.answer(ada, f"events/{slug}/", f"status venue club {standings}")
    keys = "results status seats name player score place reports action"
    kept = facts.answer(ada, "events/summer/rounds/1/tables/", keys)
    assert {table["status"] for table in kept["results"]} == {"playing", "confirmed", "disputed"}
    facts.answer(ada, "events/summer/rulings/", "results action points reason")
    facts.answer(ada, "events/summer/announcements/", "results by text")
    facts.answer(ada, "events/summer/chat/", "results text")
    facts.page(ada, "/clubs/owls/circuits/year/", "The Owls", "The Year", *NO_ACCOUNT)
    facts.page(ada, "/events/summer/", "Tea is at four", *NO_ACCOUNT)
    facts.page(ada, "/events/summer/rulings/", "Came late.")


def _seat_event(slug: str, organiser: Any, *players: Any) -> list[dict[str, Any]]:
    """Gives the tables of its one round, which has no time limit."""
    terms = {"slug": slug, "name": slug.title(), "game": "cities", "seats": 2, "rounds": 1}
    accepted(organiser.post("events/", **terms, format="swiss", venue="in-person", club="owls"))
    for player in players:
        accepted(player.post(f"events/{slug}/join/"))
    for name in NO_ACCOUNT:
        accepted(organiser.post(f"events/{slug}/entrants/", name=name))
    accepted(organiser.post(f"events/{slug}/rounds/"))
    path = f"events/{slug}/rounds/1/tables/"
    tables = accepted(organiser.get(path))["results"]
    return [table | {"path": f"{path}{table['number']}"} for table in tables]
