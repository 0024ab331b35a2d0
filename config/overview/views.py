from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from redis import RedisError

from accounts.authentication import caller
from accounts.authentication.adapters import sends_mail
from accounts.branding import brand
from accounts.lib import background
from accounts.lib.errors import RequestError, invalid
from accounts.lib.rate_limits import Limit
from accounts.models import Backup
from accounts.views.decorators import for_staff
from config import tasks
from config.monitoring import metrics, pulse
from config.overview import trial_mail
from games.moderation import evidence

BACKUPS_BY_HAND = Limit("backups_by_hand", 6, 3600)
BACKUP_OVERDUE = timedelta(hours=30)
LATE_SECONDS = 120


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def overview(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, trial_mail.TestMailForm(initial={"to": caller(request).email}))
    if request.POST.get("action") == "back-up":
        return _back_up(request)
    if request.POST.get("action") == "test-mail":
        return _test_mail(request)
    raise invalid(_("The request could not be read."))


def _back_up(request: HttpRequest) -> HttpResponse:
    BACKUPS_BY_HAND.spend("site")
    Backup.objects.get_or_create(status=Backup.Status.WANTED)
    background.queue(tasks.back_up)
    return redirect(reverse("staff") + "#backups")


def _test_mail(request: HttpRequest) -> HttpResponse:
    if not sends_mail():
        raise RequestError(409, "no_mail", _("This site sends no mail until EMAIL_URL is set."))
    form = trial_mail.TestMailForm(request.POST)
    if not form.is_valid():
        return _page(request, form, status=400)
    trial_mail.TEST_MAILS.spend("site")
    to = form.cleaned_data["to"]
    if error := trial_mail.send(to, request.build_absolute_uri("/")):
        # Not a 502, which a proxy may replace with a page of its own.
        return _page(request, form, status=409, mail_error=error)
    words = _("The test mail was accepted. Look for it at %(address)s, also among the spam.")
    messages.success(request, words % {"address": to})
    return redirect("staff")


def _page(
    request: HttpRequest, form: trial_mail.TestMailForm, status: int = 200, mail_error: str = ""
) -> HttpResponse:
    by_smtp = settings.EMAIL_BACKEND.endswith(".smtp.EmailBackend")
    context = {
        "section": "overview",
        "reports": evidence.queue_of(caller(request)).filter(outcome=None).count(),
        "address": settings.SITE_URL,
        "debug": settings.DEBUG,
        "unlimited": not settings.THROTTLE,
        "mail_server": f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}" if by_smtp else "",
        "mail_folder": settings.EMAIL_FILE_PATH,
        "mail_from": brand.current().sender,
        "mail_error": mail_error,
        "form": form,
        "backups": _backups(),
        "workers": _workers(),
    }
    return render(request, "staff/overview.html", context, status=status)


def _backups() -> dict[str, Any]:
    latest = {backup.status: backup for backup in Backup.objects.order_by("pk")}
    good, failed = latest.get(Backup.Status.GOOD), latest.get(Backup.Status.FAILED)
    return {
        "on": settings.BACKUPS,
        "hour": f"{settings.BACKUP_HOUR:02}:00",
        "folder": settings.BACKUP_DIR,
        "good": good,
        "failed": failed,
        "failing": failed and not (good and good.pk > failed.pk),
        "overdue": Backup.age() > BACKUP_OVERDUE,
        "under_way": Backup.Status.WANTED in latest or Backup.Status.RUNNING in latest,
    }


def _workers() -> dict[str, Any]:
    late = [queue for queue, age in metrics.queue_ages().items() if age > LATE_SECONDS]
    found = {"late": " ".join(late), "apart": bool(settings.REDIS_URL)}
    try:
        return found | {"stopped": pulse.has_stopped()}
    except RedisError:
        return found | {"no_redis": True}
