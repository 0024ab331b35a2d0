from django.urls import path

from games.views import bot_account, lobby, match, options_preview, pad, replay, turns

urlpatterns = [
    path("accounts/bot/", bot_account.bot_account, name="bot-account"),
    path("", lobby.home, name="home"),
    path("lobby/", lobby.lobby, name="lobby"),
    path("lobby/tables/", lobby.lobby, {"template": "games/_tables.html"}, name="lobby-tables"),
    path("turn/", turns.my_turn, name="my-turn"),
    path("turn/next/", turns.next_match, name="next-match"),
    path("turn/back/", turns.end_holiday, name="end-holiday"),
    path("games/<slug:game>/rules/", lobby.rules, name="rules"),
    path("games/<slug:game>/pad/", pad.page, name="score-pad"),
    path("games/<slug:game>/new/", lobby.new_table, name="new-table"),
    path("games/<slug:game>/new/preview/", options_preview.preview, name="options-preview"),
    path("games/<slug:game>/play/", lobby.quick_match, name="quick-match"),
    path("games/<slug:game>/learn/", lobby.learn, name="learn"),
    path("matches/<slug:match_id>/", match.page, name="match"),
    path("matches/<slug:match_id>/join/", match.join, name="match-join"),
    path("matches/<slug:match_id>/bots/", match.add_bot, name="match-add-bot"),
    path("matches/<slug:match_id>/leave/", match.leave, name="match-leave"),
    path("matches/<slug:match_id>/invitation/", match.renew_link, name="match-renew-link"),
    path("matches/<slug:match_id>/resign/", match.resign, name="match-resign"),
    path("matches/<slug:match_id>/return/", match.come_back, name="match-return"),
    path("matches/<slug:match_id>/rematch/", match.rematch, name="match-rematch"),
    path("matches/<slug:match_id>/replay/", replay.page, name="replay"),
    path("matches/<slug:match_id>/picture.png", replay.picture, name="match-picture"),
]
