import copy

import pytest

from games import tasks
from games.bots import thinker
from games.bots.protocol import Answer
from games.models import Analysis, BotRun, Match, Seat
from tests.support.cast import SEED, play_out


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.postgresql
def test_an_analysed_match_tells_where_its_player_lost_most(ada, bo, private, monkeypatch):
    monkeypatch.setattr(thinker, "ask", lambda _game, _level, now, *_: Answer(now.legal[0]))
    match = play_out(ada.open_table(bots=["easy"], seed=SEED, private=private))
    assert "analyse your moves" in ada.browser().get("/players/ada/").text
    for seat in (0, 1):
        ada.post(f"matches/{match}/analysis/?seat={seat}")
    Analysis.objects.update(positions=[])
    for analysis in Analysis.objects.all():
        tasks.analyse(analysis.pk)
    while BotRun.objects.get().due_at:  # Only the person's seat has one.
        tasks.run_bot(BotRun.objects.get().pk)
    run = BotRun.objects.get()
    assert (run.seed, run.levels) == (Match.objects.get().seed, ["strong", "easy"])
    assert run.breakdown.keys() == run.seat.breakdown.keys()

    theirs = copy.deepcopy(Seat.objects.get(player=ada.player).breakdown)
    for city, more in zip(theirs["cities"], (3, 4), strict=True):
        city["parks"] += more
        city["shops"] += 1
    BotRun.objects.update(breakdown=theirs)
    sentence = "ada loses most on <strong>Parks</strong>, by 3.5 points"
    assert sentence in ada.browser().get("/players/ada/").text
    assert (sentence in bo.browser().get("/players/ada/").text) != private
