"""The OpenAPI document lists the routes in this order."""

from django.urls import path

from leaderboards.api import competitions, events, leagues, players, ratings, real_tables, rulings

_TABLES = "events/<slug:slug>/rounds/<int:number>/tables/"

urlpatterns = [
    path("leaderboards/<slug:game>/", ratings.Leaderboard.as_view()),
    path("matches/<slug:match_id>/ratings/", ratings.MatchRatings.as_view(), name="api-ratings"),
    path("players/", players.Players.as_view()),
    path("players/<str:name>/", players.Profile.as_view()),
    path("players/<str:name>/ratings/", players.RatingHistory.as_view()),
    path("players/<str:name>/opponents/", players.Opponents.as_view()),
    path("players/<str:name>/opponents/<str:other>/", players.HeadToHead.as_view()),
    path("leagues/", leagues.Leagues.as_view()),
    path("leagues/<slug:slug>/", leagues.League.as_view()),
    path("leagues/<slug:slug>/seasons/", leagues.Seasons.as_view()),
    path("leagues/<slug:slug>/seasons/<int:number>/", leagues.Season.as_view()),
    path("events/", events.Events.as_view()),
    path("events/<slug:slug>/", events.Event.as_view()),
    path("events/<slug:slug>/rounds/", events.Rounds.as_view()),
    path(_TABLES, real_tables.Tables.as_view()),
    path(f"{_TABLES}<int:table>/result/", real_tables.Result.as_view()),
    path(f"{_TABLES}<int:table>/confirm/", real_tables.Confirm.as_view()),
    path(f"{_TABLES}<int:table>/dispute/", real_tables.Dispute.as_view()),
    path(f"{_TABLES}<int:table>/rulings/", real_tables.Rulings.as_view()),
    path("<kind:kind>/<slug:slug>/join/", competitions.Join.as_view()),
    path("<kind:kind>/<slug:slug>/leave/", competitions.Leave.as_view()),
    path("<kind:kind>/<slug:slug>/check-in/", competitions.CheckIn.as_view()),
    path("<kind:kind>/<slug:slug>/announcements/", competitions.Announcements.as_view()),
    path("<kind:kind>/<slug:slug>/rulings/", rulings.CompetitionRulings.as_view()),
    path("rulings/", rulings.Rulings.as_view()),
    path("matches/<slug:match_id>/rulings/", rulings.MatchRulings.as_view()),
    path("matches/<slug:match_id>/substitute-request/", rulings.SubstituteRequests.as_view()),
]
