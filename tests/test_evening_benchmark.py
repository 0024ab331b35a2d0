"""How `benchmarks.evening` judges what it saw. Nothing here is timed."""

import asyncio
from types import SimpleNamespace

import httpx
import pytest

from benchmarks.evening.bystanders import Wait, Waits
from benchmarks.evening.event import arrival_row, moves_row
from benchmarks.evening.trial import SMALL, Trial
from benchmarks.evening.visitor import RefusedError, Visitor

QUICK = [Wait(n, 0.01) for n in range(100)]


@pytest.mark.parametrize(
    ("waits", "met"),
    [
        (QUICK, True),
        ([*QUICK, Wait(0, 0.9)], True),
        ([*QUICK, Wait(0, 0.3), Wait(0, 0.3)], False),
        ([*QUICK, Wait(0, 1.1)], False),
        ([*QUICK, Wait(0, 0.01, "ConnectionClosedError")], False),
        ([], False),
    ],
)
def test_moves_meet_their_aim_only_if_all_were_made_in_time(waits, met):
    assert moves_row("Moves", Waits(waits), p99_too=True)[3] is met


def test_a_move_that_was_already_waiting_counts_against_a_start():
    before, stalled, after = Wait(1, 0.01), Wait(9, 30), Wait(40, 0.01)
    assert Waits([before, stalled, after]).during([(10, 15)]).every == [stalled]


@pytest.mark.parametrize(("taken", "met"), [([1, 2], True), ([1], False), ([], False)])
def test_everyone_must_get_in(taken, met):
    assert arrival_row("people", taken, 2)[3] is met


def test_refusals_are_counted_and_tried_again_only_while_that_might_help():
    trial = Trial(SimpleNamespace(server=SimpleNamespace(url="http://127.0.0.1")), SMALL)
    statuses = iter([429, 403])

    async def ask():
        async with Visitor(trial, "ada") as visitor:
            refusing = httpx.MockTransport(
                lambda _: httpx.Response(next(statuses), headers={"Retry-After": "0"})
            )
            visitor.http = httpx.AsyncClient(base_url=trial.url, transport=refusing)
            await visitor.request("Page", "GET", "/")

    with pytest.raises(RefusedError, match="Page, 403"):
        asyncio.run(ask())
    assert trial.trouble == {"Page, 429": 1, "Page, 403": 1}
