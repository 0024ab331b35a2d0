"""Why a match ended as it did, wherever the scores alone do not tell."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from django.utils.translation import gettext as _
from msgspec import Struct

from games.boards.registry import BOARDS
from games.boards.tiebreaks import Tiebreak, deciding
from games.models.snapshot import Snapshot
from games.play import forfeits


class Ending(Struct, frozen=True):
    """Why a match ended as it did."""

    reasons: list[str]
    """Sentences in the reader's language. Empty if the scores tell it all."""
    tiebreaks: list[Tiebreak]
    """Those that decided a place. Empty if a ruling set the places."""
    bot_finished: list[int]
    """The seats whose scores were forfeited or finished by a bot: in a team, all or none."""


def ending(match: Snapshot) -> Ending | None:
    if match.status == "aborted" and match.state:
        return Ending(_why_aborted(match), [], [])
    if match.status != "finished":
        return None
    seats = match.seats
    helped = [seat.number for seat in seats if forfeits.bot_finished(match.game, seat, seats)]
    reasons, tiebreaks = list(_absences(match)), []
    if BOARDS[match.game].game.cooperative:
        if helped:
            reasons.append(_("A bot played for the team, so its score earns no title and no rank."))
    elif match.places_ruled:
        reasons.append(_("A ruling set the places, so they need not follow the scores."))
    else:
        tiebreaks = _tiebreaks(match)
        reasons += [*_forfeit_rule(match), *_ties(match, tiebreaks)]
    return Ending(reasons, tiebreaks, helped)


def _why_aborted(match: Snapshot) -> list[str]:
    if all(seat.forfeit == "timeout" and not seat.turn for seat in match.seats):
        return [_("Nobody moved in time, so the match is off.")]
    words = _("It was left before real play, so the match is off and changes no rating.")
    return [words, *forfeits.departures(match.seats)]


def _absences(match: Snapshot) -> list[str]:
    if not match.finished_by_bots:
        return forfeits.departures(match.seats)
    left = forfeits.departures([seat for seat in match.seats if seat.forfeit])
    return [*left, _("The deadline passed, so bots made the last moves.")]


def _forfeit_rule(match: Snapshot) -> Iterator[str]:
    left = sum(bool(seat.forfeit) for seat in match.seats)
    if left == len(match.seats):
        yield _("Everyone forfeited, so nobody wins.")
    elif left:
        yield _("A forfeit is placed behind all who stayed, whatever its score.")
    if left > 1:
        yield _("The first to leave is last.")


def _tiebreaks(match: Snapshot) -> list[Tiebreak]:
    stayed = [seat for seat in match.seats if not seat.forfeit]
    if len({seat.score for seat in stayed}) == len(stayed):
        return []
    outcomes = match.rules.result(match.position)
    names = BOARDS[match.game].tiebreaks(match.seat_count)
    found = deciding({seat.number: outcomes[seat.number] for seat in stayed}, names)
    return sorted(found, key=lambda each: match.seats[each["ahead"]].place or 0)


def _ties(match: Snapshot, tiebreaks: list[Tiebreak]) -> Iterator[str]:
    sentences = BOARDS[match.game].tiebreaks(match.seat_count)
    for each in tiebreaks:
        ahead, behind = (match.seats[seat].name for seat in (each["ahead"], each["behind"]))
        more, less = each["counts"]
        words = sentences.get(each["by"]) or _("%(ahead)s is ahead of %(behind)s on a tie-break.")
        yield words % {"ahead": ahead, "behind": behind, "more": more, "less": less}
    by_place = attrgetter("place")
    for _place, sharing in groupby(sorted(match.seats, key=by_place), by_place):
        *others, last = (seat.name for seat in sharing)
        if others:
            words = _("%(players)s and %(last)s are level on every tie-break.")
            yield words % {"players": ", ".join(others), "last": last}
