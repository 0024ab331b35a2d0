"""The words of this app's notices."""

from django.utils.translation import gettext_lazy as _

from accounts import standing, wording
from accounts.models import Player, StaffAct

wording.LOOKUPS |= {
    "player": lambda ids: Player.objects.in_bulk(ids),
    "act": lambda ids: StaffAct.objects.select_related("player").in_bulk(ids),
}
wording.SENTENCES |= {
    "friend": _("%(player)s would like to be friends."),
    "befriended": _("You and %(player)s are friends now."),
    "sanction": standing.in_words,
    "sanction_lifted": standing.in_words,
    "sanction_ended": standing.ended_in_words,
}
