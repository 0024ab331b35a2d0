"""Tells the games app which round or season a match is part of."""

from typing import Any

from django.dispatch import receiver

from accounts.lib.lookups import among
from games.clocks.deadlines import Occasion
from games.signals import occasions_wanted
from leaderboards.competitions.models import Fixture, Stage


@receiver(occasions_wanted)
def occasions(matches: list[str], **_: Any) -> dict[str, Occasion]:
    stage_of = dict(Fixture.objects.filter(match__in=among(matches)).values_list("match", "stage"))
    stages = Stage.objects.filter(pk__in=set(stage_of.values())).select_related("competition")
    found = {stage.pk: _occasion(stage) for stage in stages}
    return {match: found[stage] for match, stage in stage_of.items()}


def _occasion(stage: Stage) -> Occasion:
    own = stage.competition
    return Occasion(
        own.pk, own.kind, own.slug, own.name, stage.number, stage.started_at, stage.running_deadline
    )
