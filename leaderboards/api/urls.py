from django.urls import path

from leaderboards.api import ratings

urlpatterns = [
    path("leaderboards/<slug:game>/", ratings.Leaderboard.as_view()),
    path("matches/<slug:match_id>/ratings/", ratings.MatchRatings.as_view(), name="api-ratings"),
]
