"""Words from the organisers, for the competition's page and its entrants' inboxes."""

from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.lib.parsing import one_line
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from leaderboards.competitions import batches, webhooks
from leaderboards.competitions.access import locked
from leaderboards.competitions.models import Announcement, Competition
from leaderboards.competitions.notifying import notify_entrants

LONGEST = 1000
ANNOUNCEMENTS = Limit("announcements", 20, 3600)
"""For each competition. Its pauses count too, since entrants are told of them."""


def announce(competition: Competition, by: Player, text: str) -> Announcement:
    text = "\n".join(filter(None, map(one_line, text.splitlines())))
    if not 1 <= len(text) <= LONGEST:
        raise invalid(_("text: An announcement has 1 to %d characters.") % LONGEST)
    require_voice(by)
    ANNOUNCEMENTS.spend(competition.pk)
    with locked(competition) as competition:
        made = Announcement.objects.create(competition=competition, by=by, text=text)
        notify_entrants(competition, "announcement", announcement=made.pk)
        webhooks.announced(made)
    batches.run(competition)
    return made
