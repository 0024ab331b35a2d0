from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import RedisError

from games.models import Uptime


@require_safe
def alive(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
@never_cache
def ready(request: HttpRequest) -> HttpResponse:
    """Play goes on without Redis, so its loss must not take every server out of the balancer."""
    parts = {"database": True}
    try:
        Uptime.objects.exists()
    except (DatabaseError, InterfaceError):
        parts["database"] = False
    if settings.REDIS_URL:
        try:
            cache.get("ready")
            parts["redis"] = True
        except RedisError:
            parts["redis"] = False
    return JsonResponse(parts, status=200 if parts["database"] else 503)
