from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from accounts.views import branding, first_staff, invitations
from config import pwa
from config.monitoring import health
from config.openapi import views as openapi
from config.overview.views import overview

catalogue = cache_control(max_age=3600)(JavaScriptCatalog.as_view())

urlpatterns = [
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("words.js", catalogue, name="javascript-catalog"),
    *pwa.urlpatterns,
    *branding.urlpatterns,
    path("admin/", admin.site.urls),
    path("staff/", overview, name="staff"),
    path("staff/first/<str:key>/", first_staff.welcome, name="first-staff"),
    path("accounts/", include("accounts.urls")),
    path("staff/invitations/", invitations.manage, name="staff-invitations"),
    path(
        "staff/invitations/<int:number>/revoke/", invitations.revoke, name="staff-revoke-invitation"
    ),
    path("api/v1/schema/", openapi.Document.as_view(), name="api-schema"),
    path("api/v1/docs/", openapi.browse, name="api-docs"),
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("leaderboards.api.urls")),
    path("", include("games.urls")),
    path("", include("leaderboards.urls")),
]

handler400 = "config.middleware.errors.bad_request"
handler404 = "config.middleware.errors.not_found"
handler500 = "config.middleware.errors.server_error"
