import pytest
from django.db import transaction
from django.db.models import F

from games.history.verify import difference
from games.models import Match, Move, Seat
from games.rules.registry import GAMES
from tests.support.cast import EVERY_GAME, play_out

TAMPERING = {
    "score": lambda: Seat.objects.update(score=F("score") + 1),
    "place": lambda: Seat.objects.update(place=2),
    "forfeit": lambda: Seat.objects.update(forfeit="resigned"),
    "lost move": lambda: Move.objects.last().delete(),
    "garbled move": lambda: Move.objects.update(move={}),
    "seed": lambda: Match.objects.update(seed="0" * 64),
    "status": lambda: Match.objects.update(status="playing"),
}


@EVERY_GAME
def test_any_tampering_is_found(ada, bo, game, subtests):
    play_out(ada.open_table(bo, game=game))
    assert difference(Match.objects.get()) is None
    for name, tamper in TAMPERING.items():
        with subtests.test(name), transaction.atomic():
            tamper()
            assert difference(Match.objects.get())
            transaction.set_rollback(True)


@EVERY_GAME
def test_an_old_match_keeps_its_own_rules_version(ada, bo, game, monkeypatch):
    old = ada.open_table(bo, game=game)
    version = GAMES[game].version
    monkeypatch.setitem(GAMES[game].versions, version + 1, pytest.fail)
    assert ada.detail(play_out(old))["rules_version"] == version
    assert difference(Match.objects.get()) is None
