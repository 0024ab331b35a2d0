from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.authentication import caller
from accounts.lib.errors import RequestError

View = Callable[..., HttpResponse]


def for_staff(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **more: Any) -> HttpResponse:
        if not caller(request).is_staff:
            raise RequestError(403, "not_staff", _("Only staff can open this page."))
        return view(request, **more)

    return guarded
