import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.builtin.two_cities.rules.notation import read, write
from games.rules.protocol import BadNotation


def test_rows_run_from_the_top():
    assert read("S./.H") == {(0, 0): "S", (1, 1): "H"}


def test_case_and_white_space_do_not_matter():
    assert read(" s. /\n.h ") == read("S./.H")


def test_a_city_is_written_from_its_top_left_corner():
    assert write({(-1, -2): "S", (0, -1): "H"}) == "S.../.H../..../...."
    assert write({}) == "..../..../..../...."


@pytest.mark.parametrize(
    ("text", "code", "params"),
    [
        ("S/S/S/S/S", "too_many_rows", {"rows": 5}),
        ("SSSS/SSSSS", "row_too_long", {"row": 2, "cells": 5}),
        ("SS/S", "uneven_row", {"row": 2}),
        ("SS/", "uneven_row", {"row": 2}),
        ("", "uneven_row", {"row": 1}),
        ("SS/SX", "unknown_building", {"row": 2, "letter": "'X'"}),
        ("\ud800", "unknown_building", {"row": 1, "letter": r"'\ud800'"}),
    ],
    ids=ascii,
)
def test_a_mistake_is_named_and_located(text, code, params):
    with pytest.raises(BadNotation) as refusal:
        read(text)
    assert (refusal.value.code, refusal.value.params) == (code, params)


@given(st.text(max_size=20) | st.text("SFhd./ ß", max_size=20))
def test_any_text_is_a_city_that_keeps_its_buildings_or_is_refused(text):
    try:
        grid = read(text)
    except BadNotation:
        return
    letters = [letter.upper() for letter in text if letter.isalpha()]
    assert list(read(write(grid)).values()) == letters
