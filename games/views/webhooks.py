from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.authentication import caller, reauthentication
from accounts.lib.errors import RequestError
from games.forms import HookForm
from games.webhooks import managing


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
@reauthentication.before_posting
def manage(request: HttpRequest) -> HttpResponse:
    owner, secret = caller(request), None
    form = HookForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and managing.of(owner).filter(**form.cleaned_data).exists():
        form.add_error("url", _("You have this webhook already."))  # As when it is reloaded.
    if form.is_valid():
        try:
            hook, form = managing.add(owner, **form.cleaned_data), HookForm()
            secret = None if hook.for_discord else hook.secret
        except RequestError as error:
            form.add_error(None, error.detail)
    context = {"form": form, "secret": secret, "hooks": managing.of(owner).reverse()}
    return render(request, "games/webhooks/list.html", context, status=400 if form.errors else 200)


@login_required
@require_safe
def log(request: HttpRequest, number: int) -> HttpResponse:
    hook = managing.find(caller(request), number)
    page = Paginator(hook.deliveries.order_by("-id"), 25).get_page(request.GET.get("page"))
    return render(request, "games/webhooks/log.html", {"hook": hook, "page": page})


@login_required
@require_POST
def switch(request: HttpRequest, number: int, active: bool) -> HttpResponse:
    return redirect(managing.switch(caller(request), number, active))


@login_required
@require_POST
def ping(request: HttpRequest, number: int) -> HttpResponse:
    delivery = managing.ping(caller(request), number)
    messages.success(request, _("A test is on its way. Reload to see how it went."))
    return redirect(delivery.hook)


@login_required
@require_POST
def remove(request: HttpRequest, number: int) -> HttpResponse:
    managing.remove(caller(request), number)
    messages.success(request, _("Removed."))
    return redirect("webhooks")
