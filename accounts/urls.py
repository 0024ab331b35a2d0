"""Our own pages, and those of allauth's that work on a site that holds no email addresses."""

from allauth.account import views
from django.urls import path
from django.views.generic import TemplateView

from accounts.web import inbox, settings, tokens

forgotten = TemplateView.as_view(template_name="account/forgotten_password.html")

urlpatterns = [
    path("inbox/", inbox.inbox, name="inbox"),
    path("settings/", settings.settings, name="settings"),
    path("tokens/", tokens.manage, name="tokens"),
    path("tokens/<int:number>/revoke/", tokens.revoke, name="revoke-token"),
    path("signup/", views.signup, name="account_signup"),
    path("login/", views.login, name="account_login"),
    path("logout/", views.logout, name="account_logout"),
    path("inactive/", views.account_inactive, name="account_inactive"),
    path("password/change/", views.password_change, name="account_change_password"),
    path("password/set/", views.password_set, name="account_set_password"),
    path("password/reset/", forgotten, name="account_reset_password"),
]
