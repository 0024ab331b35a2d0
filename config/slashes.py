from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class _SameRequestAgain(HttpResponsePermanentRedirect):
    status_code = 308


class SlashMiddleware(CommonMiddleware):
    """Adds a missing last slash with a 308, since after a 301 a POST would return as a GET."""

    response_redirect_class = _SameRequestAgain
