from django.urls import path

from leaderboards.views import (
    agenda,
    chat,
    clubs,
    daily,
    events,
    files,
    leagues,
    profile,
    ratings,
    real_tables,
    room,
    rulings,
    statistics,
)
from leaderboards.views.competitions import enter, listing
from leaderboards.views.console import urls as console

urlpatterns = [
    *leagues.urlpatterns,
    *clubs.urlpatterns,
    path("leaderboards/<slug:game>/", ratings.leaderboard, name="leaderboard"),
    path("daily/<slug:game>/", daily.daily_board, name="daily"),
    path("stats/<slug:game>/", statistics.statistics, name="statistics"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("competitions/", listing, name="competitions"),
    *(
        path(f"<kind:kind>/<slug:slug>/{a}/", enter, {"action": a}, name=f"competition-{a}")
        for a in ("join", "leave", "check-in", "miss", "attend")
    ),
    *agenda.urlpatterns,
    *chat.urlpatterns,
    *events.urls,
    *real_tables.urls,
    *room.urls,
    *rulings.urls,
    *files.urlpatterns,
    *console.urlpatterns,
]
