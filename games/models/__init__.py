from games.models.chat import Audience, ChatLine, ReadMarker, Room
from games.models.jobs import Analysis, BotRun, Hint
from games.models.known_game import KnownGame
from games.models.log import (
    Appearance,
    Correction,
    FormerSeat,
    HistoryHead,
    Move,
    Retelling,
    Transcript,
)
from games.models.match import REAL_PLAY, UNFINISHED, Deal, Job, Match, Seat, Status
from games.models.matchmaking import Seek, TableInvitation
from games.models.notes import Note
from games.models.reports import Quote, Report
from games.models.time import Holiday, Uptime
from games.models.webhooks import Delivery, Hook

__all__ = [
    "REAL_PLAY",
    "UNFINISHED",
    "Analysis",
    "Appearance",
    "Audience",
    "BotRun",
    "ChatLine",
    "Correction",
    "Deal",
    "Delivery",
    "FormerSeat",
    "Hint",
    "HistoryHead",
    "Holiday",
    "Hook",
    "Job",
    "KnownGame",
    "Match",
    "Move",
    "Note",
    "Quote",
    "ReadMarker",
    "Report",
    "Retelling",
    "Room",
    "Seat",
    "Seek",
    "Status",
    "TableInvitation",
    "Transcript",
    "Uptime",
]
