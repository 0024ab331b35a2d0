"""Points that a ruling adds to an entrant's, or takes away. A team's members share them."""

from collections import defaultdict
from fractions import Fraction

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError, invalid
from accounts.models import Player
from accounts.moderation.restrictions import require_voice
from accounts.notifications import inbox
from leaderboards.competitions.access import locked, require_seated
from leaderboards.competitions.founding import MOST_POINTS
from leaderboards.competitions.models import Competition, Entry, Kind, Placement
from leaderboards.rulings import issuing, powers
from leaderboards.rulings.details import read_reason
from leaderboards.rulings.models import Action, Ruling


def in_force(*competitions: Competition) -> QuerySet[Ruling]:
    return Ruling.objects.filter(
        competition__in=competitions, action=Action.ADD_POINTS, undoing=None
    )


def totals(rulings: QuerySet[Ruling]) -> dict[tuple[int | None, int], Fraction]:
    """By stage and entry."""
    added: dict[tuple[int | None, int], Fraction] = defaultdict(Fraction)
    for stage, entry, points in rulings.values_list("stage", "entry", "points"):
        added[stage, entry] += Fraction(str(points))
    return dict(added)


def eligible(competition: Competition) -> QuerySet[Entry]:
    """Those who have a row in some standings."""
    seated = Q(pk__in=competition.entries.filter(seats__isnull=False).values("pk"))
    if competition.kind == Kind.EVENT:
        seated |= Q(state=Entry.State.ENTERED)
    return competition.entries.filter(seated).select_related("player")


def add(competition: Competition, by: Player, entry: Entry, points: float, reason: str) -> Ruling:
    """For an organiser. In a league they count in the entrant's latest season."""
    if not 0 < abs(points) <= MOST_POINTS or points != round(points, 2):
        words = _("points: Give from -%(most)d to %(most)d but not 0, with at most two decimals.")
        raise invalid(words % {"most": MOST_POINTS})
    ruling = _draft(competition, by, Action.ADD_POINTS, reason)
    with locked(competition) as competition:
        require_seated(competition)
        if not eligible(competition).filter(pk=entry.pk).exists():
            raise RequestError(409, "not_entered", _("entrant: %s is in no standings.") % entry)
        stages = competition.stages.all()
        if competition.kind == Kind.LEAGUE:
            stages = stages.filter(placements__entry=entry)
        ruling.entry, ruling.stage, ruling.points = entry, stages.last(), points
        return _store(ruling, entry, points)


def undo(competition: Competition, by: Player, number: int, reason: str) -> Ruling:
    ruling = _draft(competition, by, Action.UNDO, reason)
    with locked(competition) as competition:
        found = competition.rulings.filter(pk=number, action=Action.ADD_POINTS).first()
        if not (found and found.entry and found.points):
            raise invalid(_("ruling: %s has no such ruling on points.") % competition)
        earlier = list(found.entry.rulings.all())
        ruling.undoes = issuing.to_undo(number, earlier)
        ruling.entry, ruling.stage = found.entry, found.stage
        powers.require_not_overriding(ruling, earlier)
        return _store(ruling, found.entry, -found.points)


def _draft(competition: Competition, by: Player, action: str, reason: str) -> Ruling:
    require_voice(by)  # Its reason is published.
    ruling = Ruling(competition=competition, by=by, by_staff=by.is_staff, action=action)
    ruling.reason = read_reason(reason)
    issuing.RULINGS.spend(by.pk)
    return ruling


def _store(ruling: Ruling, entry: Entry, gain: float) -> Ruling:
    """Staff too may neither raise their own points nor lower a rival's."""
    competition = entry.competition
    side, field = _side_and_field(ruling, entry)
    if side.filter(player=ruling.by).exists():
        if gain > 0:
            raise powers.own_table(_("You cannot raise your own points."))
    elif gain < 0 and field.filter(player=ruling.by).exists():
        raise powers.own_table(_("You cannot lower the points of %s, who is your rival.") % entry)
    ruling.save()
    competition.entries.filter(pk=entry.pk).update()  # Cached standings follow its revision.
    record = reverse("competition-rulings", args=[competition.kind, competition.slug])
    told = side.exclude(player=None).values_list("player", flat=True)
    inbox.notify(told, "ruling", record, ruling=ruling.pk)
    return ruling


def _side_and_field(ruling: Ruling, entry: Entry) -> tuple[QuerySet[Entry], QuerySet[Entry]]:
    """Who shares the entry's points, and who is ranked with it."""
    competition = entry.competition
    if competition.kind == Kind.EVENT:
        field = eligible(competition)
        return field.filter(Q(team=entry.team) if entry.team else Q(pk=entry.pk)), field
    own = Placement.objects.get(stage=ruling.stage_id or 0, entry=entry)
    placed = Placement.objects.filter(stage=own.stage_id, division=own.division)
    side = placed.filter(team=own.team) if own.team else placed.filter(pk=own.pk)
    entries = competition.entries
    return entries.filter(placements__in=side), entries.filter(placements__in=placed)
