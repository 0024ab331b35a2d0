import pytest
from django.utils import timezone

from leaderboards import rulings
from leaderboards.competitions import entries, stages
from leaderboards.competitions.models import Competition
from leaderboards.console import preview
from tests.support.cast import play_out
from tests.support.organising import Console, found, names, tables


def proposed(competition):
    return [[str(entry) for entry in p.lineup] for p in preview.of(competition).pairings]


def swap(console, competition, *players):
    chosen = competition.entries.filter(player__username__in=players)
    return console.press("pairings/", "swap", entry=[entry.pk for entry in chosen])


@pytest.mark.parametrize("kind", ["event", "league"])
def test_a_swap_holds_at_every_table_and_is_what_starts(ada, kind):
    cup = found(ada, kind, entrants=8)
    console, before = Console(ada, cup), proposed(cup)
    one, other = before[0][0], before[-1][0]
    stamp = swap(console, cup, one, other).context["preview"].stamp
    console.press("pairings/", "start", stamp=stamp)
    traded = [[{one: other, other: one}.get(name, name) for name in table] for table in before]
    assert traded != before
    assert [names(match) for match in tables(cup)] == [t for t in traded if len(t) > 1]


def test_the_schedule_starts_the_edited_pairings_too(ada):
    cup = found(ada, entrants=6)
    before = proposed(cup)
    swap(Console(ada, cup), cup, before[0][0], before[1][0])
    edited = proposed(cup)
    Competition.objects.update(starts_at=timezone.now())
    stages.sweep()
    assert [names(match) for match in tables(cup)] == edited != before


def test_teams_are_swapped_whole(ada):
    cup = found(ada, entrants=6, game="link-city", format="same-deal")
    before = proposed(cup)
    swap(Console(ada, cup), cup, "p0", "p4")
    assert proposed(cup) == before[::-1]


def test_a_draft_never_seats_one_who_has_left(ada, bo):
    cup = found(ada, entrants=6)
    console = Console(ada, cup)
    stamp = swap(console, cup, "p0", "p5").context["preview"].stamp
    entries.leave(cup, cup.entries.get(player__username="p0").player)
    entries.join(cup, bo.player)
    page = console.press("pairings/", "start", stamp=stamp)
    assert "have changed since you looked" in page.text
    assert page.context["preview"].outdated
    stages.start_next(cup)
    seated = sorted(name for match in tables(cup) for name in names(match))
    assert seated == ["bo", "p1", "p2", "p3", "p4", "p5"]


def test_a_ruling_on_a_result_drops_the_edits(ada):
    cup = found(ada, entrants=3)
    stages.start_next(cup)
    match = play_out(tables(cup)[0].id)
    stages.end_if_played(cup)
    assert swap(Console(ada, cup), cup, "p0", "p1").context["preview"].edited
    rulings.issue(match, ada.player, "void", "A mistake")
    assert preview.of(cup)[1:] == (False, True)


@pytest.mark.sqlite_only
@pytest.mark.parametrize(("entrants", "too_few"), [(1, True), (8, False)])
def test_with_too_few_to_pair_the_next_step_is_to_invite(ada, entrants, too_few):
    found(ada, "event", entrants=entrants)
    first, pairings = (
        ada.browser().get(f"/events/cup/console/{page}").text for page in ("", "pairings/")
    )
    assert ["Invite players" in page for page in (first, pairings)] == [too_few] * 2
    assert ("Preview the pairings" in first) != too_few
