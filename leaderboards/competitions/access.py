"""Finding and locking a competition, and who may run it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import AnonymousUser
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from games.models.known_game import game_unavailable
from games.play.store.transaction import writing
from games.signals import competition_sought
from leaderboards.competitions.models import Competition


def find(kind: str, slug: str) -> Competition:
    if competition := Competition.objects.filter(kind=kind, slug=slug).first():
        return competition
    raise not_found()


def not_found() -> RequestError:
    return RequestError(404, "not_found", _("There is no such league or event."))


@receiver(competition_sought)
def _exists(kind: str, slug: str, **_more: object) -> bool:
    return Competition.objects.filter(kind=kind, slug=slug).exists()


@contextmanager
def locked(competition: Competition) -> Iterator[Competition]:
    """A fresh copy, for one transaction. Lock a competition before any of its matches."""
    with writing():
        yield Competition.objects.select_for_update(no_key=True).get(pk=competition.pk)


def may_run(competition: Competition, who: Player | AnonymousUser) -> bool:
    return isinstance(who, Player) and (
        who.is_staff or competition.all_organisers.filter(pk=who.pk).exists()
    )


def require_organiser(competition: Competition, who: Player | AnonymousUser) -> None:
    if not may_run(competition, who):
        raise RequestError(403, "not_organiser", _("Only its organisers can do that."))


def require_not_over(competition: Competition) -> None:
    if competition.over:
        raise RequestError(409, "competition_over", _("%s is over.") % competition)


def require_seated(competition: Competition, code: str = "not_playing") -> None:
    """For what needs every table of the stage to exist."""
    if competition.seating.exists():
        raise RequestError(409, code, _("Tables are still being seated. Try again in a moment."))


def require_between_stages(competition: Competition) -> None:
    require_not_over(competition)
    if competition.held_at:
        raise game_unavailable()
    if competition.stages.filter(finished_at=None).exists():
        words = _("The last one is still being played. Pairings wait for every table to finish.")
        raise RequestError(409, "being_played", words)
