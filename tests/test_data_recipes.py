"""The DuckDB query and the pandas example of the docs, over real dumps."""

import re
from importlib.util import find_spec
from pathlib import Path

import pytest

from games.management.commands import dump_history
from games.rules.registry import GAMES
from tests.support.cast import Person
from tests.support.history import quick
from tests.support.needs import missing

pytestmark = [pytest.mark.sqlite_only, pytest.mark.slow]

PAGE = Path(__file__).parents[1] / "docs/programs/data.md"


def recipe(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE.read_text(), re.DOTALL)[1]


def test_both_agree_with_the_site(ada, bo, tmp_path, monkeypatch):
    if not (find_spec("duckdb") and find_spec("pandas")):
        missing("duckdb and pandas")
    import duckdb

    details = [ada.detail(quick(ada, bo, game=game)) for game in GAMES]
    voided = quick(ada, bo, game="cities")
    Person("steward", is_staff=True).post(f"matches/{voided}/rulings/", action="void", reason="No.")
    monkeypatch.chdir(tmp_path)
    dump_history.Command().handle(folder=tmp_path / "dumps")

    scores = [(m["game"], 2, s["seat"], 1, s["score"]) for m in details for s in m["seats"]]
    with duckdb.connect() as database:
        assert database.sql(recipe("sql")).fetchall() == sorted(scores)

    exec(recipe("python"), made := {})
    figures = {each["id"]: each["rows"] for each in ada.get("stats/cities/").json()["figures"]}
    assert made["cards"].mean().to_dict() == {row["id"]: row["value"] for row in figures["cards"]}
