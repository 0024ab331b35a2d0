"""What goes wrong outside a DRF view: a page for people, a problem document under `/api/`."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from accounts.lib.errors import OUTAGES, RequestError, invalid, too_large, unavailable
from config.api.problems import problem


class ErrorMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGES):
            # Without the request, since naming who is signed in would need the database too.
            return error_response(request, unavailable(error), personal=False)
        return error_response(request, error) if isinstance(error, RequestError) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django's own 405 is blank. People meet it by opening a form's address from their history.
        if response.status_code == 405 and not response.content and not _wants_json(request):
            words = _("This address cannot be opened that way. Use the buttons on the site.")
            page = error_response(request, RequestError(405, "method_not_allowed", words))
            response.content = page.content
        return response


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
        return problem(RequestError(404, "not_found", _("The API has no such route.")))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if _wants_json(request):
        return problem(RequestError(500, "server_error", _("Something failed on our side.")))
    return defaults.server_error(request)


def error_response(
    request: HttpRequest, error: RequestError, personal: bool = True
) -> HttpResponse:
    if _wants_json(request):
        return problem(error)
    page = render_to_string("error.html", {"error": error}, request if personal else None)
    return HttpResponse(page, status=error.status, headers=error.headers)


def _wants_json(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")
