"""Serves a site's own logo, icons and accent as its static files are: with no session or cookie."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse, HttpResponseNotFound

from accounts.branding import brand, files
from accounts.lib.errors import OUTAGES

_FOR_GOOD = {"Cache-Control": "max-age=315360000, public, immutable"}


class BrandFilesMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.method not in ("GET", "HEAD") or not request.path.startswith(brand.FILES_URL):
            return self.get_response(request)
        own = brand.current()
        if not request.path.startswith(own.folder):
            with suppress(*OUTAGES):  # Another server may have seen a change first.
                own = brand.refresh()
        name = request.path.removeprefix(own.folder)
        if name not in (files.STYLESHEET, *files.PICTURES):
            return HttpResponseNotFound(headers={"Cache-Control": "no-store"})
        kind = "text/css" if name == files.STYLESHEET else "image/png"
        return HttpResponse(files.content(own, name), content_type=kind, headers=_FOR_GOOD)
