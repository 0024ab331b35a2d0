"""Signing in and up through a provider, connecting one, and confirming with one that it is you."""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from allauth.socialaccount import views
from allauth.socialaccount.helpers import complete_social_login
from allauth.socialaccount.models import SocialAccount, SocialLogin
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from accounts.authentication import caller, providers, reauthentication
from accounts.authentication.providers import connections, handshake
from accounts.forms import ProviderSignUpForm
from accounts.lib.errors import RequestError
from accounts.models import Player

SIGN_UP_SECONDS = 30 * 60
"""To choose a name in. After that, whoever is at the browser may be somebody else."""


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    return _leave(request, "login")


@never_cache
@require_GET
def callback(request: HttpRequest, kind: str) -> HttpResponse:
    provider = handshake.named(kind)
    if not (login := handshake.finish(request, provider)):
        words = _("You declined at %(provider)s, so nothing has changed.")
        messages.info(request, words % {"provider": provider.name})
        return redirect("connections" if request.user.is_authenticated else "account_login")
    if login.state["process"] == "login":
        response: HttpResponse = complete_social_login(request, login)
        return response
    if not isinstance(request.user, Player) or request.user.pk != login.state["data"]:
        raise handshake.stale()
    if login.state["process"] == "confirm":
        return _confirmed(request, provider, login)
    try:
        connections.connect(request.user, login.account)
    except RequestError as error:
        messages.error(request, error.detail)
    else:
        words = _("You can now sign in through %(provider)s.")
        messages.success(request, words % {"provider": provider.name})
    return redirect("connections")


@method_decorator(rate_limit(action="signup"), name="dispatch")
class SignUp(views.SignupView):  # type: ignore[misc]
    form_class = ProviderSignUpForm

    def is_open(self) -> Any:
        if time.time() - self.sociallogin.state["at"] > SIGN_UP_SECONDS:
            raise handshake.stale()
        return super().is_open()

    def form_valid(self, form: ProviderSignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:  # Another request took the name, or the last place.
            messages.error(self.request, error.messages[0])
            return redirect("account_login")

    def get_authenticated_redirect_url(self) -> str:
        return reverse("home")


@login_required
@reauthentication.before_changing_ways_in
@require_http_methods(["GET", "POST"])
def manage(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    own = list(SocialAccount.objects.filter(user=player).order_by("pk"))
    if request.method == "GET":
        rows = [
            (
                each,
                providers.name_of(each.provider),
                connections.is_last_way_in(player, each.provider),
            )
            for each in own
        ]
        connected = connections.of(player)
        others = [each for each in providers.offered() if each not in connected]
        return render(request, "accounts/connections.html", {"rows": rows, "others": others})
    if "disconnect" not in request.POST:
        return _leave(request, "connect")
    for account in own:
        if str(account.pk) == request.POST["disconnect"]:
            connections.disconnect(player, account.provider)
            words = _("%(provider)s no longer signs you in.")
            messages.success(request, words % {"provider": providers.name_of(account.provider)})
    return redirect("connections")


@never_cache
@login_required
@require_http_methods(["GET", "POST"])
def confirm(request: HttpRequest) -> HttpResponse:
    """“Is it you?”, for a player who has neither a password nor a second factor."""
    if not (usable := connections.to_confirm_with(caller(request))):
        return redirect("account_reauthenticate")
    if request.method == "POST":
        return _leave(request, "confirm")
    if reauthentication.is_due(request):
        context = {"usable": usable, "next": get_next_redirect_url(request)}
        return render(request, "socialaccount/reauthenticate.html", context)
    return get_adapter().resume_request(request) or redirect("home")


def _confirmed(
    request: HttpRequest, provider: providers.Provider, login: SocialLogin
) -> HttpResponse:
    player = caller(request)
    if provider in connections.to_confirm_with(player) and connections.is_own(
        player, login.account
    ):
        reauthentication.note_sign_in(request)
    else:
        words = _("That is not the account at %(provider)s that you sign in with.")
        messages.error(request, words % {"provider": provider.name})
    query = urlencode({"next": login.state.get("next", "")})
    return redirect(f"{reverse('provider-confirm')}?{query}")


def _leave(request: HttpRequest, process: str) -> HttpResponse:
    """A page that moves on by itself, so that the policy `form-action 'self'` can stay.

    Browsers hold every redirect after a form to it, and a provider may redirect anywhere.
    """
    provider = handshake.named(request.POST.get("provider", ""))
    address = handshake.begin(request, provider, process, get_next_redirect_url(request))
    context = {"provider": provider, "address": address}
    response = render(request, "socialaccount/leaving.html", context)
    response["Refresh"], response["Cache-Control"] = f"0; url={address}", "no-store"
    return response
