"""The routes of a player at a table."""

from config.openapi.operation import Operation
from games.api.chat import ChatQuery, NewLine
from games.api.matches import MyMatchesQuery, NewTable, TablesQuery
from games.api.playing import BotLevel
from games.api.schemas import Account, MatchDetail, MyMatch, Page
from games.api.serializers import Invitation
from games.chat import Line
from games.history.summary import MatchSummary
from games.jobs.hints import Advice
from games.play.envelope import Envelope
from games.play.move_request import MoveRequest

OPERATIONS = [
    Operation(
        "POST matches/",
        "openTable",
        "Open a table",
        MatchDetail,
        "You take a seat. Play starts when the table is full, with the seats shuffled.",
        status=201,
        body=NewTable,
        conflicts=("already_tried",),
        example={"game": "two-cities", "seats": 3, "bots": ["easy", "normal"]},
    ),
    Operation(
        "GET tables/",
        "listTables",
        "List public tables, open or in play",
        Page[MatchSummary],
        query=TablesQuery,
    ),
    Operation(
        "POST matches/{match_id}/join/",
        "joinTable",
        "Take a free seat",
        MatchDetail,
        "Joining again changes nothing. A private table or a rematch needs its invitation.",
        body=Invitation,
        conflicts=("table_full", "table_closed", "already_tried"),
    ),
    Operation(
        "POST matches/{match_id}/bots/",
        "addBot",
        "Give a free seat to a bot",
        MatchDetail,
        "For the host.",
        body=BotLevel,
        example={"level": "easy"},
        conflicts=("table_full", "table_closed"),
    ),
    Operation(
        "POST matches/{match_id}/leave/",
        "leaveTable",
        "Leave before the start",
        MatchSummary,
        "The last person to leave closes the table. A private one gets a new invitation.",
        conflicts=("already_started",),
    ),
    Operation(
        "POST matches/{match_id}/invitation/",
        "renewInvitation",
        "Replace the invitation",
        MatchDetail,
        "For the host, or after the start any seat. The old one stops working, on sockets too.",
        conflicts=("no_invitation",),
    ),
    Operation(
        "GET matches/{match_id}/view/",
        "getView",
        "See the match from your seat",
        Envelope,
        "With no seat you see what a spectator does.",
        query=Invitation,
    ),
    Operation(
        "POST matches/{match_id}/moves/",
        "makeMove",
        "Make a move",
        Envelope,
        "Answers once the move is stored. Always sending an entry of `legal` finishes any game. "
        "A move that the rules forbid gives 400 `illegal_move`: look again and choose anew.",
        body=MoveRequest,
        conflicts=("turn_conflict",),
    ),
    Operation(
        "POST matches/{match_id}/resign/",
        "resign",
        "Resign",
        MatchDetail,
        "A bot finishes for the seat, which is placed last. A rated match among people, outside a "
        "competition, is aborted if they all leave it before their third move.",
        conflicts=("not_playing",),
    ),
    Operation(
        "POST matches/{match_id}/return/",
        "returnToSeat",
        "Take back a seat whose time ran out",
        Envelope,
        conflicts=("cannot_return",),
    ),
    Operation(
        "POST matches/{match_id}/hint/",
        "askForHint",
        "Ask for a hint in a practice match",
        Advice,
        "Asking again in the same position is the same hint.",
        status=202,
        conflicts=("not_awaited",),
    ),
    Operation("GET matches/{match_id}/hint/", "getHint", "Read your latest hint", Advice),
    Operation(
        "POST matches/{match_id}/rematch/",
        "rematch",
        "Open or join a rematch",
        MatchDetail,
        "Answers with the new match.",
        conflicts=("not_finished",),
    ),
    Operation(
        "GET matches/{match_id}/chat/",
        "listChat",
        "Read the chat, oldest first",
        Page[Line],
        "Seats read the room `spectators` only after the end.",
        query=ChatQuery,
    ),
    Operation(
        "POST matches/{match_id}/chat/",
        "sayLine",
        "Say a line",
        Line,
        "A seat that the rules silence gets 403 `silenced`.",
        status=201,
        query=Invitation,
        body=NewLine,
        example={"text": "Good luck!"},
    ),
]

ACCOUNT = [
    Operation("GET me/", "getAccount", "See who you are", Account),
    Operation(
        "GET me/matches/",
        "listMyMatches",
        "List your matches, private ones too",
        Page[MyMatch],
        query=MyMatchesQuery,
    ),
    Operation(
        "POST me/bot/",
        "becomeBot",
        "Make this a bot account",
        Account,
        "It cannot be undone.",
        conflicts=("has_played",),
    ),
]
