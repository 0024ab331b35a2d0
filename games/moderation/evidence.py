"""Which chat a report may quote, and which of the staff may read it."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from accounts.moderation import restrictions
from games.chat.rooms import Access
from games.models import UNFINISHED, Audience, ChatLine, Quote, ReadMarker, Report

BEFORE, AFTER = 10, 5
LATEST = 10


def accusable(access: Access) -> QuerySet[ChatLine]:
    return access.lines.filter(player__isnull=False).exclude(player=access.reader)


def around(access: Access, line: ChatLine) -> list[ChatLine]:
    lines = access.lines
    before = lines.filter(number__lt=line.number).order_by("-number")[:BEFORE]
    after = lines.filter(number__gt=line.number).order_by("number")[:AFTER]
    return [*reversed(before), line, *after]


def said_to(reporter: Player, player: Player) -> list[ChatLine]:
    """The player's last lines at the reporter's tables, or that they read in a competition."""
    seated = Q(audience=Audience.TABLE, room__in=reporter.seats.values("match"))
    marker = ReadMarker.objects.filter(player=reporter, room=OuterRef("room"))
    read = Q(Exists(marker.filter(number__gte=OuterRef("number"))), audience=Audience.ENTRANTS)
    lines = ChatLine.objects.filter(seated | read, player=player, removed=False)
    return [*reversed(lines.select_related("player", "room").order_by("-id")[:LATEST])]


def moderators_of(player: Player) -> list[int]:
    """The staff who get reports about this player: all the others, or else the player."""
    staff = Player.objects.filter(is_staff=True, is_active=True).values_list("pk", flat=True)
    return list(staff.exclude(pk=player.pk) or staff)


def queue_of(staff: Player) -> QuerySet[Report]:
    """Those about themselves only if there is no other staff, and then pages hide the reporter.

    One is `withheld` while its chat could help them play. Anyone may still play a sealed deal, so
    that is withheld from all, as it is in the admin.
    """
    playing = Q(room__match__status__in=UNFINISHED, room__match__seats__player=staff)
    secret = Quote.objects.filter(playing | Q(room__match__sealed=True), report=OuterRef("pk"))
    theirs = ~Q(player=staff)
    if restrictions.is_only_staff(staff):
        theirs |= Q(outcome=None) | Q(outcome__by=staff)
    reports = Report.objects.filter(theirs).annotate(withheld=Exists(secret))
    return reports.select_related("player", "reporter", "outcome__by")


def quotes_for(report: Report, staff: Player) -> QuerySet[Quote]:
    """Whoever reads a report about themselves gets only their own lines."""
    quotes = report.quotes.select_related("player", "room")
    return quotes.filter(player=staff) if report.player_id == staff.pk else quotes


def require_readable(report: Report, staff: Player) -> None:
    if queue_of(staff).filter(pk=report.pk).filter(Q(withheld=True)).exists():
        words = _("This report quotes a match that you are playing, or a sealed one. It can wait.")
        raise RequestError(403, "withheld", words)
