from accounts.models.held_name import HeldName
from accounts.models.moderation import StaffAct
from accounts.models.notifications import MailTopic, Notice, PendingMail, Preferences
from accounts.models.player import Player, Token
from accounts.models.site import FormSubmission, Restore, SigningKey
from accounts.models.social import Avoidance, Friendship, Presence

__all__ = [
    "Avoidance",
    "FormSubmission",
    "Friendship",
    "HeldName",
    "MailTopic",
    "Notice",
    "PendingMail",
    "Player",
    "Preferences",
    "Presence",
    "Restore",
    "SigningKey",
    "StaffAct",
    "Token",
]
