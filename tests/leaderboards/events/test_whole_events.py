"""Each format, and each game, through a real server whose workers score, unseal and end rounds."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.waiting import until


@pytest.mark.parametrize(
    ("style", "game", "entrants", "seats", "rounds", "matches"),
    [
        ("swiss", "two-cities", 3, 3, 2, [1, 1]),
        ("round-robin", "two-cities", 3, 3, 1, [1]),
        ("knockout", "cities", 3, 2, None, [1, 1]),
        ("same-deal", "link-city", 4, 2, 1, [2]),
    ],
)
def test_an_event_from_founding_to_its_end(server, style, game, entrants, seats, rounds, matches):
    organiser, *people = server.players(1 + entrants)
    slug, named = f"e-{organiser.name}", {person.name: person for person in people}
    body = {"name": "Cup", "game": game, "seats": seats, "format": style, "rounds": rounds}
    organiser.post("events/", slug=slug, **body)
    for number, person in enumerate(people):
        person.post(f"events/{slug}/join/", team=f"Team {number // seats}")

    def event():
        return organiser.get(f"events/{slug}/")

    # Everyone resigns but the last to join and its team, or at any other table one player.
    best = people[-seats:] if game == "link-city" else people[-1:]
    for _ in matches:
        started = organiser.post(f"events/{slug}/rounds/")
        turns = []
        for match in started["matches"]:
            table = _at(match, people)
            staying = [person for person in table if person in best] or table[-1:]
            turns += [(person, match) for person in staying]
            for person in set(table) - set(staying):
                person.post(f"matches/{match}/resign/")
        with ThreadPoolExecutor(len(turns)) as pool:
            list(pool.map(lambda turn: turn[0].play(turn[1]), turns))
        until(lambda: event()["rounds"][-1]["status"] == "finished")

    ended = event()
    assert ended["status"] == "finished"
    assert [len(each["matches"]) for each in ended["rounds"]] == matches
    assert {row["player"] for row in ended["standings"]} == set(named)
    assert set(ended["winners"]) == {person.name for person in best}
    assert {row["player"] for row in ended["standings"] if row["rank"] == 1} == {*ended["winners"]}
    assert all(row["points"] > 0 for row in ended["standings"])
    assert len(organiser.get("matches/", event=slug)["results"]) == sum(matches)


def _at(match, people):
    views = [(person, person.http.get(f"matches/{match}/view/").json()) for person in people]
    return [person for person, view in views if view.get("seat") is not None]
