import codecs
import csv
import re

from tests.support.cast import Person
from tests.support.history import body, quick


def test_a_profile_downloads_its_public_matches_for_excel(ada, bo, stranger):
    zoe = Person("Zoë")
    assert "matches.csv" not in stranger.http.get("/players/Zoë/").text
    match = quick(zoe, ada, game="two-cities")
    quick(zoe, bo, private=True)
    quick(zoe, bo, daily=True)
    quick(ada, bo)
    link = re.search(r'href="([^"]*matches.csv)"', stranger.http.get("/players/Zoë/").text)[1]
    response = zoe.browser().get(link)
    assert response["Content-Disposition"] == "attachment; filename*=utf-8''Zo%C3%AB-matches.csv"
    content = body(response)
    assert content.startswith(codecs.BOM_UTF8)
    (row,) = csv.DictReader(content.decode("utf-8-sig").splitlines())
    detail = zoe.detail(match)
    own = next(seat for seat in detail["seats"] if seat["player"] == "Zoë")
    assert (row["id"], row["player"], row["others"]) == (match, "Zoë", "ada")
    assert (row["score"], row["place"]) == (str(own["score"]), str(own["place"]))
    assert row["finished_at"] == detail["finished_at"][:19].replace("T", " ")
    assert body(stranger.get("matches/export/", format="csv")).startswith(b"id,")


def test_an_unknown_player_or_filter_is_refused(ada, stranger):
    assert stranger.http.get("/players/nobody/matches.csv").status_code == 404
    assert stranger.http.get("/players/ada/matches.csv?game=cities").status_code == 400
