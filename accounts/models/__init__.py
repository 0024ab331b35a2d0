from accounts.models.held_name import HeldName
from accounts.models.invitation import SignUpInvitation
from accounts.models.moderation import StaffAct
from accounts.models.notifications import Notice, NoticeTopic, PendingMail, Preferences
from accounts.models.player import Player, Token
from accounts.models.push import PendingPush, PushSubscription
from accounts.models.site import Backup, Branding, FormSubmission, PageText, Restore, SigningKey
from accounts.models.social import Avoidance, Friendship, Presence

__all__ = [
    "Avoidance",
    "Backup",
    "Branding",
    "FormSubmission",
    "Friendship",
    "HeldName",
    "Notice",
    "NoticeTopic",
    "PageText",
    "PendingMail",
    "PendingPush",
    "Player",
    "Preferences",
    "Presence",
    "PushSubscription",
    "Restore",
    "SignUpInvitation",
    "SigningKey",
    "StaffAct",
    "Token",
]
