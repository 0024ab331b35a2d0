"""A refusal that had no words would be a 500, so the rules' source is read for every code."""

import ast
import re

from games import plugins
from games.boards.registry import BOARDS, COMMON_REASONS
from tests.support.cast import EVERY_GAME


def raised(game):
    """Each code that the rules name in an error, with the parameters that go with it."""
    for path in (plugins.folder(game) / "rules").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text())):
            if getattr(getattr(call, "func", None), "id", "") in ("IllegalMove", "BadNotation"):
                first = call.args[0]
                for code in (first.body, first.orelse) if isinstance(first, ast.IfExp) else [first]:
                    if isinstance(code, ast.Constant):
                        yield code.value, {keyword.arg for keyword in call.keywords}


@EVERY_GAME
def test_every_code_has_words_that_fit_its_parameters(game):
    reasons = {**COMMON_REASONS, **BOARDS[game].reasons}
    codes = list(raised(game))
    assert len(codes) > 5
    for code, parameters in codes:
        assert set(re.findall(r"%\((\w+)\)", str(reasons[code]))) <= parameters, code
