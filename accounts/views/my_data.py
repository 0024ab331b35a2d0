"""Downloading all that we hold about oneself, and deleting it."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from accounts.authentication import caller, reauthentication
from accounts.forms import DeleteAccountForm
from accounts.lib.concurrency_limits import AtOnce
from accounts.lib.rate_limits import Limit
from accounts.lib.streaming import PacedStream
from accounts.privacy import deletion
from accounts.privacy.download import document

DOWNLOADS = Limit("own_data", 10, 3600)
DOWNLOADING = AtOnce("downloading", 2)
PAUSE = 0.01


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
@reauthentication.in_place_of_password
@sensitive_post_parameters("password")
@require_http_methods(["GET", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    form = DeleteAccountForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        if reauthentication.takes_new_sign_in(request):
            logout(request)
            messages.info(request, _("To delete your account, first sign in again."))
            return redirect_to_login(request.path)
        deletion.delete(player)
        logout(request)
        messages.success(request, _("Your account is deleted. Thank you for playing."))
        return redirect("home")
    status = 400 if form.errors else 200
    return render(request, "accounts/delete.html", {"form": form}, status=status)
