from typing import Any

from django.urls import re_path
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from games.consumers.alerts import AlertSocket
from games.consumers.base import Socket
from games.consumers.lobby import LobbySocket
from games.consumers.match import MatchSocket
from games.consumers.me import MeSocket


class NoSuchSocket(Socket):
    async def opened(self) -> None:
        raise RequestError(404, "not_found", _("There is no socket at this address."))


_sockets: dict[str, Any] = {
    r"^ws/matches/(?P<match_id>[A-Za-z0-9]{1,40})/\Z": MatchSocket,
    r"^ws/lobby/\Z": LobbySocket,
    r"^ws/me/\Z": MeSocket,
    r"^ws/alerts/\Z": AlertSocket,
    r"": NoSuchSocket,
}
routes: list[Any] = [re_path(path, socket.as_asgi()) for path, socket in _sockets.items()]
