"""Entering people who have no account, by their name alone."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lib.errors import invalid
from accounts.lib.name_keys import spelling
from accounts.lib.rate_limits import Limit
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from leaderboards.competitions import entries
from leaderboards.competitions.access import locked, require_not_over
from leaderboards.competitions.entries import State
from leaderboards.competitions.models import Competition, Entry
from leaderboards.in_person import names

NAMES = Limit("names", entries.MOST_ENTRANTS, 24 * 3600)


def enter(event: Competition, by: Player, name: str, team: str = "", here: bool = False) -> Entry:
    """For an organiser. With `here` they are checked in too, as a latecomer always is."""
    if not event.in_person:
        raise invalid(_("name: Only an in-person event takes people who have no account."))
    require_voice(by)
    name = names.read(name)
    NAMES.spend(by.pk)
    with locked(event) as event:
        team = entries.read_team(event, Entry(), team, required=True)
        return enter_all(event, [(name, team)], here)[0]


def enter_all(
    event: Competition, people: Sequence[tuple[str, str]], here: bool = False
) -> list[Entry]:
    """Each name and team has been read, and the event is locked. Beyond its cap, they wait."""
    require_not_over(event)
    entries.require_room(event, len(people))
    taken, free, now = names.in_use(event), entries.free_places(event), timezone.now()
    here, made = here or event.stages.exists(), list[Entry]()
    for name, team in people:
        entry = Entry(competition=event, team=team, joined_at=now, checked_in=here)
        entry.entered_as = names.told_apart(name, taken)
        entry.state = State.ENTERED if len(made) < free else State.WAITING
        taken.add(spelling(entry.entered_as))
        made.append(entry)
    return Entry.objects.bulk_create(made)
