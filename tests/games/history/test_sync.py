"""Mirrors that follow the history while it is written from several threads."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connections

from games.history import feed
from games.models import Deal, Match
from games.play import writer
from tests.support.cast import Person
from tests.support.history import body, parsed, quick

FILTERS = [{}, {"player": "bo"}, {"game": "link-city", "since": "2020-01-01"}]
ONE_LOOP = threading.Lock()
"""A server reads every export on one event loop, and here each thread would have its own."""


class Mirror:
    def __init__(self, filters):
        self.reader, self.filters, self.matches, self.cursor = Person(), filters, {}, "h0"

    def keep(self, match):
        self.matches[match["id"]] = {k: v for k, v in match.items() if k not in ("moves", "cursor")}


class Poller(Mirror):
    def step(self):
        page = self.reader.get("matches/", cursor=self.cursor, limit=2, **self.filters).json()
        for match in page["results"]:
            self.keep(match)
        self.cursor = page["cursor"]
        return page["next"]


class Resumer(Mirror):
    """Its connection is always cut after three lines."""

    def step(self):
        response = self.reader.get("matches/export/", cursor=self.cursor, **self.filters)
        with ONE_LOOP:
            lines = parsed(body(response))
        assert (lines[-1]["cursor"] if lines else self.cursor) == response["Plaza-Last-Cursor"]
        assert len({line["id"] for line in lines}) == len(lines)
        for line in lines[:3]:
            self.keep(line)
            self.cursor = line["cursor"]
        return self.cursor != response["Plaza-Last-Cursor"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_mirrors_end_equal_to_the_server(ada, bo, cy, settings, monkeypatch):
    settings.THROTTLE = False
    monkeypatch.setattr(feed, "RUN", 2)
    made = [quick(ada, (bo, cy)[n % 2], score=False) for n in range(8)]
    made += [quick(ada, bo, game="two-cities", score=False)]
    made += [quick(host, bots=["easy"], daily=True, score=False) for host in (ada, bo)]
    private = quick(ada, bo, private=True, score=False)
    everything = [*made, private]
    mirrors = [kind(filters) for kind in (Poller, Resumer) for filters in FILTERS]

    def write(seed):
        chance, finished = random.Random(seed), []
        with closing(connections["default"]):
            for match in chance.sample(everything, len(everything)):
                writer.finish(match)
                finished.append(match)
                places = chance.choice([None, [1, 2], [2, 1]])
                writer.correct(chance.choice(finished), chance.random() < 0.4, places)
                if len(finished) == 6:
                    writer.unseal(Deal.objects.get().pk)

    def follow(mirror):
        with closing(connections["default"]):
            while not all(writer.done() for writer in writers):
                mirror.step()
            while mirror.step():
                pass
            mirror.step()

    with ThreadPoolExecutor(9) as pool:
        writers = [pool.submit(write, seed) for seed in range(3)]
        for task in [*writers, *[pool.submit(follow, mirror) for mirror in mirrors]]:
            task.result()

    stored = Match.objects.filter(pk__in=made)
    wanted = [stored, stored.filter(seats__player=bo.player), stored.filter(game="link-city")]
    for mirror, matches in zip(mirrors, wanted * 2, strict=True):
        server = Mirror({})
        for match in matches:
            server.keep(server.reader.detail(match.id))
        assert mirror.matches == server.matches
