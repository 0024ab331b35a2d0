from django.urls import path

from games.views import inviting, quick_play, speakers

urlpatterns = [
    path("quick-play/", quick_play.page, name="quick-play"),
    path("quick-play/wait/", quick_play.wait, name="quick-play-wait"),
    path("quick-play/bots/", quick_play.with_bots, name="quick-play-bots"),
    path("quick-play/cancel/", quick_play.cancel, name="quick-play-cancel"),
    path("players/<str:name>/invite/", inviting.choose_table, name="choose-table"),
    path("matches/<slug:match_id>/invite/", inviting.invite, name="match-invite"),
    path("matches/<slug:match_id>/accept/", inviting.accept, name="match-accept"),
    path("matches/<slug:match_id>/decline/", inviting.decline, name="match-decline"),
    path("matches/<slug:match_id>/people/", speakers.listing, name="match-people"),
]
