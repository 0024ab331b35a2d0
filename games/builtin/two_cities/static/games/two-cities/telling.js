// A move in words.

import { fill, gettext, listed, signed } from "../../site/js/i18n.js";
import { Frame } from "./frame.js";
import { reachOf } from "./cities.js";
import { cityName, tilePhrase } from "./words.js";

export function tell(table, move) {
  if (move.type === "pick") {
    const phrase = (tile) =>
      tilePhrase(tile) === tilePhrase(tile[0])
        ? tilePhrase(tile)
        : fill(gettext("the duplex of %(buildings)s"), { buildings: tilePhrase(tile) });
    return fill(gettext("Pick %(tiles)s."), { tiles: listed(move.tiles.map(phrase)) });
  }
  if (move.type === "withdraw") return gettext("Withdraw the suggestion.");
  const frame = new Frame(table.view.cities[move.city].pieces, reachOf(table.view));
  const text =
    move.type === "place"
      ? gettext("Place %(tile)s in “%(city)s”, row %(row)s, column %(column)s (%(gain)s).")
      : gettext("Suggest %(tile)s in “%(city)s”, row %(row)s, column %(column)s (%(gain)s).");
  return fill(text, {
    ...frame.address(move),
    tile: tilePhrase(move.tile),
    city: cityName(table, move.city),
    gain: signed(table.gainOf(move)),
  });
}
