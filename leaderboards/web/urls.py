from django.urls import path

from leaderboards.web import profile, ratings

urlpatterns = [
    path("leaderboards/<slug:game>/", ratings.leaderboard, name="leaderboard"),
    path("players/<str:name>/", profile.profile, name="profile"),
]
