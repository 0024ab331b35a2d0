from typing import Any

from django.utils.translation import gettext_lazy as _

from games.sdk.board import Categories, Played, Recap

_PARTS = {
    "total": _("Left city · right city"),
    "shops": _("Shops"),
    "factories": _("Factories"),
    "taverns": _("Taverns"),
    "offices": _("Offices"),
    "parks": _("Parks"),
    "houses": _("Houses"),
}
_BUILDINGS = {
    "S": _("Shop"),
    "F": _("Factory"),
    "P": _("Park"),
    "O": _("Office"),
    "H": _("House"),
    "D": _("Drink tavern"),
    "E": _("Food tavern"),
    "M": _("Music tavern"),
    "B": _("Bed tavern"),
}


def recap(played: Played) -> Recap:
    cities = played.breakdown["cities"]
    picks = [move["tiles"] for move in played.moves if move["type"] == "pick"]
    return Recap(
        [(name, " · ".join(str(city[part]) for city in cities)) for part, name in _PARTS.items()],
        [(_("Pick %d") % n, [_name(tile) for tile in tiles]) for n, tiles in enumerate(picks, 1)],
        [city["grid"].replace("/", " ") for city in cities],
    )


def _name(tile: str) -> str:
    return " + ".join(str(_BUILDINGS[building]) for building in tile.replace("/", ""))


def _mean_city(breakdown: Any) -> dict[str, float]:
    left, right = breakdown["cities"]
    return {part: (left[part] + right[part]) / 2 for part in CATEGORIES.names}


CATEGORIES = Categories(
    _("Points in a city"),
    {part: name for part, name in _PARTS.items() if part != "total"},
    _mean_city,
)
