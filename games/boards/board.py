from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django_stubs_ext import StrOrPromise

from games.boards.categories import Categories
from games.boards.recap import Recapper
from games.boards.sight import Scenery
from games.rules.protocol import Game


@dataclass(frozen=True)
class OptionsPreview:
    """What was made of a host's text or file, to be checked before the table is."""

    title: str
    items: list[str]
    notes: list[str]
    error: str = ""


@dataclass(frozen=True)
class Board:
    """Its art and scripts are in `static/games/<slug>/`, its pages in `templates/games/<slug>/`."""

    game: Game
    title: StrOrPromise
    tagline: StrOrPromise
    minutes: int
    usual_seats: int
    reasons: Mapping[str, StrOrPromise]
    """Words for each code that its rules can raise, with the parameters as `%(name)s`."""
    recap: Recapper
    """Tells how one seat played, for comparing the tables of a same-deal event."""
    scenery: Scenery
    """What the picture of a finished match shows."""
    categories: Categories
    tiebreaks: Callable[[int], Mapping[str, StrOrPromise]] = lambda _seats: {}
    """For a number of seats, a name for each of an outcome's tie-breaks, in order.

    Each has a sentence, with `%(ahead)s`, `%(behind)s`, `%(more)s` and `%(less)s`.
    """
    calculator: Callable[[Any], Any] | None = None
    """Answers `POST games/<slug>/score/`. The types of its `question` and answer are published."""
    score_pad: Callable[[], object] | None = None
    """What its `pad.html` needs, as JSON, if it has a score pad for real tables."""
    content: Callable[[], Mapping[str, Any]] = dict
    """What is in the box, as JSON: for `GET games/<slug>/`, the board's scripts and its pages.

    Its return type, a TypedDict, is published.
    """
    option_fields: Mapping[str, forms.Field] = field(default_factory=dict)
    """A form field for each of the rules' options that a host may set on the site."""
    tidy_options: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """Turns options as people give them into the rules' own, or refuses them in words."""
    preview_options: Callable[[dict[str, Any]], OptionsPreview | None] | None = None
    """Shown on the new-table form as the options are filled in."""
    free_text_options: tuple[str, ...] = ()
    """Those that hold a host's own words, which a muted host may not set."""
    no_bots_reason: StrOrPromise = ""
    """Why its bots refuse some options, if they ever do."""
    remark_in_words: Callable[[Any], str] = str
    """Makes a line of chat from what its bots remark, if they ever do."""

    @property
    def slug(self) -> str:
        return self.game.slug

    @property
    def min_seats(self) -> int:
        return self.game.seats[0]

    @property
    def max_seats(self) -> int:
        return self.game.seats[-1]

    @property
    def has_preview(self) -> bool:
        """For templates, which would call `preview_options`."""
        return self.preview_options is not None
