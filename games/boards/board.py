"""What a game's board gives the site: its words, and how to describe and draw a result."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django import forms
from django.contrib.staticfiles import finders
from django_stubs_ext import StrOrPromise

from games.rules.protocol import Game


@dataclass(frozen=True)
class Sight:
    """One panel of a picture. The game's `picture.svg` draws `parts`, on cells of 100 by 100."""

    builders: Sequence[int]
    score: int
    cells: Sequence[tuple[int, int]]
    """All that must be in the frame."""
    parts: Any


@dataclass(frozen=True)
class Scenery:
    sprites: Sequence[str]
    """The game's static SVG files whose drawings `picture.svg` uses."""
    sights: Callable[[Any], Sequence[Sight]]
    """From the last state of a match."""


class Played(NamedTuple):
    """One seat of a finished match."""

    state: Any
    seat: int
    breakdown: dict[str, Any]
    moves: Sequence[dict[str, Any]]
    """The seat's own, as the log has them."""


@dataclass(frozen=True)
class Recap:
    """How a seat played, to set beside others on the same deal, which get the same labels."""

    parts: Sequence[tuple[StrOrPromise, int | str]]
    """Where its score came from."""
    choices: Sequence[tuple[StrOrPromise, Sequence[StrOrPromise]]]
    built: Sequence[str]
    """Each is drawn by the game's `_built.html`, with the help of its `_built_scripts.html`."""


@dataclass(frozen=True)
class Categories:
    """The parts of a game's result that a profile averages, and sets beside the site's."""

    caption: StrOrPromise
    names: Mapping[str, StrOrPromise]
    read: Callable[[Any], Mapping[str, float]]
    """From a seat's breakdown to a figure for each of the names."""
    titles: Mapping[str, StrOrPromise] = field(default_factory=dict)
    """Where all share one place: each `title` that a breakdown may hold, best first."""


@dataclass(frozen=True)
class Figure:
    """A chart on the game's page of statistics, such as what each card pays."""

    id: str
    """For programs. `categories` and `titles` are taken."""
    caption: StrOrPromise
    names: Mapping[str, StrOrPromise]
    """Each row's id and name. A value for any other row is dropped."""
    read: Callable[[Any], Iterable[tuple[str, float]]]
    """From a seat's breakdown, under any version of the rules, to pairs of a row and a value.

    A row may come any number of times, or not at all. The site gives the mean of its values.
    """
    description: StrOrPromise = ""
    share: bool = False
    """Whether every value is from 0 to 1, and the mean is a percentage."""
    ranked: bool = False
    """Whether the highest row comes first. Otherwise they keep their order."""
    version: int = 1
    """Raise it when `read` changes, and a site counts its matches again."""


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
    reasons: Mapping[str, StrOrPromise] = field(default_factory=dict)
    """Words for each code that its rules can raise, with the parameters as `%(name)s`."""
    recap: Callable[[Played], Recap] = lambda _played: Recap([], [], [])
    """Tells how one seat played, for comparing the tables of a same-deal event."""
    scenery: Scenery | None = None
    """What the picture of a finished match shows, in place of the game's cover."""
    categories: Categories = Categories("", {}, lambda _breakdown: {})
    figures: Sequence[Figure] = ()
    """Its own statistics, after wins, scores and `categories`."""
    tiebreaks: Callable[[int], Mapping[str, StrOrPromise]] = lambda _seats: {}
    """For a number of seats, a name for each of an outcome's tie-breaks, in order.

    Each has a sentence, with `%(ahead)s`, `%(behind)s`, `%(more)s` and `%(less)s`.
    """
    tiebreak_rule: Callable[[int], StrOrPromise] = lambda _seats: ""
    """For a number of seats, how people at a real table part equal scores."""
    plausible_scores: Callable[[int], range] | None = None
    """For a number of seats. A real table that reports any other score is asked to check it."""
    calculator: Callable[[Any], Any] | None = None
    """Handles `POST games/<slug>/score/`. The types of its `question` and result are published."""
    score_pad: Callable[[], object] | None = None
    """What its `pad.html` needs, as JSON, if it has a score pad for real tables."""
    content: Callable[[], Mapping[str, Any]] = dict
    """What is in the box, as JSON: for `GET games/<slug>/`, the board's scripts and its pages.

    Its return type, a TypedDict, is published.
    """
    option_fields: Mapping[str, forms.Field] = field(default_factory=dict)
    """A form field for each of the rules' options that a host may set on the site."""
    clean_options: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """Turns options as people give them into the rules' own, or refuses them in words."""
    preview_options: Callable[[dict[str, Any]], OptionsPreview | None] | None = None
    """Shown on the new-table form as the options are filled in."""
    free_text_options: tuple[str, ...] = ()
    """Those that hold a host's own words, which a muted host may not set."""
    no_bots_reason: StrOrPromise = ""
    """Why its bots refuse some options, if they ever do."""
    remark_in_words: Callable[[Any], str] = str
    """Words for what its bots remark, if they ever do.

    It is called for each reader, in their language, with the remark as stored: plain JSON data.
    """
    credit: StrOrPromise = ""
    """A sentence for the foot of every page, if the game uses the work of others."""

    @property
    def slug(self) -> str:
        return self.game.slug

    @property
    def installed(self) -> bool:
        """False for the stand-in of an uninstalled game, which has only what results need."""
        return bool(self.game.versions)

    @property
    def min_seats(self) -> int:
        return self.game.seats[0]

    @property
    def max_seats(self) -> int:
        return self.game.seats[-1]

    @property
    def has_guide(self) -> bool:
        return finders.find(f"games/{self.slug}/guide.js") is not None

    @property
    def has_preview(self) -> bool:
        """For templates, which would call `preview_options`."""
        return self.preview_options is not None
