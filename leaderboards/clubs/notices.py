"""The words of notices about clubs."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notifications import wording
from leaderboards.clubs.models import Club


def _leader(club: Club, leads: bool) -> str:
    if leads:
        return _("You are now a leader of %s, and organise its leagues and events.") % club
    return _("You are no longer a leader of %s.") % club


wording.LOOKUPS["club"] = lambda ids: Club.objects.in_bulk(ids)
wording.SENTENCES |= {
    "club_invitation": gettext_lazy("You are invited to join %(club)s."),
    "club_request": gettext_lazy("%(player)s asks to join %(club)s."),
    "club_admitted": gettext_lazy("You are now a member of %(club)s."),
    "club_refused": gettext_lazy("Your request to join %(club)s was turned down."),
    "club_removed": gettext_lazy("The leaders of %(club)s have removed you from it."),
    "club_leader": _leader,
    "club_orphaned": gettext_lazy("%(club)s has no leader who can act. Staff can appoint one."),
}
