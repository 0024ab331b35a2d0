from django.urls import path

from leaderboards.web import competitions, entering, events, leagues, profile, ratings, rulings

urlpatterns = [
    *leagues.urlpatterns,
    path("leaderboards/<slug:game>/", ratings.leaderboard, name="leaderboard"),
    path("players/<str:name>/", profile.profile, name="profile"),
    path("competitions/", competitions.listing, name="competitions"),
    *(
        path(f"<kind:kind>/<slug:slug>/{a}/", entering.act, {"action": a}, name=f"competition-{a}")
        for a in ("join", "leave", "check-in")
    ),
    *events.urls,
    *rulings.urls,
]
