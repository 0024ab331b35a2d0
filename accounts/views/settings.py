from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts import time_zones
from accounts.authentication import caller


class SettingsForm(forms.Form):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones.choices,
        initial=timezone.get_current_timezone_name,
        help_text=_("Starts and deadlines are shown in it."),
    )


@login_required
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        player = caller(request)
        player.time_zone = form.cleaned_data["time_zone"]
        player.save(update_fields=["time_zone"])
        messages.success(request, _("Saved."))
        return redirect("settings")
    status = 400 if form.errors else 200
    return render(request, "accounts/settings.html", {"form": form}, status=status)
