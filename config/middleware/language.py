"""An account's language comes before the browser's, which Django's middleware has activated."""

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from accounts import languages
from accounts.lib.errors import OUTAGES, unavailable
from accounts.moderation import restrictions
from config.middleware.errors import error_response


class AccountLanguageMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path == "/healthz":
            return None
        if request.path.startswith("/api/") and "Authorization" in request.headers:
            # A program gets what it asks for, whatever its owner reads the site in.
            if languages.in_cookie(request):
                translation.activate(languages.asked_for(request))
            return None
        try:
            language = languages.chosen_by(restrictions.account_behind(request))
        except OUTAGES as error:
            return error_response(request, unavailable(error), personal=False)
        if language:
            translation.activate(language)
        return None
