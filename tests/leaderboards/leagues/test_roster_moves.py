"""A roster whose divisions cannot all be played as they are listed."""

from collections import Counter
from html import unescape
from itertools import combinations, pairwise, product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Player
from leaderboards.competitions import stages
from leaderboards.leagues.promotion import next_ladder
from leaderboards.leagues.shape import Shape
from tests.leaderboards.leagues import kit
from tests.support.organising import Console


def fewest_moves(listed, least):
    """By trying every way to cut the list into tiers."""
    cuts = (c for tiers in range(listed[-1]) for c in combinations(range(1, len(listed)), tiers))
    return min(
        sum(tier != 1 + sum(n >= at for at in cut) for n, tier in enumerate(listed))
        for cut in cuts
        if all(b - a >= least for a, b in pairwise([0, *cut, len(listed)]))
    )


@pytest.mark.parametrize("least", [2, 3, 4, 7])
def test_the_fewest_are_moved(least):
    for sizes in [*product(range(1, 11), repeat=2), *product((1, 3, 4, 9), repeat=3)]:
        listed = [tier for tier, size in enumerate(sizes, 1) for _ in range(size)]
        if len(listed) >= least:
            roster = dict(enumerate(listed))
            ladder = next_ladder(Shape(7, least), list(roster), [], {}, roster)
            given = {who: group.tier for group in ladder for who in group.members}
            assert min(len(group.members) for group in ladder) >= least
            assert sum(given[who] != roster[who] for who in roster) == fewest_moves(listed, least)


def test_someone_with_no_division_fills_the_lowest_and_nobody_is_moved():
    roster = {who: 1 + who // 9 for who in range(12)}
    ladder = next_ladder(Shape(7, 4), range(13), [], {}, roster)
    assert [sorted(group.members) for group in ladder] == [[*range(9)], [9, 10, 11, 12]]


@pytest.mark.parametrize(
    ("top", "silent", "words", "sizes"),
    [
        (9, None, "p8 begins in division 2, not 1. {} division 2 would have 3.", [8, 4]),
        (4, "p0", "p4 begins in division 1, not 2. {} division 1 would have 3.", [4, 7]),
    ],
)
def test_the_preview_and_the_pairings_say_who_and_why(ada, top, silent, words, sizes):
    league, words = kit.league_of(ada, 0, seats=4), words.format("A division needs 4 players, and")
    names, console = [f"p{n}" for n in range(12)], Console(ada, league)
    Player.objects.bulk_create(Player(username=name) for name in names)
    lines = ["username,division", *(f"{name},{1 + (n >= top)}" for n, name in enumerate(names))]
    file = SimpleUploadedFile("roster.csv", "\n".join(lines).encode())
    preview = console.press("roster/", "preview", file=file)
    assert (words in preview.text) == ("If everyone accepts" in preview.text) == (not silent)
    assert not league.entries.exists()
    console.press("roster/", "invite", stamp=preview.context["stamp"])
    for name in reversed(names):
        if name != silent:
            kit.enter(league, name)
    page = unescape(console.get("pairings/").text)
    assert words in page
    assert ("There is 1 unanswered invitation." in page) == bool(silent)
    tiers = dict(
        stages.start_next(league).placements.values_list("entry__player__username", "tier")
    )
    assert [count for _, count in sorted(Counter(tiers.values()).items())] == sizes
    assert words.startswith(f"{words[:2]} begins in division {tiers[words[:2]]}")
