"""The OpenAPI document lists the routes in this order."""

from django.urls import path

from games.api import chat, export, games, matches, me, playing, push, replay, seeks, webhooks

urlpatterns = [
    path("matches/", matches.Matches.as_view(), name="api-matches"),
    path("matches/export/", export.Export.as_view()),
    path("matches/<slug:match_id>/", matches.ReadMatch.as_view(), name="api-match"),
    path("tables/", matches.Tables.as_view()),
    path("seeks/", seeks.Seeks.as_view()),
    path("seeks/<int:number>/", seeks.OwnSeek.as_view()),
    path("matches/<slug:match_id>/join/", playing.Join.as_view()),
    path("matches/<slug:match_id>/bots/", playing.AddBot.as_view()),
    path("matches/<slug:match_id>/leave/", playing.Leave.as_view()),
    path("matches/<slug:match_id>/invitation/", playing.RenewInvitation.as_view()),
    path("matches/<slug:match_id>/view/", playing.View.as_view(), name="api-view"),
    path("matches/<slug:match_id>/moves/", playing.Moves.as_view(), name="api-moves"),
    path("matches/<slug:match_id>/resign/", playing.Resign.as_view()),
    path("matches/<slug:match_id>/return/", playing.ComeBack.as_view()),
    path("matches/<slug:match_id>/hint/", playing.Hint.as_view()),
    path("matches/<slug:match_id>/rematch/", playing.Rematch.as_view()),
    path("matches/<slug:match_id>/chat/", chat.Chat.as_view()),
    path("matches/<slug:match_id>/states/<int:n>/", replay.State.as_view()),
    path("matches/<slug:match_id>/decisions/", replay.Decisions.as_view()),
    path("matches/<slug:match_id>/replay/", replay.Replay.as_view()),
    path("matches/<slug:match_id>/replay/views/", replay.Views.as_view(), name="api-replay-views"),
    path("matches/<slug:match_id>/analysis/", replay.Analysis.as_view(), name="api-analysis"),
    path("games/", games.Games.as_view()),
    path("games/<slug:game>/", games.GameDetail.as_view()),
    path("games/<slug:game>/score/", games.Calculator.as_view()),
    path("me/", me.Me.as_view()),
    path("me/matches/", matches.MyMatches.as_view()),
    path("me/bot/", me.BecomeBot.as_view()),
    path("me/push/", push.Subscriptions.as_view()),
    path("me/push/<int:number>/", push.Subscription.as_view()),
    path("push/key/", push.Key.as_view()),
    path("webhooks/", webhooks.Webhooks.as_view()),
    path("webhooks/<int:number>/", webhooks.Webhook.as_view()),
    path("webhooks/<int:number>/ping/", webhooks.Ping.as_view()),
    path("webhooks/<int:number>/deliveries/", webhooks.Deliveries.as_view()),
]
