"""What webhooks hear of a competition."""

from django.db.models import Q

from games.models.webhooks import Hook, Topic
from games.webhooks import outbox
from games.webhooks.payloads import RoundFinished, SeasonFinished, StageFinished
from leaderboards.competitions.models import Entry, Kind, Stage


def stage_finished(stage: Stage) -> None:
    """Call inside the transaction that ends it. By then none of its matches is sealed."""
    competition, league = stage.competition, stage.competition.kind == Kind.LEAGUE
    entered = competition.entries.filter(state=Entry.State.ENTERED).values("player")
    involved = Q(owner__in=entered) | Q(owner__in=competition.organisers.all())
    hooks = Hook.objects.filter(
        Q(involved, league="", event="") | Q(**{str(competition.kind): competition.slug})
    )
    played = stage.fixtures.exclude(match=None).values_list("match_id", flat=True)

    def data() -> SeasonFinished | RoundFinished:
        shared: StageFinished = {
            "name": competition.name,
            "game": competition.game,
            "number": stage.number,
            "last": competition.over,
            "matches": list(played),
        }
        if league:
            return {**shared, "league": competition.slug}
        return {**shared, "event": competition.slug}

    outbox.tell(hooks, Topic.SEASON_FINISHED if league else Topic.ROUND_FINISHED, data)
