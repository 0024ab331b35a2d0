"""Downloading all that we hold about oneself, and deleting it."""

from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from accounts.authentication import caller
from accounts.lib import name_keys
from accounts.lib.concurrency_limits import AtOnce
from accounts.lib.rate_limits import Limit
from accounts.lib.streaming import PacedStream
from accounts.models import Player
from accounts.moderation import restrictions
from accounts.privacy import deletion
from accounts.privacy.download import document

DOWNLOADS = Limit("own_data", 10, 3600)
DOWNLOADING = AtOnce("downloading", 2)
PAUSE = 0.01


class Farewell(forms.Form):
    name = forms.CharField(label=_("Type your name to confirm"), max_length=100)
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )
    for_good = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, player: Player, *args: Any) -> None:
        super().__init__(*args)
        self.player = player
        del self.fields["name" if player.has_usable_password() else "password"]

    def clean(self) -> None:
        with transaction.atomic():
            if self.player.is_superuser and restrictions.is_only_admin(self.player):
                words = _("You are the only admin. First make another: add_player NAME --staff")
                raise forms.ValidationError(words)

    def clean_name(self) -> None:
        if name_keys.spelling(self.cleaned_data["name"]) != self.player.spelling:
            raise forms.ValidationError(_("Your name is %s.") % self.player)

    def clean_password(self) -> None:
        """A wrong one counts as a failed sign-in, so this is no place to guess it."""
        if not get_adapter().reauthenticate(self.player, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


@login_required
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/my_data.html")


@login_required
@never_cache
@require_GET
def download(request: HttpRequest) -> StreamingHttpResponse:
    player = caller(request)
    DOWNLOADS.spend(player.pk)
    return StreamingHttpResponse(
        PacedStream(document(player), PAUSE, [DOWNLOADING.take(player.pk)]),
        content_type="application/json",
        headers={
            "Content-Disposition": 'attachment; filename="my-plaza-data.json"',
            "X-Accel-Buffering": "no",
        },
    )


@login_required
@sensitive_post_parameters("password")
@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    form = Farewell(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        deletion.delete(player)
        logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("home")
    status = 400 if form.errors else 200
    return render(request, "accounts/delete.html", {"form": form}, status=status)
