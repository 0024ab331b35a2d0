// The story of the latest turns.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { drawIcon } from "./drawing.js";
import { drawItem } from "./items.js";
import { itemPhrase, slotPhrase } from "./words.js";

export function logOf(table) {
  return table.turns.flatMap((turn, index, turns) => {
    const content = fill(gettext("Round %(round)s"), turn);
    // The log is shown newest first, so a round's heading follows its entries.
    const last = turns[index + 1]?.round !== turn.round;
    const heading = last ? [{ key: `round ${turn.round}`, heading: true, content }] : [];
    return [taking(table, turn), ...turn.reached.map((n) => reaching(table, turn, n)), ...heading];
  });
}

function taking(table, { number, seat, row, items, discarded }) {
  const text =
    discarded.length > 0
      ? gettext("%(player)s took %(items)s, and discarded %(discarded)s.")
      : gettext("%(player)s took %(items)s.");
  const words = fill(text, {
    player: table.nameOf(seat),
    items: row === "tiles" ? gettext("a tile") : slotPhrase(table, row, items),
    discarded: itemPhrase(...discarded),
  });
  return { key: number, content: [drawItem(table, row, items[0]), h("span", null, words)] };
}

export const reachingPhrase = ({ view, board, nameOf }, seat, objective) =>
  fill(gettext("%(player)s reached %(objective)s, for %(points)s points."), {
    player: nameOf(seat),
    objective: board.objectives[objective].name,
    points: view.seats[seat].rings[objective],
  });

function reaching(table, { number, seat }, objective) {
  const words = reachingPhrase(table, seat, objective);
  return { key: `${number} ${objective}`, content: [drawIcon("ring"), h("strong", null, words)] };
}
