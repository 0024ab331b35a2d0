from typing import Any

from django.http import HttpRequest

from games.boards.registry import BOARDS


def boards(request: HttpRequest) -> dict[str, Any]:
    return {"boards": list(BOARDS.values())}
