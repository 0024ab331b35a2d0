"""Django looks for models here. Each lives with its subject."""

from leaderboards.competitions.models import Competition, Entry, Fixture, FixtureSeat, Stage
from leaderboards.console.models import Announcement, Draft
from leaderboards.daily.models import DailyResult, DailyStanding
from leaderboards.events.models import Draw
from leaderboards.files.models import CalendarRevision
from leaderboards.leagues.models import Placement
from leaderboards.profiles.models import Totals
from leaderboards.ratings.models import PendingRecount, Rating, RatingChange
from leaderboards.rulings.models import Ruling

__all__ = [
    "Announcement",
    "CalendarRevision",
    "Competition",
    "DailyResult",
    "DailyStanding",
    "Draft",
    "Draw",
    "Entry",
    "Fixture",
    "FixtureSeat",
    "PendingRecount",
    "Placement",
    "Rating",
    "RatingChange",
    "Ruling",
    "Stage",
    "Totals",
]
