"""Django's CommonMiddleware, made to take requests as clients really send them."""

from django.http import HttpRequest, HttpResponsePermanentRedirect
from django.middleware import common


class _SameRequestAgain(HttpResponsePermanentRedirect):
    status_code = 308


class CommonMiddleware(common.CommonMiddleware):
    # A missing last slash is added with a 308, since after a 301 a POST would return as a GET.
    response_redirect_class = _SameRequestAgain

    def process_request(self, request: HttpRequest) -> HttpResponsePermanentRedirect | None:
        if request.path in ("/healthz", "/readyz"):
            return None  # A probe may name the server by its IP address, so Host is not checked.
        # DRF takes a body that came in chunks, with no stated length, for an empty one.
        if "Transfer-Encoding" in request.headers:
            request.META["CONTENT_LENGTH"] = str(len(request.body))
        return super().process_request(request)
