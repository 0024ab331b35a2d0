"""The limits that the docs state, with their figures. `test_limits.py` runs this under a cap."""

import gc
import io
import time
import zipfile
from contextlib import suppress

import pytest
from django.urls import get_resolver
from openpyxl import Workbook

from accounts.lib.concurrency_limits import AtOnce
from accounts.lib.errors import RequestError
from accounts.lib.parsing import read_json
from accounts.lib.rate_limits import BatchedLimit, Limit
from games.api.serializers import Limited
from games.builtin.cities.board import calculator as cities
from games.builtin.link_city.board import packs
from games.builtin.two_cities.board import calculator as two_cities
from games.chat import match_chat
from games.clocks.pace import DAY, Clock
from leaderboards.console import announcements
from leaderboards.files import naming, roster
from tests.support.cast import refusal
from tests.support.organising import found

KB, MB = 1024, 1024 * 1024
# Accents in the wrong order, which Unicode's normal form sorts one step at a time.
ACCENTS = "\u0301\u0316"


def pack(count, longest=5):
    return packs.clean_options({"words": ["x" * longest, *map(str, range(count - 1))]})


def workbook(sheets=1, unpacked=0, rows=""):
    book, plain, file = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["ada"])
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, old.read(name).replace(b"</sheetData>", f"{rows}</sheetData>".encode())
            )
        new.writestr("padding", b" " * (unpacked - sum(part.file_size for part in new.infolist())))
    return file.getvalue()


def padded_roster(size):
    return (b"ada\n" + (b"# " + b"x" * 997 + b"\n") * 1100)[:size]


# What to try with a size, the size that is just allowed, and the step that is one too far.
SIZES = {
    "bytes of JSON": (lambda n: read_json(b"{}".ljust(n)), 64 * KB, 1),
    "depth of JSON": (lambda n: read_json(b'{"a":' * n + b"0" + b"}" * n), 16, 1),
    "rows of two cities": (
        lambda n: two_cities.calculate(two_cities.Question(["/".join("S" * n)])),
        4,
        1,
    ),
    "columns of two cities": (lambda n: two_cities.calculate(two_cities.Question(["S" * n])), 4, 1),
    "rows of a city": (lambda n: cities.calculate(cities.Question(["p " * 10] * n)), 10, 1),
    "columns of a city": (lambda n: cities.calculate(cities.Question(["w " * n] * 10)), 10, 1),
    "fewest words": (pack, 56, -1),
    "most words": (pack, 500, 1),
    "letters of a word": (lambda n: pack(56, n), 30, 1),
    "bytes of a roster": (lambda n: roster.read(padded_roster(n)), MB, 1),
    "players of a roster": (lambda n: roster.read(b"ada\n" * n), 2000, 1),
    "lines of a roster": (lambda n: roster.read(b"ada" + b"\n" * n), 100_000, 1),
    "cells": (lambda n: roster.read(workbook(rows=f"<row>{'<c/>' * n}</row>")), 299_000, 1000),
    "sheets": (lambda n: roster.read(workbook(sheets=n)), 10, 1),
    "bytes unpacked": (lambda n: roster.read(workbook(unpacked=n)), 5 * MB, 1),
    "least bank": (Clock, 1, -0.001),
    "most bank": (Clock, 30 * DAY, 1),
    "most increment": (lambda n: Clock(60, n), 30 * DAY, 1),
}

# The costliest things that fit within the limits.
WORST = {
    "a wide list": lambda: read_json(b'{"a":[' + b"[]," * 21_000 + b"0]}"),
    "a long number": lambda: read_json(b'{"a":' + b"9" * 65_000 + b"}"),
    "a word of accents": lambda: packs.clean_options({"words": "e" + ACCENTS * 16_000}),
    "a pack of commas": lambda: packs.clean_options({"words": "word" + ",a" * 32_000}),
    "short lines": lambda: roster.read(b"a\n" * (MB // 2)),
    "blank cells": lambda: roster.read(b"username" + b"," * (MB - 8)),
    "quotes": lambda: roster.read(b'"' * MB),
    "cells of accents": lambda: roster.read(("e" + ACCENTS * 60_000 + "\n").encode() * 4),
    "signs that become accents": lambda: naming.number(
        roster.read(("e" + "\uff9e\u0301" * 60_000).encode()).lines[0].name
    ),
    "sheets that end on the last row": lambda: roster.read(workbook(10, rows='<row r="1048576"/>')),
    "a sheet of empty cells": lambda: roster.read(
        workbook(rows=f"<row>{'<c/>' * 1_250_000}</row>")
    ),
}


@pytest.fixture(autouse=True)
def _at_most_a_few_seconds_of_a_core():
    began = time.process_time()
    yield
    assert time.process_time() - began < 10


@pytest.mark.parametrize("name", SIZES)
def test_a_size(db, name):
    attempt, allowed, step = SIZES[name]
    assert attempt(allowed) is not None
    with pytest.raises(RequestError):
        attempt(allowed + step)


@pytest.mark.parametrize("name", WORST)
def test_the_worst_that_fits(db, name):
    with suppress(RequestError):
        WORST[name]()


def test_lengths_of_pages_and_lines(ada, bo):
    assert Limited.read({"limit": 1000})
    assert refusal(ada.get("matches/", limit=1001)) == (400, "invalid")
    match, league = ada.open_table(bo), found(ada, "league")
    for write, where, most in (
        (match_chat.say, match, 500),
        (announcements.announce, league, 1000),
    ):
        write(where, ada.player, "é" * most)
        with pytest.raises(RequestError, match=str(most)):
            write(where, ada.player, "é" * (most + 1))


def test_every_rate_and_every_number_at_once():
    assert get_resolver().url_patterns  # Importing the routes brings in every limit.
    gc.unfreeze()  # Or it would not list what was there before the first test.
    limits = [each for each in gc.get_objects() if type(each) in (Limit, BatchedLimit, AtOnce)]
    assert {"requests", "exports", "rosters"} <= {limit.name for limit in limits}
    for limit in limits:
        use = limit.spend if isinstance(limit, Limit) else limit.take
        for _ in range(limit.count):
            use("ada")
        with pytest.raises(RequestError, match=f"limit is {limit.count}"):
            use("ada")
        use("bo")
