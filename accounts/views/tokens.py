from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.authentication import caller, reauthentication, tokens
from accounts.forms import TokenForm
from accounts.lib.errors import RequestError


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
@reauthentication.before_posting
def manage(request: HttpRequest) -> HttpResponse:
    """The new token is in the response to the POST alone: a message would store it in a cookie."""
    player, secret = caller(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        name = form.cleaned_data.pop("name")
        if player.tokens.filter(name=name).exists():  # As when that response is reloaded.
            form.add_error("name", _("You have a token of this name already."))
        else:
            try:
                ticked = [scope for scope, wanted in form.cleaned_data.items() if wanted]
                secret, form = tokens.issue(player, name, ticked), TokenForm()
            except RequestError as error:
                form.add_error(None, error.detail)
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("-id")}
    return render(request, "accounts/tokens.html", context, status=400 if form.errors else 200)


@login_required
@require_POST
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    if caller(request).tokens.filter(pk=number).delete()[0]:
        messages.success(request, _("Revoked, with any webhooks that it added."))
    return redirect("tokens")
