"""Playing on from a position of a replay, in a new match that begins with a copy of its moves."""

from collections import Counter

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.authentication import guests
from accounts.lib.errors import invalid
from accounts.models import Player
from games import limits
from games.history import replays
from games.models import Match, Move, Seat, Status
from games.play.match_spec import require_bot
from games.play.progress import advance, welcome
from games.play.store.transaction import Change, writing
from games.rules.replay import replay


def branch(
    match_id: str, player: Player, n: int, number: int, level: str = "", invitation: str = ""
) -> Match:
    """A private practice match at position `n`, with the player in that seat.

    Each other seat gets a bot of that `level`, or else the bot that sat there, or else `normal`.
    It holds only the seed and moves, which whoever may see the replay can read already.
    """
    guests.require_may_start(player)
    source, former = replays.to_study(match_id, player.pk, invitation)
    replays.require_seat(source, number)
    entries = list(source.moves.values_list("seat", "move", "turn"))
    if not 0 <= n < len(entries):
        raise invalid(_("Play can go on from the moves 0 to %d.") % (len(entries) - 1))
    levels = {
        seat.number: level or seat.bot or "normal" for seat in former if seat.number != number
    }
    for each in set(levels.values()):
        require_bot(source.game, each, source.options)
    limits.NEW_TABLES.spend(player.pk)

    # A forfeit has no turn. It was its player's own doing, and no part of the position.
    copied = [(seat, move, turn) for seat, move, turn in entries[:n] if turn is not None]
    log, seed = [(seat, move) for seat, move, _turn in copied], bytes.fromhex(source.seed)
    state, _forfeited = replay(source.rules, seed, source.seat_count, source.options, log)
    turns = Counter(seat for seat, _move in log)
    with writing():
        match = Match.objects.create(
            game=source.game,
            rules_version=source.rules_version,
            seat_count=source.seat_count,
            options=source.options,
            seed=source.seed,
            seed_chosen=True,
            branched_at=len(copied),
            rated=False,
            private=True,
            by_invitation=True,
            hints=True,
            status=Status.PLAYING,
            started_at=timezone.now(),
        )
        seats = Seat.objects.bulk_create(
            Seat(match=match, number=each, turn=turns[each], bot=levels[each])
            if each in levels
            else Seat(match=match, number=each, turn=turns[each], player=player)
            for each in range(source.seat_count)
        )
        Move.objects.bulk_create(
            Move(match=match, seat=seat, turn=turn, move=move) for seat, move, turn in copied
        )
        change = Change(match, seats)
        advance(change, state)
        welcome(change, seats)
    return match
