"""The inbox, notification settings, and stopping mail without signing in."""

from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from accounts import time_zones
from accounts.authentication import caller
from accounts.forms import NotificationsForm
from accounts.models import Notice, NoticeTopic, Player, Preferences
from accounts.notifications import unsubscribing, wording


@login_required
@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    notices = caller(request).notices.order_by("-id")
    page = Paginator(notices, 30).get_page(request.GET.get("page"))
    Notice.objects.filter(pk__in=[notice.pk for notice in page if not notice.read]).update(
        read=True
    )
    worded = zip(page, wording.worded(list(page)), strict=True)
    return render(request, "accounts/inbox.html", {"page": page, "notices": list(worded)})


@login_required
@require_http_methods(["GET", "POST"])
def notifications(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    chosen = Preferences.of(player.pk)
    initial = {name: getattr(chosen, name) for name in ("sound", "quiet_from", "quiet_until")}
    initial["mail"] = _all_but(player, chosen.unwanted_mail)
    initial["push"] = _all_but(player, chosen.unwanted_push)
    sent = request.POST if request.method == "POST" else None
    form = NotificationsForm(player, sent, initial=initial)
    if form.is_valid():
        choices = form.cleaned_data
        mail, push = _all_but(player, choices.pop("mail")), _all_but(player, choices.pop("push"))
        Preferences.choose(player.pk, unwanted_mail=mail, unwanted_push=push, **choices)
        messages.success(request, _("Saved."))
        return redirect("notifications")
    verified = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary", "pk")
    context = {"form": form, "address": verified.first(), "zone": time_zones.of(player)}
    status = 400 if form.errors else 200
    return render(request, "accounts/social/notifications.html", context, status=status)


@csrf_exempt  # A mail provider posts here with no cookie (RFC 8058). The key is the proof.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, key: str) -> HttpResponse:
    """Scanners open every link in a mail, so opening this one changes nothing."""
    player = unsubscribing.owner_of(key)
    if request.method == "POST":
        unsubscribing.stop_all(player)
    stopped = not _all_but(player, Preferences.of(player.pk).unwanted_mail)
    return render(request, "accounts/social/unsubscribe.html", {"stopped": stopped})


def _all_but(player: Player, topics: list[str]) -> list[str]:
    return [topic.value for topic in NoticeTopic.offered_to(player) if topic not in topics]
