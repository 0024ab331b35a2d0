import signal
from datetime import timedelta

import pytest

from accounts.lib.rate_limits import Limit
from games import limits, tasks
from games.bots import thinker
from games.bots.registry import judge_of
from games.jobs import claims
from games.jobs.analysis import CLAIM_TIMEOUT, TRIES
from games.models import Analysis
from games.rules.registry import GAMES
from games.testing.playouts import as_plain
from tests.support.cast import SEED, Person, play_out, refusal
from tests.support.waiting import until

JUDGED = [game for game in GAMES if judge_of(game)]


def ask(person, match):
    return person.post(f"matches/{match}/analysis/")


def read(person, match):
    return person.get(f"matches/{match}/analysis/").json()


@pytest.fixture
def asked(ada, bo):
    match = play_out(ada.open_table(bo, seed=SEED))
    assert ask(ada, match).status_code == 202
    return match, Analysis.objects.get().pk


def test_whoever_sees_the_replay_shares_one_analysis_of_any_seat(ada, bo, cy, stranger):
    match = ada.open_table(bo, seed=SEED)
    route = f"matches/{match}/analysis/"
    assert refusal(ask(ada, match)) == (409, "not_finished")
    play_out(match)
    assert refusal(stranger.post(f"{route}?seat=0"))[0] == 401
    assert refusal(ask(cy, match)) == (403, "not_seated")
    assert refusal(cy.post(f"{route}?seat=2")) == (400, "invalid")
    assert refusal(cy.post(f"{route}?sat=0")) == (400, "invalid")
    assert cy.post(f"{route}?seat=0").json()["status"] == "working"
    assert ask(ada, match).json() == stranger.get(route, seat=0).json()
    assert Analysis.objects.get().seat.player == ada.player
    assert refusal(bo.get(route)) == (404, "not_found")
    assert 'id="analysis"' in stranger.browser().get(f"/matches/{match}/replay/").text


def test_a_private_match_needs_its_invitation(ada, bo, cy):
    match = play_out(ada.open_table(bo, private=True))
    route, key = f"matches/{match}/analysis/?seat=1", ada.detail(match)["invitation"]
    assert refusal(cy.post(route)) == (404, "not_found")
    assert cy.post(f"{route}&invitation={key}").status_code == 202
    assert refusal(cy.get(f"matches/{match}/analysis/", seat=1)) == (404, "not_found")


def test_the_site_makes_only_so_many_at_once(ada, asked, monkeypatch):
    monkeypatch.setattr(limits, "ANALYSES_AT_ONCE", 2)
    route, guest = f"matches/{asked[0]}/analysis/", Person("guest", is_guest=True)
    assert refusal(guest.post(f"{route}?seat=1")) == (429, "throttled")
    assert guest.post(f"{route}?seat=0").status_code == 202
    assert ada.post(f"{route}?seat=1").status_code == 202


def test_a_game_without_a_judge_has_none(ada, bo):
    match = play_out(ada.open_table(bo, game="link-city"))
    assert refusal(ask(ada, match)) == (409, "no_analysis")
    assert 'id="analysis"' not in ada.browser().get(f"/matches/{match}/replay/").text


def test_new_analyses_are_limited_and_asking_again_is_free(ada, bo, settings, monkeypatch):
    first, second = (play_out(ada.open_table(bo)) for _ in range(2))
    settings.THROTTLE = True
    monkeypatch.setattr(limits, "ANALYSES", Limit("analyses", 1, 10**9))
    assert [ask(ada, match).status_code for match in (first, first, second)] == [202, 202, 429]
    assert Analysis.objects.count() == 1


def test_a_seat_that_never_chose_has_an_empty_analysis(ada, bo):
    match = ada.open_table(bo)
    ada.post(f"matches/{match}/resign/")
    ask(ada, play_out(match))
    tasks.analyse(Analysis.objects.get().pk)
    assert (read(ada, match)["status"], read(ada, match)["decisions"]) == ("done", [])


@pytest.mark.parametrize("game", JUDGED)
def test_the_judge_is_given_what_the_seat_saw_then(ada, bo, game, monkeypatch):
    match = ada.open_table(bo, game=game, seed=SEED)
    mover = (ada, bo)[ada.view(match)["awaiting"][0]]
    then, given, real = mover.view(match), [], thinker.ask_review
    mover.move(match)
    monkeypatch.setattr(thinker, "ask_review", lambda *what: given.append(what) or real(*what))
    ask(mover, play_out(match))
    tasks.analyse(Analysis.objects.get().pk)

    ((_game, facing, _move),) = given
    assert as_plain(facing.view) == then["view"]
    (decision,) = read(mover, match)["decisions"]
    assert (decision["n"], decision["move"]) == (0, then["legal"][0])
    assert decision["best"] in then["legal"]
    assert 20 < decision["expected"] < 200
    assert real(*given[0]) == real(*given[0])


def test_the_costliest_moments_are_the_three_worst_that_stand_clear_of_noise(ada, asked):
    costs = [(2, True), (9, False), (5, True), (1, True), (3, True)]
    Analysis.objects.update(
        decisions=[
            {"n": n, "move": {}, "best": {}, "cost": cost, "error": 0, "flagged": flagged}
            for n, (cost, flagged) in enumerate(costs)
        ]
    )
    assert read(ada, asked[0])["costliest"] == [2, 4, 0]


def test_a_claimed_step_is_left_alone_until_the_claim_runs_out(ada, asked, later):
    match, analysis = asked
    assert claims.claim(Analysis.objects.all(), CLAIM_TIMEOUT)
    tasks.analyse(analysis)
    assert read(ada, match)["done"] == 0
    assert claims.overdue(Analysis.objects.all()) == []
    later(CLAIM_TIMEOUT + Analysis.GRACE + timedelta(seconds=1))
    assert claims.overdue(Analysis.objects.all()) == [Analysis(pk=analysis)]
    assert claims.overdue(Analysis.objects.all()) == []


def test_a_judge_that_keeps_failing_ends_it_until_it_is_asked_for_again(ada, asked, monkeypatch):
    match, analysis = asked
    with monkeypatch.context() as patch:
        patch.setattr(thinker, "REVIEW_TIME_LIMIT", 0)
        for _ in range(TRIES + 1):
            tasks.analyse(analysis)
    assert read(ada, match)["status"] == "failed"
    assert ask(ada, match).json()["status"] == "working"
    tasks.analyse(analysis)
    assert read(ada, match)["done"] == 1


@pytest.mark.sqlite_only
def test_the_real_worker_carries_on_after_the_server_is_killed(own_server):
    (ada,) = own_server.players(1)
    match = ada.open_table(bots=["easy"] * 2, seed=SEED)
    route, played = f"matches/{match}/analysis/", []
    while len(played) < 9:
        view = until(lambda: (view := ada.view(match))["legal"] and view)
        ada.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][0])
        played.append(view["legal"])
    ada.post(f"matches/{match}/resign/")
    ada.finished(match)

    ada.post(route)
    early = until(lambda: (report := ada.get(route))["done"] and report, seconds=180)
    own_server.stop(signal.SIGKILL)
    assert early["status"] == "working"
    own_server.start()
    report = until(lambda: (report := ada.get(route))["status"] == "done" and report, seconds=180)
    assert report["decisions"][: early["done"]] == early["decisions"]
    assert [each["move"] for each in report["decisions"]] == [m[0] for m in played if len(m) > 1]
    assert not own_server.errors()
