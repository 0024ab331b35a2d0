"""A little of everything, so that a parameter in a path can name a real thing."""

from games.rules.registry import GAMES
from tests.support.cast import Person, play_out


def fill():
    """Ada plays in every match, organises every competition, and is staff."""
    ada, bo, cy = Person("ada", is_staff=True), Person("bo"), Person("cy")
    finished = [play_out(ada.open_table(bo, game=game)) for game in GAMES]
    clock = {"bank": 86400, "increment": 60}
    running = [ada.open_table(bo, game=game, clock=clock) for game in GAMES]
    waiting = [host.open_table(seats=4) for host in (ada, bo)]
    hidden = [bo.open_table(cy, private=True), ada.open_table(bo, game="link-city", daily=True)]
    terms = {"name": "Real", "game": "two-cities", "seats": 2}
    for slug in ("running", "waiting"):
        _done(ada.post("leagues/", slug=slug, **terms))
        _done(ada.post("events/", slug=slug, format="swiss", rounds=2, **terms))
        for person in (ada, bo, cy):
            _done(person.post(f"leagues/{slug}/join/"))
            _done(person.post(f"events/{slug}/join/"))
    _done(ada.post("clubs/", slug="running", name="Real", joining="approval"))
    _done(bo.post("clubs/running/join/"))
    _done(ada.post("events/", slug="clubs", club="running", format="swiss", **terms))
    _done(ada.post("clubs/running/circuits/", slug="winter", name="Real", events=["clubs"]))
    _done(ada.post("events/", slug="room", venue="in-person", format="swiss", **terms))
    for name in ("di", "ed"):
        _done(ada.post("events/room/entrants/", name=name))
    _done(ada.post("events/room/rounds/"))
    season = _done(ada.post("leagues/running/seasons/"))
    paired = [
        season["divisions"][0]["matches"][0],
        *_done(ada.post("events/running/rounds/"))["matches"],
    ]
    void = {"action": "void", "reason": "A test."}
    _done(Person("steward", is_staff=True).post(f"matches/{play_out(paired[0])}/rulings/", **void))
    _done(ada.post(f"matches/{running[0]}/chat/", text="Hello"))
    for kind in ("leagues", "events"):
        _done(bo.post(f"{kind}/running/chat/", text="Hello"))
    return {
        "token": ada.token,
        "match_id": finished + running + waiting + hidden + paired,
        "slug": ["running", "waiting"],
        "circuit": ["winter"],
        "name": ["ada", "bo"],
        "other": ["bo", "cy"],
        "number": [1],
        "n": [0, 1, 20],
    }


def things(real, path):
    """What each parameter of that path can name, given what `fill` returned."""
    return real | {"slug": ["room"], "table": [1]} if "/rounds/{number}/" in path else real


def _done(response):
    assert response.status_code < 300, response.json()
    return response.json()
