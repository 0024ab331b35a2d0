"""Scoring a match, and making its result public."""

from django.utils import timezone

from games import signals
from games.history import feed
from games.models import Deal, Match, Seat, Status, Transcript
from games.models.match import had_real_play
from games.play.progress import abort
from games.play.store import sql
from games.play.store.transaction import Change, locked, writing
from games.rules.places import places


def finish(match_id: str) -> None:
    """Scores a match whose last move is in. Asked again, it does nothing."""
    with locked(match_id) as change:
        match = change.match
        if match.status != Status.SCORING or not match.has_rules:
            return
        outcomes = match.rules.result(change.snapshot().position)
        forfeited = list(match.moves.filter(turn=None).values_list("seat", flat=True))
        ranked = zip(change.seats, outcomes, places(outcomes, forfeited), strict=True)
        for seat, outcome, place in ranked:
            seat.score, seat.place, seat.breakdown = outcome.score, place, outcome.breakdown
            seat.earned_place = place
        Seat.objects.bulk_update(change.seats, ["score", "place", "earned_place", "breakdown"])
        match.status, match.finished_at, match.due_at = Status.FINISHED, timezone.now(), None
        match.rated &= had_real_play(change.seats)
        if match.decided_by_bots(change.seats):  # Then only a forfeit says anything of the people.
            match.rated &= any(seat.forfeit and seat.rated for seat in change.seats)
        change.save("status", "finished_at", "due_at", "rated", lobby=True)
        Transcript.objects.create(match=match, moves=Transcript.write_out(match))
        signals.result_changed.send(Match, match=match, seats=change.seats)
        if not match.sealed:
            _publish(change)


def unseal(deal_id: int) -> None:
    """Opens the matches of a deal that has closed, a transaction each, and then the deal."""
    sealed = Match.objects.filter(deal_id=deal_id, sealed=True)
    for match_id in list(sealed.order_by("finished_at", "id").values_list("id", flat=True)):
        with locked(match_id) as change:
            if change.match.sealed:
                _unseal_match(change)
    with writing():
        deal = Deal.objects.select_for_update().get(pk=deal_id)
        # A table that was made in the deal's last instant is left to the next sweep.
        if deal.sealed and not sealed.exists():
            deal.sealed = False
            deal.save(update_fields=["sealed"])
            signals.deal_unsealed.send(Deal, deal=deal)


def republish(match_id: str, up_to: int) -> None:
    """Gives mirrors the match again after a name has changed, unless it has moved since."""
    with locked(match_id) as change:
        if 0 < (change.match.history_position or 0) <= up_to:
            feed.append(change.match, change.seats)
            change.save("history_position")


def _unseal_match(change: Change) -> None:
    match = change.match
    if match.status == Status.OPEN:
        abort(change)  # Its deal is about to be public.
    match.sealed = False
    change.save("sealed")
    signals.result_changed.send(Match, match=match, seats=change.seats)
    if match.status == Status.FINISHED:
        _publish(change)


def _publish(change: Change) -> None:
    match = change.match
    feed.append(match, change.seats)
    sql.update(match, "finish_order", "history_position")
    signals.match_finished.send(Match, match=match)
