"""Whatever our own parsers are given, they give a value or a refusal in words, and nothing else."""

import io
import json
import zipfile
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from accounts.lib import spreadsheets
from accounts.lib.errors import RequestError
from accounts.lib.parsing import read_json, shaped
from games.boards.registry import in_words
from games.builtin.cities.board import calculator as cities
from games.builtin.link_city.board import packs
from games.builtin.two_cities.board import calculator as two_cities
from games.rules.protocol import IllegalMove
from games.rules.registry import GAMES
from games.schemas import MoveRequest
from games.testing.playouts import Table, as_json, as_plain, playout
from leaderboards.files import naming, roster
from tests.support.cast import EVERY_GAME, refusal
from tests.support.history import quick

ODD_VALUES = [
    None,
    True,
    0,
    -1,
    4,
    10**9,
    2**63,
    -(10**30),
    0.5,
    1e308,
    "",
    "\0",
    "%(x)s",
    "ß" * 99,
]
ODD_BYTES = [b"\0", b'"', b",", b"\r", b"\n", b"\t", b"\xff", b"\xcc\x81", b"\\ud800", b"9" * 30]


def texts(*pieces):
    """Mostly made of the notation's own pieces, or it would all be refused at the first letter."""
    piece = st.sampled_from(pieces)
    return st.lists(st.one_of(piece, piece, piece, st.text(max_size=2)), max_size=30).map("".join)


def damaged(raw, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(raw) + 1)
        put = chance.choice([*ODD_BYTES, b"", chance.randbytes(1), raw[at : at + 9] * 2])
        raw = raw[:at] + put + raw[at + chance.randrange(4) :]
    return raw


def twisted(value, chance):
    """The same JSON with one part changed."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return chance.choice([*ODD_VALUES, [value], {"type": value}, [value] * 30, {}])
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = twisted(value[key], chance)
    return copy


@EVERY_GAME
def test_moves(game):
    table, chance, ends = Table(game, GAMES[game].version, 3), Random(0), set()
    for state, seat, move, _ in chance.choices(list(playout(table).steps()), k=3000):
        plain = twisted(as_plain(move), chance) if chance.random() < 0.7 else None
        sent = json.dumps({"turn": 0, "move": plain or as_plain(move)}).encode()
        try:
            request = shaped(
                read_json(sent if plain else damaged(sent, chance)), MoveRequest, "body"
            )
            chosen = shaped(request.move, table.rules.move_type, "move")
            table.rules.apply(state, seat, chosen)
        except RequestError as refused:
            ends.add(refused.code)
        except IllegalMove as error:
            ends.add(in_words(game, error).encode() and "illegal")
        else:
            assert as_json(chosen) in map(as_json, table.listed(state, seat))
    assert ends == {"invalid", "illegal"}


@given(st.lists(texts(*"SFPOHDEMB./", "SSSS/", "hhom/"), min_size=1, max_size=7))
@pytest.mark.slow
def test_cities_of_between_two_cities(written):
    with suppress(RequestError):
        answer = two_cities.calculate(two_cities.Question(written, explain=True))
        assert len(answer["cities"]) == len(written)


SPACES = st.sampled_from(["R0", "y4", "Gm", "B*", "w", "p", ".", "w:ship", "p:tree"])


@given(st.data(), st.integers(1, 11), st.integers(1, 11), st.randoms(use_true_random=False))
def test_a_city_of_cities(data, width, height, chance):
    row = st.lists(SPACES, min_size=width, max_size=width).map(" ".join)
    rows = data.draw(st.lists(row, min_size=height, max_size=height))
    spoilt = damaged("/".join(rows).encode(), chance).decode(errors="replace").split("/")
    for written in (rows, spoilt):
        with suppress(RequestError):
            answer = cities.calculate(cities.Question(written, list(cities.CARDS)))
            assert answer["cards"] == sum(answer["card_points"].values())
            assert max(width, height) <= 10 or written is spoilt


def test_cursors(ada, bo, stranger):
    made, chance = [quick(ada, bo) for _ in range(2)], Random(0)
    pieces = ["h", "H", "0", "1", "2", "9" * 18, "-", "+", " ", "\n", "\0", "_", "١", "²", "e", "."]  # noqa: RUF001
    for cursor in {"h" + "".join(chance.choices(pieces, k=n % 3 + 1)) for n in range(200)}:
        response = stranger.get("matches/", cursor=cursor)
        digits = cursor[1:]
        if digits.isascii() and digits.isdigit() and int(digits) <= len(made):
            assert [each["id"] for each in response.json()["results"]] == made[int(digits) :]
        else:
            assert refusal(response) == (400, "invalid")


SHEETS = texts(
    *'",;|\t\r\n\0 ', "username", "team", "word", "front", "ada", "007", "1e999", "sep=", "# "
)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])


@pytest.mark.django_db
@settings(max_examples=400)
@given(SHEETS, ENCODINGS)
@pytest.mark.slow
def test_rosters_as_text(text, encoding):
    with suppress(RequestError):
        for line in roster.read(text.encode(encoding, errors="replace")).lines:
            assert not {"\0", "\n"} & {*line.name, *line.team, *line.division}
            naming.number(line.name)


@pytest.mark.parametrize("mark", ['"', " ", "\0", "\\", "é", "\u2028"])
def test_any_mark_may_be_declared_to_part_the_cells(mark):
    with suppress(RequestError):
        assert spreadsheets.rows(f"sep={mark}\nada")[0].cells == ["ada"]


def test_rosters_as_workbooks(db):
    book, whole, chance, ends = Workbook(), io.BytesIO(), Random(0), set()
    for row in (["username", "division"], ["ada", 1], [7, 2.5]):
        book.active.append(row)
    book.save(whole)
    with zipfile.ZipFile(whole) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(150):
        victim, file = chance.choice(list(parts)), io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, damaged(part, chance) if name == victim else part)
        try:
            ends.add(bool(roster.read(file.getvalue()).lines))
        except RequestError as refused:
            ends.add(refused.code)
    assert ends == {True, "invalid"}


@settings(max_examples=200)
@given(SHEETS, st.sampled_from("\n,;\t"), st.booleans())
def test_word_packs(noise, mark, listed):
    words = [noise, *(f"place {n}" for n in range(60))]
    with suppress(RequestError):
        pack = packs.clean_options({"words": words if listed else mark.join(words)})["words"]
        assert len({word.casefold() for word in pack}) == len(pack) >= 56
        assert all(0 < len(word) <= 30 and "\0" not in word for word in pack)
        assert packs.clean_options({"words": pack})["words"] == pack
