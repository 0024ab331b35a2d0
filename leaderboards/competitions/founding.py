"""Making a competition, from the API or from a form."""

import re
from datetime import timedelta
from typing import Any

from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.lib.parsing import one_line
from accounts.lib.rate_limits import Limit
from accounts.models import HeldName, Player
from accounts.moderation.restrictions import require_voice
from games.boards.registry import board_of
from games.clocks.pace import PRESETS, Clock
from games.play.match_spec import Table
from games.play.store.transaction import writing
from leaderboards.clubs import access as clubs
from leaderboards.competitions.models import GROUP_SIZE, Admission, Competition, Format, Kind, Venue

NEW_COMPETITIONS = Limit("competitions", 30, 3600)

LONGEST_NAME = 80
LONGEST_DESCRIPTION, LONGEST_RULES = 4000, 8000
MOST_POINTS = 1000
FURTHEST_START = timedelta(days=366)
MOST_ROUNDS = 100
LARGEST_CUT = 256
LARGEST_GROUP = 30

EVENT_CLOCK, LEAGUE_CLOCK = "relaxed", "daily"
WEEK = 7 * 24 * 60
SEASON = 4 * WEEK

_RESERVED = {"new"}


def found(founder: Player, kind: str, clock: Clock, **fields: Any) -> Competition:
    """Checks the terms that both kinds have, and stores it.

    Its founder organises it. In a club they do so as a leader, and only while they are one.
    """
    fields["club"] = clubs.read_term(fields.get("club"), founder)
    competition = Competition(
        kind=kind, founder=founder, bank=clock.bank, increment=clock.increment, **fields
    )
    competition.name = read_name(competition.name)
    if competition.starts_at and abs(competition.starts_at - timezone.now()) > FURTHEST_START:
        raise invalid(_("starts_at: Choose a time within a year of now."))
    check_slug(competition.slug)
    Table(competition.game, competition.seats).as_match()  # Refuses seats that the game lacks.
    check_terms(competition)
    competition.count_series_from(competition.starts_at)
    require_voice(founder)
    NEW_COMPETITIONS.spend(founder.pk)
    taken = slug_taken(competition.slug)
    if competition.slug in _RESERVED or HeldName.covers(competition.get_absolute_url()):
        raise taken
    try:
        with writing():
            competition.save()
            if not competition.club:
                competition.organisers.add(founder)
    except IntegrityError:
        raise taken from None
    return competition


def check_slug(slug: str) -> None:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", slug):
        raise invalid(_("slug: Use up to 50 small letters, digits and hyphens."))


def slug_taken(slug: str) -> RequestError:
    return RequestError(409, "slug_taken", _("The slug “%s” is taken.") % slug)


def check_terms(competition: Competition) -> None:
    """Refuses terms that do not fit together, when it is founded and whenever they change."""
    if competition.points is not None:
        _check_points(competition)
    if competition.entry == Admission.MEMBERS and not competition.club_id:
        raise invalid(_("entry: Only a club’s league or event can be for members."))
    if competition.cut and competition.format != Format.SWISS:
        raise invalid(_("cut: Only a Swiss event can end in a cut."))
    competition.rated &= not competition.in_person


def read_name(name: str) -> str:
    """Normalises a name and then checks its length, which normalising accents can change."""
    if not 1 <= len(name := one_line(name)) <= LONGEST_NAME:
        raise invalid(_("name: Give it a name, of at most %d characters.") % LONGEST_NAME)
    return name


def _check_points(competition: Competition) -> None:
    points, places = competition.points or [], competition.full_table
    if len(points) != places:
        words = _("points: Give %d numbers, one for each place at a full table.")
        if competition.kind == Kind.LEAGUE and competition.in_teams:
            words = _("points: Give %d numbers, one for each team of a full division.")
        raise invalid(words % places)
    competition.points = read_points(points)
    if points[0] == points[-1]:
        raise invalid(_("points: First place must earn more than last place."))


def read_points(points: list[float]) -> list[float]:
    """For each place from the first, with whole numbers as such."""
    if not all(0 <= each <= MOST_POINTS and each == round(each, 2) for each in points):
        words = _("points: Each must be from 0 to %d, with at most two decimals.")
        raise invalid(words % MOST_POINTS)
    if points != sorted(points, reverse=True):
        raise invalid(
            _("points: Begin with first place. No place may earn more than a better one.")
        )
    return [int(each) if each == int(each) else each for each in points]


def found_event(founder: Player, clock: Clock | None = None, **fields: Any) -> Competition:
    in_teams = board_of(fields["game"]).game.cooperative
    same_deal = fields["format"] == Format.SAME_DEAL
    if in_teams and not same_deal:
        raise invalid(_("format: This game is co-operative, so its only format is same-deal."))
    if same_deal and not in_teams and fields.get("venue") == Venue.IN_PERSON:
        raise invalid(_("format: Real tables shuffle their own cards, so choose another format."))
    return found(founder, Kind.EVENT, clock or PRESETS[EVENT_CLOCK][1], **fields)


def found_league(
    founder: Player,
    game: str,
    seats: int,
    group_size: int = GROUP_SIZE,
    clock: Clock = PRESETS[LEAGUE_CLOCK][1],
    stage_minutes: int = SEASON,
    **fields: Any,
) -> Competition:
    # Seats that the game lacks have an error of their own, which says more.
    if seats in board_of(game).game.seats:
        least = 2 if board_of(game).game.cooperative else seats
        if not least <= group_size <= LARGEST_GROUP:
            words = _("group_size: A division of this league can hold %(least)d to %(most)d.")
            raise invalid(words % {"least": least, "most": LARGEST_GROUP})
        if not seats <= (fields.get("cap") or seats):
            raise invalid(_("cap: Leave room for one table of %d.") % seats)
    fields |= {"game": game, "seats": seats, "group_size": group_size}
    return found(founder, Kind.LEAGUE, clock, stage_minutes=stage_minutes, **fields)
