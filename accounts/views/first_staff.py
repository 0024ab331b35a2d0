"""Where the link in the console leads, on a site with no staff."""

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from django import forms
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import names
from accounts.authentication import caller, first_staff
from accounts.models import Player
from accounts.models.player import TAKEN


class FirstStaffForm(forms.Form):
    """Apart from the form to sign up, since it works however that is restricted."""

    username = forms.CharField(
        label=_("Username"),
        max_length=names.MAX_LENGTH,
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "off"}),
    )
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=_("At least 8 characters, and not a common one."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))

    def clean_password(self) -> str:
        return str(get_adapter().clean_password(self.cleaned_data["password"]))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def welcome(request: HttpRequest, key: str) -> HttpResponse:
    first_staff.require_live(key)
    if request.method == "POST" and request.user.is_authenticated:
        first_staff.appoint(key, caller(request))
        return redirect("staff")
    form = FirstStaffForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        player = Player(username=form.cleaned_data["username"])
        player.set_password(form.cleaned_data["password"])
        try:
            first_staff.appoint(key, player)
        except IntegrityError:
            form.add_error("username", TAKEN)
        else:
            response: HttpResponse = perform_login(request, player, redirect_url=reverse("staff"))
            return response
    return render(request, "staff/first.html", {"form": form}, status=400 if form.errors else 200)
