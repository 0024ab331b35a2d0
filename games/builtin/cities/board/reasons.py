from django.utils.translation import gettext_lazy as _

REASONS = {
    "choose_first": _("Choose a starting tile first."),
    "already_begun": _("Everyone has a starting tile already."),
    "no_starting_tile": _("“%(tile)s” is not among the starting tiles that are left."),
    "take_first": _("Take a slot first."),
    "already_took": _("You have taken a slot this turn, and that is final."),
    "no_such_slot": _("A row has the slots 0 to 3."),
    "slot_taken": _("That slot has been taken."),
    "row_used": _("You have had your share of that row this round."),
    "no_tile_in_hand": _("You have no city tile to lay."),
    "must_lay_tile": _("A city tile must be laid."),
    "not_in_hand": _("You have no “%(item)s” in hand."),
    "still_to_place": _("Place or discard what you still hold."),
    "nothing_to_undo": _("You have placed nothing this turn, and taking a slot is final."),
    "out_of_line": _("Tiles meet along whole sides, so a tile's x and y are even."),
    "tile_there": _("A tile is already there."),
    "not_touching": _("A tile must share a side with your city."),
    "city_too_large": _("That would make your city more than 3 tiles across or down."),
    "no_such_space": _("Your city has no space there."),
    "wrong_colour": _("A piece goes on a lot or a building of its colour, or on an unbuilt wild."),
    "under_monument": _("Nothing is built on a monument's lot."),
    "too_high": _("A building is at most 4 high."),
    "needs_empty_lot": _("A monument or a wild needs an empty lot."),
    "needs_park": _("That feature goes in a park."),
    "needs_water": _("That feature goes on water."),
    "has_feature": _("That space has a feature already."),
    "too_many_rows": _("A city has at most %(most)d rows here, and this has %(rows)d."),
    "row_too_long": _("Row %(row)d has %(spaces)d spaces, and at most %(most)d fit."),
    "uneven_row": _("Row %(row)d is empty or not as long as the first. Write . for no tile."),
    "unknown_space": _(
        "Row %(row)d has %(word)s. Write a lot as R0 to R4, Rm or R* (or Y, G, B), water as w or "
        "w:ship, park as p or p:tree, and . for no tile."
    ),
}
