from accounts.models.notice import Notice
from accounts.models.player import Player
from accounts.models.token import Token

__all__ = [
    "Notice",
    "Player",
    "Token",
]
