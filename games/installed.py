"""What follows from a game being installed or uninstalled, which a process learns as it starts.

Any command stores the games' facts. Only one that runs the site stops or restarts play, since
another may be run beside a server that still has the old set of games.
"""

import logging
from typing import Any

from django.db.models import F, Q
from django.dispatch import receiver
from django.utils import timezone

from accounts.signals import schema_ready, site_starting
from games import signals
from games.boards.registry import BOARDS
from games.bots.registry import bots_of
from games.models import UNFINISHED, Analysis, Deal, Hint, KnownGame, Match, Status
from games.models.known_game import with_rules
from games.play import writer
from games.play.store.transaction import writing

logger = logging.getLogger(__name__)


@receiver(schema_ready)
def store_facts(**_: Any) -> None:
    """It writes only what has changed, so that a site with a full disk can still start."""
    for slug, board in BOARDS.items():
        categories = board.categories
        facts = {
            "title": str(board.title),
            "luck": board.game.luck,
            "ring": board.game.ring,
            "min_seats": board.min_seats,
            "max_seats": board.max_seats,
            "usual_seats": board.usual_seats,
            "minutes": board.minutes,
            "bot_levels": list(bots_of(slug)),
            "free_text_options": list(board.free_text_options),
            "category_caption": str(categories.caption),
            "category_names": [[key, str(name)] for key, name in categories.names.items()],
            "category_titles": [[key, str(name)] for key, name in categories.titles.items()],
        }
        if KnownGame.objects.filter(slug=slug).values(*facts).first() != facts:
            KnownGame.objects.update_or_create(slug=slug, defaults=facts)
    KnownGame.objects.exclude(slug__in=list(BOARDS)).filter(missing=False).update(missing=True)


@receiver(site_starting)
def hold_what_lacks_rules(**_: Any) -> None:
    """Leaves no clock running and no work due, so that no sweep finds any."""
    waiting = Match.objects.filter(status__in=UNFINISHED).exclude(with_rules())
    active = waiting.filter(Q(held_at=None) | Q(due_at__isnull=False) | Q(deadline__isnull=False))
    for match_id in list(active.values_list("id", flat=True)):
        writer.hold(match_id)
    for jobs in (Hint.objects, Analysis.objects):
        due = jobs.filter(due_at__isnull=False).exclude(with_rules("seat__match__"))
        due.update(due_at=None, due_since=None)
    if games := sorted(set(waiting.values_list("game", flat=True))):
        logger.warning("Some matches wait for rules that are not installed: %s.", ", ".join(games))


@receiver(site_starting)
def release_what_has_rules(**_: Any) -> None:
    now = timezone.now()
    for game in list(KnownGame.objects.filter(missing=True, slug__in=list(BOARDS))):
        signals.game_returned.send(KnownGame, game=game.slug)
        KnownGame.objects.filter(pk=game.pk).update(missing=False)
    held = Match.objects.filter(with_rules(), status__in=UNFINISHED, held_at__isnull=False)
    with writing():
        tries = held.exclude(status=Status.OPEN).filter(deal__sealed=True, deal__day__isnull=False)
        waited = dict(tries.values_list("deal", "held_at"))
        for match_id in list(held.order_by("id").values_list("id", flat=True)):
            writer.release(match_id)
        for deal, held_at in waited.items():  # A deal is locked after its matches.
            Deal.objects.filter(pk=deal).update(closes_at=F("closes_at") + (now - (held_at or now)))
    stopped = Analysis.objects.filter(status=Analysis.Status.WORKING, due_at=None)
    stopped.filter(with_rules("seat__match__")).update(due_at=now)
