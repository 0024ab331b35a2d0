// What the status line says about this game.

import { fill, gettext } from "../../site/js/i18n.js";
import { itemPhrase } from "./words.js";

export function stageOf({ view, board }) {
  const text =
    view.phase === "over"
      ? gettext("%(board)s · Final scores")
      : gettext("%(board)s · Round %(round)s of %(rounds)s");
  return fill(text, { board: board.name, round: view.round, rounds: view.rounds });
}

export function promptOf(table, { slot, spot, item, doubted }) {
  if (!table.myMove) return null;
  if (!table.placing) {
    if (slot && table.move(slot)) return gettext("Take it? That is final.");
    return table.view.phase === "choose"
      ? gettext("Choose your starting tile.")
      : gettext("Choose a slot from a row that you have not used.");
  }
  if (table.tileInHand) {
    return spot
      ? gettext("Tap the tile to rotate it, then end your turn.")
      : gettext("Choose a lit spot for your tile.");
  }
  if (doubted) return gettext("It has a legal space. Discard it anyway?");
  if (item) return fill(gettext("Place %(item)s on a lit space."), { item: itemPhrase(item) });
  return table.view.held.length > 0
    ? gettext("What is left fits nowhere. End your turn to discard it.")
    : gettext("All done. End your turn, or undo.");
}
