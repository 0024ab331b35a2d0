from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.authentication import caller
from games.forms import BotAccountForm
from games.play import bot_accounts


@login_required
@require_http_methods(["GET", "POST"])
def bot_account(request: HttpRequest) -> HttpResponse:
    player = caller(request)
    form = BotAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        bot_accounts.convert(player)
        return redirect("bot-account")
    context = {"form": form, "has_played": bot_accounts.has_played(player)}
    return render(request, "games/bot_account.html", context, status=400 if form.errors else 200)
