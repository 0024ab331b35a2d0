"""What the API and the pages say today, for `tests/support/stored_facts.py` to ask again."""

from typing import Any


class Facts:
    def __init__(self) -> None:
        self.answers: list[dict[str, Any]] = []
        self.pages: list[dict[str, Any]] = []

    def answer(self, person: Any, path: str, keys: str) -> Any:
        """Notes only these keys, at any depth, since a later version may reword the rest."""
        kept = _only(accepted(person.get(path)), keys.split())
        missing = [key for key in keys.split() if f"'{key}':" not in repr(kept)]
        assert not missing, f"{path} has no {missing}"
        self.answers.append({"reader": person.name, "path": path, "holds": kept})
        return kept

    def page(self, person: Any, path: str, *shows: str, **more: Any) -> None:
        self.pages.append({"reader": person.name, "path": path, "shows": shows, **more})


def accepted(response: Any) -> Any:
    assert response.status_code < 300, response.text
    return response.json()


def _only(found: Any, keys: list[str]) -> Any:
    if isinstance(found, dict):
        return {key: _only(value, keys) for key, value in found.items() if key in keys}
    return [_only(each, keys) for each in found] if isinstance(found, list) else found
