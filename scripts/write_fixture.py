"""Writes the small site that every later version must open, and what should be found in it.

    python -m scripts.write_fixture [FOLDER]

Run it once for each release, and never again for an old one. Nothing in the site falls due on a
date: there is no daily deal, open table or deadline, and clocks stand still until it is served.
"""

import gzip
import hashlib
import json
import os
import sqlite3
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from typing import Any

import django

ROOT = Path(__file__).resolve().parent.parent
BANK = 30 * 24 * 3600


def fill() -> dict[str, Any]:
    from accounts.models import Token
    from games.clocks import heartbeat
    from games.clocks.pace import Clock
    from games.models import Match
    from games.rules.registry import GAMES
    from leaderboards.competitions import entries, founding, stages
    from tests.support.cast import Person, play_out
    from tests.support.rulings import ruled

    heartbeat.beat()
    people = ada, bo, cy = Person("ada", is_staff=True), Person("bo"), Person("cy")
    for game in GAMES:
        play_out(ada.open_table(bo, cy, game=game))
        running = ada.open_table(bo, game=game, bots=["easy"], clock={"bank": BANK})
        play_out(running, moves=14, score=False)
    # Not in Link City, where a seat may have to keep silent.
    talkative = Match.objects.get(game="cities", status="playing").id
    assert ada.post(f"matches/{talkative}/chat/", text="Olá, “neighbour” 🏙").status_code == 201

    # The league's season is over, and the event is in the middle of its round.
    for kind, game, terms in (
        ("league", "two-cities", {"group_size": 3}),
        ("event", "cities", {"format": "swiss", "rounds": 1}),
    ):
        terms = terms | {"slug": "old", "name": f"An old {kind}", "game": game, "seats": 3}
        competition = founding.found(ada.player, kind, Clock(BANK, 0), **terms)
        for person in people:
            entries.join(competition, person.player)
        stage = stages.start_next(competition)
        assert stage is not None
        assert stage.deadline is None
        for match in Match.objects.filter(fixture__stage=stage):
            if kind == "league":
                last = play_out(match.id)
            else:
                play_out(match.id, moves=5, score=False)
        stages.end_if_played(competition)
    ruled(Person("referee", is_staff=True), last, "void")  # Nobody rules on their own match.

    heartbeat.beat()
    found = {
        "matches": {match.id: _facts(match) for match in Match.objects.order_by("created_at")},
        "chat": talkative,
        "ratings": ada.get("players/ada/").json()["ratings"],
        "standings": ada.get("leagues/old/seasons/1/").json()["divisions"][0]["standings"],
    }
    for person in people:  # Tokens that open nothing but this file.
        digest = hashlib.sha256(f"fixture-{person.name}".encode()).hexdigest()
        Token.objects.filter(player=person.player).update(digest=digest)
    return found


def _facts(match: Any) -> dict[str, Any]:
    seats = [[seat.name, seat.turn, seat.score, seat.place] for seat in match.load_seats()]
    return {"game": match.game, "status": match.status, "voided": match.voided, "seats": seats}


def main(folder: Path) -> None:
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # They bring a scratch data folder.
    django.setup()
    from django.conf import settings

    from tests.support import migrated

    settings.ALLOWED_HOSTS.append("testserver")
    migrated.copy_to_sqlite(settings.DATA_DIR / "plaza.sqlite3")
    found = fill()
    compact = settings.DATA_DIR / "compact.sqlite3"
    with closing(sqlite3.connect(settings.DATA_DIR / "plaza.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(compact)])

    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    folder.mkdir(exist_ok=True)
    packed = folder / f"site-{version}.sqlite3.gz"
    packed.write_bytes(gzip.compress(compact.read_bytes(), mtime=0))
    (folder / f"site-{version}.json").write_text(json.dumps(found) + "\n")
    print(f"Wrote {packed}, {packed.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "tests" / "fixtures")
