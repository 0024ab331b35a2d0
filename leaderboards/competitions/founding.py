"""Making a competition, from the API or from a form."""

import re
from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import Player
from accounts.refusal import Refusal, invalid
from accounts.untrusted import one_line
from games.change import writing
from games.pace import Clock
from games.table import Table
from leaderboards.competitions.models import Competition

NEW_COMPETITIONS = Limit("competitions", 30, 3600)

_RESERVED = {"new"}


def found(founder: Player, kind: str, clock: Clock, **fields: Any) -> Competition:
    """The founder organises it, and is not entered. Each kind has checked what is its own."""
    competition = Competition(
        kind=kind, founder=founder, bank=clock.bank, increment=clock.increment, **fields
    )
    competition.name = one_line(competition.name)
    if not competition.name:
        raise invalid(_("name: Give it a name."))
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,49}", competition.slug):
        raise invalid(_("slug: Use up to 50 small letters, digits and hyphens."))
    Table(competition.game, competition.seats).as_match()  # Refuses seats that the game lacks.
    NEW_COMPETITIONS.spend(founder.pk)
    taken = Refusal(409, "slug_taken", _("The slug “%s” is taken.") % competition.slug)
    if competition.slug in _RESERVED:
        raise taken
    try:
        with writing():
            competition.save()
            competition.organisers.add(founder)
    except IntegrityError:
        raise taken from None
    return competition
