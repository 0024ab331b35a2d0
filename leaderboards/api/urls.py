from django.urls import path

from leaderboards.api import competitions, events, leagues, players, ratings, rulings

urlpatterns = [
    *leagues.urlpatterns,
    path("leaderboards/<slug:game>/", ratings.Leaderboard.as_view()),
    path("matches/<slug:match_id>/ratings/", ratings.MatchRatings.as_view(), name="api-ratings"),
    path("<kind:kind>/<slug:slug>/join/", competitions.Join.as_view()),
    path("<kind:kind>/<slug:slug>/leave/", competitions.Leave.as_view()),
    path("<kind:kind>/<slug:slug>/check-in/", competitions.CheckIn.as_view()),
    path("<kind:kind>/<slug:slug>/announcements/", competitions.Announcements.as_view()),
    *players.urls,
    *rulings.urls,
    *events.urls,
]
