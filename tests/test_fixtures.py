"""Sites that released versions wrote. Every later version must open them, and play on."""

import pytest

from tests.support.server import ROOT, Server
from tests.support.services import Postgres
from tests.support.stored_site import StoredSite, sign_in
from tests.support.waiting import until

PACKED = sorted((ROOT / "tests/fixtures").glob("site-*.sqlite3.gz"))


def test_the_first_release_is_among_them():
    assert "site-0.1.0.sqlite3.gz" in [path.name for path in PACKED]


def holds(found, stored):
    """A later version may add fields."""
    return all(a.items() >= b.items() for a, b in zip(found, stored, strict=True))


def check_contents(site, server):
    ada, bo, _cy = sign_in(server)
    for match, facts in site.facts["matches"].items():
        detail = ada.get(f"matches/{match}/")
        assert (detail["game"], detail["status"]) == (facts["game"], facts["status"])
        assert detail.get("voided", False) == facts["voided"]
        results = [[seat["score"], seat["place"]] for seat in detail["seats"]]
        assert results == [seat[2:] for seat in facts["seats"]]
        own = ada.view(match)
        assert facts["seats"][own["seat"]][:2] == ["ada", own["turn"]]
    assert holds(ada.get("players/ada/")["ratings"], site.facts["ratings"])
    (division,) = ada.get("leagues/old/seasons/1/")["divisions"]
    assert holds(division["standings"], site.facts["standings"])
    assert ada.get("events/old/")["status"] == "playing"
    assert [ruling["action"] for ruling in ada.get("rulings/")["results"]] == ["void"]
    chat = bo.get(f"matches/{site.facts['chat']}/chat/")["results"]
    assert "Olá, “neighbour” 🏙" in [line["text"] for line in chat]


@pytest.mark.parametrize("packed", PACKED, ids=lambda path: path.name)
def test_it_opens_and_plays_on(packed, tmp_path):
    site = StoredSite(packed)
    with site.unpack(tmp_path) as server:
        check_contents(site, server)
        site.play_on(server)
        until(lambda: server.client().get("events/old/")["status"] == "finished")


def test_the_oldest_moves_to_postgresql_before_it_is_migrated(tmp_path):
    site = StoredSite(PACKED[0])
    site.unpack(tmp_path)
    with Postgres() as postgres:
        server = Server(tmp_path, {"DATABASE_URL": postgres.url})
        server.manage("move_to_postgres")
        with server:
            check_contents(site, server)
