"""Our own pages, and allauth's."""

from allauth.account import urls as allauth
from django.urls import include, path, re_path
from django.views.generic import RedirectView

from accounts.views import (
    language,
    my_data,
    notifications,
    providers,
    settings,
    sign_in,
    social,
    tokens,
)

urlpatterns = [
    path("inbox/", notifications.inbox, name="inbox"),
    path("friends/", social.friends_page, name="friends"),
    path("friends/visibility/", social.visibility, name="visibility"),
    path("blocked/", social.avoided, name="avoided"),
    path("relations/<int:number>/<slug:action>/", social.relate, name="relate"),
    path("notifications/", notifications.notifications, name="notifications"),
    path("unsubscribe/<str:key>/", notifications.unsubscribe, name="unsubscribe"),
    path("settings/", settings.settings, name="settings"),
    path("language/", language.choose, name="language"),
    path("tokens/", tokens.manage, name="tokens"),
    path("tokens/<int:number>/revoke/", tokens.revoke, name="revoke-token"),
    path("data/", my_data.overview, name="my-data"),
    path("data/download/", my_data.download, name="download-my-data"),
    path("data/delete/", my_data.delete, name="delete-account"),
    path("signup/", sign_in.SignUp.as_view(), name="account_signup"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        sign_in.ConfirmEmail.as_view(),
        name="account_confirm_email",
    ),
    path("connections/", providers.manage, name="connections"),
    path("connections/confirm/", providers.confirm, name="provider-confirm"),
    path("through/", providers.sign_in, name="provider-sign-in"),
    path("through/signup/", providers.SignUp.as_view(), name="socialaccount_signup"),
    *(
        path(f"through/{slug}/", providers.callback, {"kind": kind}, name=f"{kind}_callback")
        for slug, kind in {
            "discord": "discord",
            "google": "google",
            "oidc": "openid_connect",
        }.items()
    ),
    path("password/reset/", sign_in.PasswordReset.as_view(), name="account_reset_password"),
    path("security/webauthn/", RedirectView.as_view(pattern_name="mfa_index")),  # It lists them.
    path("security/", include("allauth.mfa.urls")),
    # Signing in by a mailed code is not offered, and the other three are replaced above.
    *(
        each
        for each in allauth.urlpatterns
        if not each.name.endswith(("_code", "_signup", "_confirm_email", "_reset_password"))
    ),
]
