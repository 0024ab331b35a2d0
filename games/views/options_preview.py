"""The part of the new-table form that shows a host how their text or file was read."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts import guests
from accounts.authentication import caller
from accounts.lib.errors import RequestError
from accounts.lib.rate_limits import Limit
from games.boards.board import OptionsPreview
from games.boards.registry import board_of

PREVIEWS = Limit("option_previews", 60, 60)


@login_required
@require_POST
def preview(request: HttpRequest, game: str) -> HttpResponse:
    guests.require_member(caller(request))
    board = board_of(game)
    if not board.preview_options:
        raise Http404
    sent = {
        name: request.FILES.get(name) or request.POST.get(name, "").strip()
        for name in board.option_fields
    }
    try:
        PREVIEWS.spend(request.user.pk)
        found = board.preview_options({name: value for name, value in sent.items() if value})
    except RequestError as error:
        found = OptionsPreview("", [], [], error.detail)
    return render(request, "games/_options_preview.html", {"preview": found})
