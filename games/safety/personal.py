"""What reports and sanctions hold about a player, and what becomes of it when they leave."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts import mentions, signals
from accounts.holdings import Holding, Rows
from accounts.models import Player, StaffAct
from games.models import Quote, Report


@receiver(signals.holdings_wanted)
def holdings(**_: Any) -> list[Holding]:
    record, telling = "Staff answer for what they did.", "It would tell who reported them."
    made = ["player__username", "reason", "note", "created_at"]
    return [
        Holding(Report, "reporter", "reports_made", made, kept=record),
        Holding(Report, "player", withheld=telling, kept=record),
        Holding(Quote, "player", withheld=telling),
        Holding(StaffAct, "player", "sanctions", _sanctions, kept=record),
        Holding(StaffAct, "by", withheld="It is about others.", kept=record),
    ]


def _sanctions(acts: Rows) -> list[object]:
    told = acts.exclude(action=StaffAct.Action.DISMISS)
    return list(told.values("action", "reason", "at", "until"))


@receiver(signals.forgetting)
def forget(player: Player, **_: Any) -> None:
    # A suspension that ran out later would make the account active again.
    player.record.update(in_force=False)
    quoted = Quote.objects.filter(player=player).values("report")
    reports = Report.objects.filter(Q(player=player) | Q(reporter=player) | Q(pk__in=quoted))
    acts = StaffAct.objects.filter(Q(player=player) | Q(pk__in=reports.values("outcome")))
    mentions.erase(player, reports, "note")
    mentions.erase(player, acts, "reason")
    mentions.erase(player, Quote.objects.filter(report__in=reports), "text")
