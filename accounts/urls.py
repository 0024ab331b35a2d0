"""Our own pages, and allauth's."""

from allauth.account import urls as allauth
from django.urls import include, path
from django.views.generic import RedirectView

from accounts.views import inbox, my_data, password_reset, settings, sign_in, tokens

urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("settings/", settings.settings, name="settings"),
    path("tokens/", tokens.manage, name="tokens"),
    path("tokens/<int:number>/revoke/", tokens.revoke, name="revoke-token"),
    path("data/", my_data.overview, name="my-data"),
    path("data/download/", my_data.download, name="download-my-data"),
    path("data/delete/", my_data.delete, name="delete-account"),
    path("signup/", sign_in.SignUp.as_view(), name="account_signup"),
    path("password/reset/", password_reset.PasswordReset.as_view(), name="account_reset_password"),
    path("security/webauthn/", RedirectView.as_view(pattern_name="mfa_index")),  # It lists them.
    path("security/", include("allauth.mfa.urls")),
    # Signing in by a mailed code is not offered, and sign-up and asking for a reset are ours.
    *(
        each
        for each in allauth.urlpatterns
        if not each.name.endswith(("_code", "_signup", "_reset_password"))
    ),
]
