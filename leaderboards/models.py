"""Django looks for models here. Each lives with its subject."""

from leaderboards.agenda.models import PrivateCalendar
from leaderboards.clubs.models import Circuit, Club, Membership
from leaderboards.competitions.models import (
    Absence,
    Announcement,
    CalendarRevision,
    Claim,
    Competition,
    Draft,
    Draw,
    Entry,
    Fixture,
    FixtureSeat,
    PendingWork,
    Placement,
    Stage,
)
from leaderboards.daily.models import DailyResult, DailyStanding
from leaderboards.in_person.models import TableReport
from leaderboards.profiles.models import Totals
from leaderboards.ratings.models import BotRating, PendingRecount, Rating, RatingChange
from leaderboards.rulings.models import Ruling
from leaderboards.statistics.models import CountedMatch, GameStatistics

__all__ = [
    "Absence",
    "Announcement",
    "BotRating",
    "CalendarRevision",
    "Circuit",
    "Claim",
    "Club",
    "Competition",
    "CountedMatch",
    "DailyResult",
    "DailyStanding",
    "Draft",
    "Draw",
    "Entry",
    "Fixture",
    "FixtureSeat",
    "GameStatistics",
    "Membership",
    "PendingRecount",
    "PendingWork",
    "Placement",
    "PrivateCalendar",
    "Rating",
    "RatingChange",
    "Ruling",
    "Stage",
    "TableReport",
    "Totals",
]
