import json

from accounts.notifications import inbox
from accounts.privacy import download as document
from accounts.views import my_data
from games.models import Deal, Hook, Match
from games.play import writer
from games.play.match_spec import Table
from tests.support.cast import EVERY_GAME, play_out
from tests.support.entrance import download
from tests.support.rulings import Cup


def test_it_holds_what_is_mine_and_no_secret(ada, bo, cy):
    Cup(ada).enter(ada)
    match = ada.open_table(bo)
    ada.post(f"matches/{match}/chat/", text="Good luck")
    bo.post(f"matches/{match}/chat/", text="Bo's words")
    play_out(match)
    hook = Hook.objects.create(owner=ada.player, url="https://ada.test/", topics=[])
    others = bo.open_table(cy)
    data = download(ada.browser())
    assert data["account"]["name"] == "ada"
    assert [line["text"] for line in data["chat"]] == ["Good luck"]
    assert data["matches"][0]["moves"] == ada.detail(match)["moves"]
    assert data["ratings"][0]["changes"][0]["match"] == match
    assert data["entries"][0]["competition_slug"] == data["founded"][0]["slug"] == "cup"
    assert data["webhooks"][0]["url"] == hook.url
    assert len(data["tokens"]) == 1
    secrets = [hook.secret, ada.player.tokens.get().digest, ada.player.password, others, "Bo's"]
    assert [secret for secret in secrets if secret in json.dumps(data)] == []


@EVERY_GAME
def test_running_and_sealed_matches_give_nothing_away(ada, bo, cy, game):
    running = ada.open_table(bo, cy, game=game)
    players, deal = [ada.player, bo.player, cy.player], Deal.objects.create(game=game)
    sealed = play_out(writer.start_table(Table(game, 3), players, deal).id)
    data = download(ada.browser())
    assert [(m["id"], m["moves"]) for m in data["matches"]] == [(running, None), (sealed, None)]
    for match in Match.objects.all():
        assert match.seed not in json.dumps(data)
        assert match.invitation not in json.dumps(data)


def test_it_comes_in_runs_and_loses_nothing_between_them(ada, monkeypatch):
    monkeypatch.setattr(document, "RUN", 3)
    for number in range(7):
        inbox.notify([ada.player.pk], "webhook", "/", host=str(number))
    assert max(chunk.count(b'"webhook"') for chunk in document.document(ada.player)) == 3
    assert [notice["text"].split()[3] for notice in download(ada.browser())["notices"]] == list(
        "0123456"
    )


def test_it_takes_a_cookie_and_is_limited(ada):
    assert ada.http.get("/accounts/data/download/").status_code == 302
    my_data.DOWNLOADS.spend(ada.player.pk, my_data.DOWNLOADS.count)
    assert ada.browser().get("/accounts/data/download/").status_code == 429
