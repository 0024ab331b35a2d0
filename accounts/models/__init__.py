from accounts.models.held_name import HeldName
from accounts.models.notice import Notice
from accounts.models.player import Player
from accounts.models.reach import MailTopic, OwedMail, Preferences, Presence
from accounts.models.relations import Avoidance, Friendship
from accounts.models.site import Restore, SigningKey
from accounts.models.staff_act import StaffAct
from accounts.models.submission import FormSubmission
from accounts.models.token import Token

__all__ = [
    "Avoidance",
    "FormSubmission",
    "Friendship",
    "HeldName",
    "MailTopic",
    "Notice",
    "OwedMail",
    "Player",
    "Preferences",
    "Presence",
    "Restore",
    "SigningKey",
    "StaffAct",
    "Token",
]
