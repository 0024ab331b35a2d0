from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import languages
from accounts.authentication import caller
from accounts.forms import SettingsForm


@login_required
@require_http_methods(["GET", "POST"])
def settings(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    initial = {"language": languages.chosen_by(player) or languages.in_cookie(request)}
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        player.time_zone = form.cleaned_data["time_zone"]
        player.save(update_fields=["time_zone"])
        language, response = form.cleaned_data["language"], redirect("settings")
        languages.choose(language, player, response)
        with translation.override(language or languages.asked_for(request)):
            messages.success(request, _("Saved."))
        return response
    status = 400 if form.errors else 200
    return render(request, "accounts/settings.html", {"form": form}, status=status)
