"""Words for why a move is illegal, and for the reasons that bots give for theirs."""

import msgspec
from django.utils.translation import gettext_lazy as _

from games.builtin.link_city.board.content import called
from games.builtin.link_city.bots.remarks import Remark

REASONS = {
    "wrong_round": _("That move is for another round. This is round %(round)d."),
    "wrong_phase": _("That move belongs to another part of the round."),
    "not_mayor": _("Only the mayor does that."),
    "not_deputy": _("Only the deputy does that."),
    "mayor_cannot_guess": _("The mayor does not guess."),
    "wrong_cone": _("The next cone to put down is “%(cone)s”."),
    "cone_there": _("A cone is already there."),
    "cone_not_placed": _("That cone is not on the map."),
    "spot_taken": _("A tile is already there."),
    "line_closed": _("That spot is on the closed line of a Bonus tile."),
    "line_blocked": _("The whole line beyond the coloured edge must be empty."),
    "needs_a_side": _("The spot must share a side with a tile. A corner is not enough."),
    "needs_a_corner": _("A miss touches a tile by a corner, and shares a side with none."),
    "no_such_location": _("“%(location)s” is not one of the locations in hand."),
    "bad_pairing": _("Name each of these once, in the order of the cones: %(locations)s."),
    "already_voted": _("You have voted. Change your vote to show another pairing."),
    "no_change": _("That is what you are showing already."),
    "votes_missing": _("The deputy decides only once all votes are in."),
    "mayor_is_planning": _("Nobody talks while the mayor plans."),
    "mayor_is_silent": _("The mayor stays silent from the draw until the reveal."),
}


# By the number of neighbours that a remark names.
_WORDS = {
    "vote": (
        _("Only a guess: I see no strong link here."),
        _("%(location)s: beside %(first)s"),
        _("%(location)s: beside %(first)s and %(second)s"),
    ),
    "plan": (
        _("I saw no strong link for %(location)s."),
        _("The plan had %(location)s beside %(first)s."),
        _("The plan had %(location)s beside %(first)s and %(second)s."),
    ),
}


def remark_in_words(stored: object) -> str:
    remark = msgspec.convert(stored, Remark)
    places = map(called, (remark.location, *remark.beside))
    names = dict(zip(("location", "first", "second"), places, strict=False))
    return str(_WORDS[remark.about][len(remark.beside)]) % names
