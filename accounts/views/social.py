"""The pages of a player's friends and of those they avoid, and the buttons that change either."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_stubs_ext import StrOrPromise

from accounts.authentication import caller
from accounts.forms import NameForm
from accounts.lib.errors import RequestError
from accounts.models import Friendship, Player, Preferences
from accounts.social import blocking, friends, presence

_ACTIONS: dict[str, tuple[Callable[[Player, Player], object], StrOrPromise]] = {
    "ask": (friends.ask, ""),
    "accept": (friends.accept, ""),
    "remove": (friends.remove, gettext_lazy("%s is not on your list of friends.")),
    "mute": (blocking.mute, gettext_lazy("You no longer see what %s says.")),
    "block": (blocking.block, gettext_lazy("You have blocked %s. They are not told.")),
    "undo": (blocking.undo, gettext_lazy("%s is neither muted nor blocked now.")),
}


@login_required
@require_http_methods(["GET", "POST"])
def friends_page(request: HttpRequest) -> HttpResponse:
    player, form = caller(request), NameForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            messages.success(request, _standing(friends.ask(player, form.player), player))
            return redirect("friends")
        except RequestError as error:
            form.add_error("name", error.detail)
    ties = friends.involving(player).select_related("asker", "asked").order_by("-pk")
    ties = ties.filter(asker__is_active=True, asked__is_active=True)
    mates = [tie.other_than(player) for tie in ties.filter(accepted=True)]
    online = set(presence.online(player).filter(pk__in=[mate.pk for mate in mates]))
    context = {
        "form": form,
        "friends": sorted(mates, key=lambda mate: (mate not in online, mate.username.casefold())),
        "online": online,
        "askers": [tie.asker for tie in ties.filter(accepted=False, asked=player)[:100]],
        "asked": [tie.asked for tie in ties.filter(accepted=False, asker=player)],
        "hidden": Preferences.of(player.pk).hide_online,
    }
    status = 400 if form.errors else 200
    return render(request, "accounts/social/friends.html", context, status=status)


@login_required
@require_POST
def visibility(request: HttpRequest) -> HttpResponse:
    Preferences.choose(caller(request).pk, hide_online="hide" in request.POST)
    return redirect("friends")


@login_required
@require_safe
def avoided(request: HttpRequest) -> HttpResponse:
    listed = caller(request).avoidances.select_related("other").order_by(Lower("other__username"))
    return render(request, "accounts/social/avoided.html", {"avoidances": listed})


@login_required(redirect_field_name=None)
@require_POST
def relate(request: HttpRequest, number: int, action: str) -> HttpResponse:
    """By number, since a button in an inbox must outlast a change of name."""
    if action not in _ACTIONS:
        raise Http404
    player, other = caller(request), get_object_or_404(Player, pk=number)
    act, words = _ACTIONS[action]
    done = act(player, other)
    said = _standing(done, player) if isinstance(done, Friendship) else str(words) % other
    messages.success(request, said)
    back = request.POST.get("next", "")
    safe = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if safe else "friends")


def _standing(friendship: Friendship, player: Player) -> str:
    words = _("You and %s are friends now.") if friendship.accepted else _("We have asked %s.")
    return words % friendship.other_than(player)
