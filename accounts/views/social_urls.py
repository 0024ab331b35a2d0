from django.urls import path

from accounts.views import notifications, relations

urlpatterns = [
    path("friends/", relations.friends_page, name="friends"),
    path("friends/visibility/", relations.visibility, name="visibility"),
    path("blocked/", relations.avoided, name="avoided"),
    path("relations/<int:number>/<slug:action>/", relations.relate, name="relate"),
    path("notifications/", notifications.notifications, name="notifications"),
    path("unsubscribe/<str:key>/", notifications.unsubscribe, name="unsubscribe"),
]
