from games.models.chat import ChatLine, Room
from games.models.deal import Deal
from games.models.log import Appearance, Correction, FormerSeat, HistoryHead, Move, Transcript
from games.models.match import UNFINISHED, Match, Seat, Status
from games.models.time import Holiday, Uptime

__all__ = [
    "UNFINISHED",
    "Appearance",
    "ChatLine",
    "Correction",
    "Deal",
    "FormerSeat",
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
