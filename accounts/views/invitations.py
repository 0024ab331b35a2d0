"""Where staff make, list and revoke the links that let people sign up."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.authentication import caller, sign_up
from accounts.forms import InvitationForm
from accounts.lib.qr import qr_svg
from accounts.models import SignUpInvitation
from accounts.views.decorators import for_staff

SHOWN = 30


@for_staff
@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"section": "invitations", "form": form}
    if form.is_valid():
        note, places, days = (form.cleaned_data[name] for name in ("note", "places", "days"))
        path = sign_up.invite(caller(request), note, places, timedelta(days=days))
        link = request.build_absolute_uri(path)
        code = qr_svg(link, _("QR code of the invitation"))
        context |= {"form": InvitationForm(), "link": link, "code": code}
    made = SignUpInvitation.objects.select_related("made_by").order_by("-pk")
    context["page"] = Paginator(made, SHOWN).get_page(request.GET.get("page"))
    return render(request, "staff/invitations.html", context, status=400 if form.errors else 200)


@for_staff
@require_POST
def revoke(request: HttpRequest, number: int) -> HttpResponse:
    SignUpInvitation.objects.filter(pk=number).delete()
    messages.success(request, _("The link no longer works. Accounts that it made stay."))
    return redirect("staff-invitations")
