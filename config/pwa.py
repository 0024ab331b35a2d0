"""What lets a phone keep the site on its home screen: a manifest and a service worker."""

import hashlib
import json
import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))
PAGE_COLOUR = "#f8efdf"


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "id": "/",
        "name": "Plaza",
        "short_name": "Plaza",
        "description": _("City-building board games, played live against people and bots."),
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": PAGE_COLOUR,
        "theme_color": PAGE_COLOUR,
        "icons": [
            {
                "src": static(f"site/icons/{name}-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in ICONS
        ],
        "shortcuts": [
            {"name": _("My turn"), "url": reverse("my-turn")},
            {"name": _("Lobby"), "url": reverse("lobby")},
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Made without the request, since the browser keeps it for whoever uses it next."""
    return HttpResponse(render_to_string("offline.html"))


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its version follows all that it keeps, so a browser fetches those anew when they change."""
    page = render_to_string("offline.html")
    files = sorted(set(re.findall(r'"/static/([^"]+)\?offline"', page)))
    version = hashlib.sha256(b"".join([page.encode(), *map(_read, files)])).hexdigest()[:12]
    kept = {
        "version": version,
        "page": reverse("offline"),
        "files": [f"{static(name)}?offline" for name in files],
    }
    script = f"const KEPT = {json.dumps(kept)};\n\n".encode() + _read("site/js/service-worker.js")
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def _read(name: str) -> bytes:
    return Path(str(finders.find(name))).read_bytes()


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service-worker"),
    path("offline/", offline, name="offline"),
]
