from games.models.analysis import Analysis
from games.models.chat import ChatLine, Room
from games.models.deal import Deal
from games.models.hint import Hint
from games.models.log import Appearance, Correction, FormerSeat, HistoryHead, Move, Transcript
from games.models.match import UNFINISHED, Match, Seat, Status
from games.models.time import Holiday, Uptime

__all__ = [
    "UNFINISHED",
    "Analysis",
    "Appearance",
    "ChatLine",
    "Correction",
    "Deal",
    "FormerSeat",
    "Hint",
    "HistoryHead",
    "Holiday",
    "Match",
    "Move",
    "Room",
    "Seat",
    "Status",
    "Transcript",
    "Uptime",
]
