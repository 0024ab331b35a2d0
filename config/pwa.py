"""What lets a phone keep the site on its home screen: a manifest and a service worker."""

import hashlib
import json
import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.branding import brand
from config import release

ICONS = (("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable"))
PAGE_COLOUR = "#f8efdf"


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    own = brand.current()
    described = {
        "id": "/",
        "name": own.name,
        "short_name": own.name,
        "description": _("City-building board games, played live against people and bots."),
        "start_url": reverse("home"),
        "scope": "/",
        "display": "standalone",
        "background_color": PAGE_COLOUR,
        "theme_color": own.accent or PAGE_COLOUR,
        "icons": [
            {
                "src": f"{own.icons_url}{name}-{size}.png",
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
    """Its version follows the page that it keeps, which names the hash of that page's files."""
    page = render_to_string("offline.html")
    kept = {
        "version": hashlib.sha256(page.encode()).hexdigest()[:12],
        "page": reverse("offline"),
        "icon": f"{brand.current().icons_url}icon-192.png",
        "files": sorted(set(re.findall(r'"(/static/[^"]+\?offline)"', page))),
    }
    script = release.read_static("site/js/service-worker.js")
    preamble = f"const KEPT = {json.dumps(kept)};\n\n".encode()
    return HttpResponse(preamble + script, content_type="text/javascript; charset=utf-8")


urlpatterns = [
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service-worker"),
    path("offline/", offline, name="offline"),
]
