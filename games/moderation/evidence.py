"""Which chat a report may quote, and which of the staff may read it."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.models import Player
from accounts.moderation import restrictions
from games import chat
from games.models import UNFINISHED, ChatLine, Quote, Report, Room
from games.play import queries

BEFORE, AFTER = 10, 5
LATEST = 10


def readable_by(reporter: Player, match_id: str, invitation: str = "") -> QuerySet[ChatLine]:
    match, seats = queries.visible(match_id, reporter.pk, invitation)
    rooms = chat.rooms_of(match.snapshot(seats), reporter.pk)
    return match.chat.filter(room__in=rooms).select_related("player")


def accusable(lines: QuerySet[ChatLine], reporter: Player) -> QuerySet[ChatLine]:
    return lines.filter(player__isnull=False).exclude(player=reporter)


def around(lines: QuerySet[ChatLine], line: ChatLine) -> list[ChatLine]:
    before = lines.filter(number__lt=line.number).order_by("-number")[:BEFORE]
    after = lines.filter(number__gt=line.number).order_by("number")[:AFTER]
    return [*reversed(before), line, *after]


def said_to(reporter: Player, player: Player) -> list[ChatLine]:
    """The player's last lines at tables where the reporter has a seat."""
    lines = ChatLine.objects.filter(player=player, room=Room.TABLE, match__seats__player=reporter)
    return [*reversed(lines.select_related("player").order_by("-id")[:LATEST])]


def moderators_of(player: Player) -> list[int]:
    """The staff who get reports about this player: all the others, or else the player."""
    staff = Player.objects.filter(is_staff=True, is_active=True).values_list("pk", flat=True)
    return list(staff.exclude(pk=player.pk) or staff)


def queue_of(staff: Player) -> QuerySet[Report]:
    """Those about themselves only if there is no other staff, and then pages hide the reporter.

    One is `withheld` while its chat could help them play. Anyone may still play a sealed deal, so
    that is withheld from all, as it is in the admin.
    """
    playing = Q(match__status__in=UNFINISHED, match__seats__player=staff)
    secret = Quote.objects.filter(playing | Q(match__sealed=True), report=OuterRef("pk"))
    theirs = ~Q(player=staff)
    if restrictions.is_only_staff(staff):
        theirs |= Q(outcome=None) | Q(outcome__by=staff)
    reports = Report.objects.filter(theirs).annotate(withheld=Exists(secret))
    return reports.select_related("player", "reporter", "outcome__by")


def quotes_for(report: Report, staff: Player) -> QuerySet[Quote]:
    """Whoever reads a report about themselves gets only their own lines."""
    quotes = report.quotes.select_related("player")
    return quotes.filter(player=staff) if report.player_id == staff.pk else quotes


def require_readable(report: Report, staff: Player) -> None:
    if queue_of(staff).filter(pk=report.pk).filter(Q(withheld=True)).exists():
        words = _("This report quotes a match that you are playing, or a sealed one. It can wait.")
        raise RequestError(403, "withheld", words)
