from typing import Any
from unicodedata import normalize

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.builtin.link_city.board.content import TITLE_NAMES, called
from games.builtin.link_city.rules.city import TITLES, City, Place
from games.builtin.link_city.rules.state import Reveal, State
from games.sdk.board import Categories, Played, Recap

_ROUND = pgettext_lazy("within a match", "Round %d")


def recap(played: Played) -> Recap:
    state: State = played.state
    return Recap(
        [
            (_("Title"), str(TITLE_NAMES[played.breakdown["title"]])),
            (_("Places matched"), sum(reveal.matches for reveal in state.reveals)),
            (_("Perfect rounds"), sum(reveal.perfect for reveal in state.reveals)),
        ],
        [(_ROUND % n, _guesses(reveal)) for n, reveal in enumerate(state.reveals, 1)],
        [_diagram(state.city)],
    )


def _guesses(reveal: Reveal) -> list[str]:
    pairs = zip(reveal.plan, reveal.guess, strict=True)
    return [
        f"✓ {called(plan)}"
        if plan == guess
        else _("✗ %(plan)s, taken for %(guess)s") % {"plan": called(plan), "guess": called(guess)}
        for plan, guess in sorted(pairs, key=lambda pair: normalize("NFD", called(pair[0])))
    ]


def _diagram(city: City) -> str:
    """As `diagrams.js` reads it."""

    def word(place: Place) -> str:
        marked = {"miss": f"miss:{place.name}", "bonus": f"bonus:{place.name}:{place.facing}"}
        return marked.get(place.kind, place.name)

    words = {place.cell: word(place) for place in city}
    xs, ys = (range(min(along), max(along) + 1) for along in zip(*words, strict=True))
    return "/".join(",".join(words.get((x, y), "") for x in xs) for y in ys)


def _counts(breakdown: Any) -> dict[str, float]:
    rounds = breakdown["rounds"]
    return {
        "trees": breakdown["trees"],
        "matches": sum(each["matches"] for each in rounds),
        "perfect": sum(each["matches"] == each["cones"] for each in rounds),
    }


CATEGORIES = Categories(
    _("In a match"),
    {"trees": _("Trees"), "matches": _("Places matched"), "perfect": _("Perfect rounds")},
    _counts,
    {title: TITLE_NAMES[title] for title in TITLES.values()},
)
