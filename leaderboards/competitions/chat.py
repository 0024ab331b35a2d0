"""The room of a league or an event, for those who have joined it and those who may run it."""

from collections import Counter
from collections.abc import Collection

from django.utils.translation import gettext as _

from accounts.lib.errors import RequestError
from accounts.lib.lookups import among
from accounts.models import Player
from games.chat import rooms, unread
from games.chat.rooms import Access, Line
from games.models import Audience, Room
from games.play.store.transaction import writing
from leaderboards.competitions.access import require_organiser
from leaderboards.competitions.models import Competition, Entry


def room_id(competition: int) -> str:
    return f"c-{competition}"  # No match's id has a hyphen.


def admitted(asking: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    """Those of the pairs of a competition and a player in which the player may use its chat."""
    players = among(list({player for _competition, player in asking}))
    competitions = among(list({competition for competition, _player in asking}))
    joined = Entry.objects.joined().filter(competition__in=competitions, player__in=players)
    run = Competition.objects.filter(pk__in=competitions)
    appointed = run.filter(organisers__in=players).values_list("pk", "organisers")
    led = run.filter(club__memberships__player__in=players, club__memberships__leader=True)
    leaders = led.values_list("pk", "club__memberships__player")
    own = set(joined.order_by().values_list("competition", "player").union(appointed, leaders))
    staff = set(Player.objects.filter(pk__in=players, is_staff=True).values_list("pk", flat=True))
    return {pair for pair in asking if pair in own or pair[1] in staff}


def not_admitted() -> RequestError:
    return RequestError(403, "not_entered", _("This chat is for entrants and organisers."))


def access(competition: Competition, player: int) -> Access:
    if not admitted([(competition.pk, player)]):
        raise not_admitted()
    return Access(_room(competition), player, (Audience.ENTRANTS,))


def say(competition: Competition, player: Player, text: str) -> Line:
    room = access(competition, player.pk).room
    text = rooms.checked(player, text)
    with writing():
        return rooms.add(room, Audience.ENTRANTS, player, text)


def remove(competition: Competition, organiser: Player, number: int) -> None:
    require_organiser(competition, organiser)
    rooms.remove(_room(competition), number)


def unread_counts(player: int, competitions: Collection[int]) -> Counter[int]:
    """By competition, in one query. Pass only those whose chat the player may read."""
    found = unread.counts(player, [room_id(each) for each in competitions])
    return Counter({each: found[room_id(each)] for each in competitions})


def unread_if_admitted(player: int | None, competitions: Collection[int]) -> dict[int, int]:
    """It leaves out those whose chat the player may not read."""
    if player is None:
        return {}
    own = [each for each, _player in admitted([(each, player) for each in competitions])]
    return dict(unread_counts(player, own))


def _room(competition: Competition) -> Room:
    return Room(id=room_id(competition.pk), **{str(competition.kind): competition.slug})
