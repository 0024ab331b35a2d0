from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts import languages
from accounts.authentication.sockets import from_this_site
from accounts.lib.errors import RequestError, invalid
from accounts.moderation import restrictions


@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    """The footer's menu. `Origin` guards it, since a CSRF token would spoil every ETag."""
    if not from_this_site(request.get_host(), request.headers.get("Origin", "")):
        raise RequestError(403, "forbidden", _("Choose a language on the site itself."))
    offered = dict(languages.choices())
    if (language := request.POST.get("language", "")) not in offered:
        raise invalid(_("language: Choose from %s.") % ", ".join(offered))
    page = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(page, request.get_host())
    response = HttpResponseRedirect(page if ours else reverse("home"), status=303)
    languages.choose(language, restrictions.account_behind(request), response)
    return response
