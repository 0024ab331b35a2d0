from accounts.models import Avoidance, Friendship, OwedMail, Preferences, Presence
from config.admin.staff_site import site
from games.models import Seeker, TableInvitation

BY_PLAYER = ("player__spelling__contains",)

site.register(
    Friendship,
    list_display=("id", "asker", "asked", "accepted"),
    search_fields=("asker__spelling__contains", "asked__spelling__contains"),
)
site.register(Avoidance, list_display=("id", "player", "other", "blocked"), search_fields=BY_PLAYER)
site.register(Presence, list_display=("player", "seen_at"), search_fields=BY_PLAYER)
site.register(Preferences, list_display=("player", "mailed_at"), search_fields=BY_PLAYER)
site.register(
    OwedMail,
    list_display=("id", "player", "topic", "due_at"),
    search_fields=BY_PLAYER,
    hidden=("url",),  # An address may hold an invitation.
)
site.register(Seeker, list_display=("player", "game", "pace", "since"), search_fields=BY_PLAYER)
site.register(
    TableInvitation, list_display=("id", "match", "player", "declined"), search_fields=BY_PLAYER
)
