"""What an owner does with hooks, on a page or through the API."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.authentication import tokens
from accounts.lib import allowed_addresses
from accounts.lib.errors import RequestError, invalid
from accounts.lib.rate_limits import Limit
from accounts.models import Player, Token
from games.models.webhooks import EVENT_TOPICS, LEAGUE_TOPICS, Delivery, Format, Hook, Topic
from games.play.store.transaction import writing
from games.signals import competition_exists
from games.webhooks import delivering, discord, outbox

MOST = 5
PINGS = Limit("pings", 10, 60)


def of(owner: Player) -> QuerySet[Hook]:
    return Hook.objects.filter(owner=owner).order_by("id")


def add(
    owner: Player,
    url: str,
    topics: Collection[str],
    league: str,
    event: str,
    token: Token | None = None,
    format: str = Format.STANDARD,  # noqa: A002
    shared: bool = False,
) -> Hook:
    """Adds a hook. One that a token adds goes with it, and so gets nothing that it could not.

    A `shared` one counts against its competition's limit, which the caller holds to.
    """
    try:
        allowed_addresses.require_url(url)
    except allowed_addresses.Forbidden as error:
        raise invalid(str(error)) from None
    discord.require_fitting(url, format == Format.DISCORD)
    if not topics:
        raise invalid(_("Choose at least one topic."))
    if league and event:
        raise invalid(_("A webhook follows a league or an event, and not both."))
    if (league and EVENT_TOPICS & {*topics}) or (event and LEAGUE_TOPICS & {*topics}):
        raise invalid(_("A league has no rounds or real tables, and an event has no seasons."))
    if league and not competition_exists("league", league):
        raise invalid(_("No league has the slug “%s”.") % league)
    if event and not competition_exists("event", event):
        raise invalid(_("No event has the slug “%s”.") % event)
    with writing():
        Player.objects.select_for_update(no_key=True).get(pk=owner.pk)
        if token and not Token.objects.select_for_update().filter(pk=token.pk).first():
            raise tokens.unknown()
        if not shared and of(owner).filter(shared=False).count() >= MOST:
            words = _("You may have %d webhooks. Remove one first.")
            raise RequestError(409, "too_many_webhooks", words % MOST)
        chosen = [topic for topic in Topic.values if topic in topics]
        terms = {"league": league, "event": event, "format": format, "shared": shared}
        return Hook.objects.create(owner=owner, token=token, url=url, topics=chosen, **terms)


def find(owner: Player, number: int, lock: bool = False) -> Hook:
    hooks = of(owner).select_for_update() if lock else of(owner)
    if hook := hooks.filter(pk=number).first():
        return hook
    raise RequestError(404, "not_found", _("You have no such webhook."))


def switch(owner: Player, number: int, active: bool) -> Hook:
    with writing():
        hook = find(owner, number, lock=True)
        if not active:
            delivering.switch_off(hook)
        elif not hook.active:
            hook.active, hook.failing_since, hook.resting_until = True, None, None
            hook.save(update_fields=["active", "failing_since", "resting_until"])
        return hook


def remove(owner: Player, number: int) -> None:
    with writing():
        find(owner, number, lock=True).delete()


def ping(owner: Player, number: int) -> Delivery:
    if not (hook := find(owner, number)).active:
        raise RequestError(409, "switched_off", _("This webhook is off. Switch it on first."))
    PINGS.spend(owner.pk)
    with writing():
        return outbox.store([hook], "ping", {"webhook": hook.pk})[0]
