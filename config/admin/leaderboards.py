from config.admin.games import BY_MATCH, BY_PLAYER
from config.admin.staff_site import site
from leaderboards import models

site.register(
    models.Competition,
    list_display=("name", "kind", "slug", "game", "status", "founder"),
    list_filter=("kind", "status"),
    search_fields=("name", "slug"),
    editable=("name", "description"),
)
site.register(
    models.Entry, list_display=("id", "competition", "player", "state"), search_fields=BY_PLAYER
)
site.register(models.Stage, list_display=("id", "competition", "number", "finished_at"))
site.register(models.Fixture, list_display=("id", "match", "division"), search_fields=BY_MATCH)
site.register(
    models.Rating,
    list_display=("player", "game", "board", "shown", "matches"),
    search_fields=BY_PLAYER,
)
site.register(
    models.RatingChange,
    list_display=("id", "match", "seat", "before", "after"),
    search_fields=BY_MATCH,
)
site.register(
    models.DailyResult,
    list_display=("player", "deal", "board", "percentile"),
    search_fields=BY_PLAYER,
)
site.register(
    models.DailyStanding,
    list_display=("player", "game", "board", "mean", "matches"),
    search_fields=BY_PLAYER,
)
site.register(
    models.Totals, list_display=("id", "player", "game", "seats"), search_fields=BY_PLAYER
)
site.register([models.Draw, models.PendingRecount, models.Placement])
site.register(models.Draft)
site.register(
    models.Announcement, list_display=("id", "competition", "by", "at"), editable=("text",)
)
