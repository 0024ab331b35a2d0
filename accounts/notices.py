"""The words of this app's notices."""

from django.utils.translation import gettext_lazy as _

from accounts.models import Player, StaffAct
from accounts.moderation import restrictions
from accounts.notifications import wording

wording.LOOKUPS |= {
    "player": lambda ids: Player.objects.in_bulk(ids),
    "act": lambda ids: StaffAct.objects.select_related("player").in_bulk(ids),
}
wording.SENTENCES |= {
    "friend": _("%(player)s would like to be friends."),
    "befriended": _("You and %(player)s are friends now."),
    "backup_failed": _("A backup of the site has failed."),
    "sanction": restrictions.in_words,
    "sanction_lifted": restrictions.in_words,
    "sanction_ended": restrictions.ended_in_words,
}
