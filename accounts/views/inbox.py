from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.authentication import caller
from accounts.models import Notice
from accounts.notifications import wording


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


def unread(request: HttpRequest) -> dict[str, Any]:
    """For every template. It costs a query only where it is shown."""
    return {"unread": cache(lambda: caller(request).notices.filter(read=False).count())}
