"""Words for why a move is illegal, and for why a tie went as it did."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from games.builtin.two_cities.rules.outcomes import tiebreak_names

_SENTENCES = {
    "other_city": _("%(ahead)s is ahead of %(behind)s on the stronger city, %(more)s to %(less)s."),
    "shops": _("%(ahead)s is ahead of %(behind)s on shops built, %(more)s to %(less)s."),
    "factories": _("%(ahead)s is ahead of %(behind)s on factories built, %(more)s to %(less)s."),
    "taverns": _("%(ahead)s is ahead of %(behind)s on taverns built, %(more)s to %(less)s."),
    "offices": _("%(ahead)s is ahead of %(behind)s on offices built, %(more)s to %(less)s."),
    "parks": _("%(ahead)s is ahead of %(behind)s on parks built, %(more)s to %(less)s."),
    "houses": _("%(ahead)s is ahead of %(behind)s on houses built, %(more)s to %(less)s."),
}


def tiebreaks(seats: int) -> dict[str, StrOrPromise]:
    return {name: _SENTENCES[name] for name in tiebreak_names(seats)}


def tiebreak_rule(seats: int) -> StrOrPromise:
    if seats == 2:
        return _("Most shops wins, then factories, taverns, offices, parks and houses.")
    return _(
        "The better other city wins. Then most shops in both cities, then factories, taverns, "
        "offices, parks and houses."
    )


REASONS = {
    "not_picking": _("The picks are revealed. Now tiles are placed."),
    "already_picked": _("You have picked, and a pick is final."),
    "not_in_hand": _("Your hand has no tile “%(tile)s”."),
    "only_one": _("Your hand has only one tile “%(tile)s”."),
    "not_placing": _("Tiles are placed once everyone has picked."),
    "not_your_city": _("City %(city)d is not one of your two."),
    "already_placed": _("You have placed your tile in that city this turn."),
    "not_picked": _("You have no tile “%(tile)s” to place."),
    "first_tile_at_origin": _("A city's first tile goes at 0, 0."),
    "cell_taken": _("A tile is already there. Your partner may just have placed it."),
    "not_touching": _("A tile must share a side with the city."),
    "city_too_large": _("That would make the city more than 4 tiles across or down."),
    "no_partner": _("With two seats you build alone, so there is nobody to suggest to."),
    "not_to_place": _("That seat has no tile “%(tile)s” to place in this city."),
    "already_suggested": _("You are already showing that suggestion."),
    "no_suggestion": _("You have no such suggestion to withdraw."),
    "too_many_rows": _("A city has at most 4 rows, and this has %(rows)d."),
    "row_too_long": _("Row %(row)d has %(cells)d cells, and at most 4 fit."),
    "uneven_row": _("Row %(row)d is empty or not as long as the first. Write . for an empty cell."),
    "unknown_building": _("Row %(row)d has %(letter)s. Use S, F, P, O, H, D, E, M, B or a dot."),
}
