"""What goes wrong outside a DRF view: a page for people, a problem document under `/api/`."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from accounts.refusal import Refusal, invalid, too_large
from config.api.problems import problem


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _refuse(request, error) if isinstance(error, Refusal) else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        words = _("This site does not answer to that name. Its operator can add it to PLAZA_HOSTS.")
        return problem(invalid(words))
    if _wants_json(request):
        big = isinstance(exception, RequestDataTooBig)
        return problem(too_large() if big else invalid(_("The request could not be read.")))
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _wants_json(request):
        return problem(Refusal(404, "not_found", _("The API has no such route.")))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if _wants_json(request):
        return problem(Refusal(500, "server_error", _("Something failed on our side.")))
    return defaults.server_error(request)


def _refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if _wants_json(request):
        return problem(refusal)
    response = render(request, "refusal.html", {"refusal": refusal}, status=refusal.status)
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
