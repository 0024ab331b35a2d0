"""The words of notices about competitions and rulings."""

from datetime import datetime

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notifications import wording
from leaderboards.competitions.models import Announcement, Competition, Kind
from leaderboards.rulings.models import Ruling
from leaderboards.rulings.wording import worded


def _soon(competition: Competition, number: int, at: str) -> str:
    if competition.kind == Kind.LEAGUE:
        words = _("Season %(n)d of %(name)s starts at %(time)s.")
    else:
        words = _("Round %(n)d of %(name)s starts at %(time)s.")
    time = format_date(timezone.localtime(datetime.fromisoformat(at)), "H:i T")
    return words % {"n": number, "name": competition, "time": time}


def _stage(competition: Competition, number: int) -> str:
    if competition.kind == Kind.LEAGUE:
        words = _("Season %(n)d of %(name)s has begun.")
    else:
        words = _("Round %(n)d of %(name)s has begun.")
    return words % {"n": number, "name": competition}


def _put_off(competition: Competition, code: str) -> str:
    """The code is that of the error which the start met."""
    if code != "too_few_entrants":
        return _("%s could not go on as scheduled.") % competition
    if competition.in_teams:
        return _("%s could not go on: too few teams were full and ready to play.") % competition
    return _("%s could not go on: too few were ready to play.") % competition


def _orphaned(competition: Competition, resumed: bool = False) -> str:
    sentence = _("%s has no organiser now. Staff run it, and can appoint a new one.") % competition
    return (
        f"{sentence} {_('Its pause is over, and its clocks run again.')}" if resumed else sentence
    )


def _announcement(competition: Competition, announcement: Announcement) -> str:
    return f"{competition}: {announcement.text}"


def _rulings(ids: set[int]) -> dict[int, str]:
    rulings = Ruling.objects.filter(pk__in=ids).select_related("by", "player", "replaced")
    words = _("%(by)s ruled on your match: %(what)s Reason: %(why)s")
    on_points = _("%(by)s ruled on your points: %(what)s Reason: %(why)s")
    return {
        ruling.pk: (on_points if ruling.entry_id else words)
        % {"by": ruling.by, "what": what, "why": ruling.reason}
        for ruling, what in worded(list(rulings))
    }


wording.LOOKUPS |= {
    "competition": lambda ids: Competition.objects.in_bulk(ids),
    "announcement": lambda ids: Announcement.objects.in_bulk(ids),
    "ruling": _rulings,
}
wording.SENTENCES |= {
    "invitation": gettext_lazy("You are invited to %(competition)s."),
    "admitted": gettext_lazy("A place has come free, and you are entered in %(competition)s."),
    "entry_requested": gettext_lazy("Players ask to enter %(competition)s."),
    "approved": gettext_lazy("The organisers have let you join %(competition)s."),
    "entry_declined": gettext_lazy("The organisers declined your request for %(competition)s."),
    "withdrawn": gettext_lazy("The organisers have withdrawn you from %(competition)s."),
    "appointed": gettext_lazy("%(player)s made you an organiser of %(competition)s."),
    "substitute_wanted": gettext_lazy("%(player)s asks for a substitute in %(competition)s."),
    "clock_shortened": gettext_lazy(
        "%(competition)s has a shorter clock now. Your new matches there are unrated until you "
        "accept it."
    ),
    "now_rated": gettext_lazy(
        "%(competition)s is rated now. Your new matches there stay unrated until you accept that."
    ),
    "channel_passed_on": gettext_lazy("You now look after a Discord channel of %(competition)s."),
    "paused": gettext_lazy("%(competition)s is paused, and its clocks have stopped."),
    "resumed": gettext_lazy("%(competition)s has resumed, and its clocks run again."),
    "cancelled": gettext_lazy("%(competition)s has been cancelled."),
    "orphaned": _orphaned,
    "moved": gettext_lazy("%(competition)s has a new address. Renew your links and calendars."),
    "ended_early": gettext_lazy(
        "%(competition)s has ended early, as too few are left to play. Its standings are final."
    ),
    "series_stopped": gettext_lazy(
        "%(competition)s no longer repeats, since its latest events were never started."
    ),
    "reopened": gettext_lazy(
        "%(competition)s is open again: the match that decided it was voided."
    ),
    "table_reported": gettext_lazy(
        "Check the scores of table %(table)d in round %(number)d of %(competition)s."
    ),
    "table_disputed": gettext_lazy(
        "The scores of table %(table)d in round %(number)d of %(competition)s are disputed."
    ),
    "table_corrected": gettext_lazy(
        "The result of table %(table)d in round %(number)d of %(competition)s was settled again."
    ),
    "claim": gettext_lazy("%(player)s claims the results of someone in %(competition)s."),
    "claim_agreed": gettext_lazy("Your results in %(competition)s belong to your account now."),
    "claim_refused": gettext_lazy("The organisers of %(competition)s have refused your claim."),
    "soon": _soon,
    "stage": _stage,
    "put_off": _put_off,
    "announcement": _announcement,
    "ruling": "%(ruling)s",
}
