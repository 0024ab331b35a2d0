"""Our changes to allauth's views."""

from typing import Any

from allauth.account import views
from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.authentication import sign_up
from accounts.authentication.adapters import sign_up_refused
from accounts.forms import PasswordResetForm, SignUpForm
from accounts.lib.errors import RequestError


class SignUp(views.SignupView):  # type: ignore[misc]
    form_class = SignUpForm

    def dispatch(self, request: HttpRequest) -> Any:
        """An invitation goes into the session, and out of the address bar."""
        secret = request.GET.get("invitation")
        if secret and settings.SIGN_UP == "invitation" and not request.user.is_authenticated:
            if fault := sign_up.follow(request, secret):
                return sign_up_refused(request, fault)
            if request.method == "GET":
                return redirect(self.passthrough_next_url(request.path))
        return super().dispatch(request)

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:  # Another request took the name, or the last place.
            if refusal := sign_up.refusal(self.request):
                return sign_up_refused(self.request, refusal)
            form.add_error("username", error)
            return self.form_invalid(form)


class ConfirmEmail(views.ConfirmEmailView):  # type: ignore[misc]
    """Confirming an address takes the account's own session as well as the link.

    Otherwise whoever got the link at a mistyped address could confirm it, and reset the password.
    """

    def dispatch(self, request: HttpRequest, key: str) -> Any:
        confirmation = EmailConfirmationHMAC.from_key(key)
        if not confirmation or confirmation.email_address.user == request.user:
            return super().dispatch(request, key=key)
        if request.user.is_authenticated:
            words = _("This link is for another account. Sign out, and open it again.")
            raise RequestError(403, "not_permitted", words)
        messages.info(request, _("Sign in to confirm your address."))
        return redirect_to_login(request.path)


class PasswordReset(views.PasswordResetView):  # type: ignore[misc]
    form_class = PasswordResetForm
