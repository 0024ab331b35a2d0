// The lit spots where the held tile may go, each with its ghost and what it would score.

import { h } from "../../site/js/dom.js";
import { fill, gettext, signed } from "../../site/js/i18n.js";
import { cellsOf, drawTile, inReadingOrder, sizeOf } from "./tiles.js";
import { tilePhrase } from "./words.js";

export function drawSpots({ table, choice, act }, city, frame) {
  if (!choice.held) return [];
  const moves = table.movesFor(choice.held, { city }).sort(inReadingOrder);
  const [chosen] = choice.spot ? table.movesFor(choice.held, choice.spot) : [];
  const ghosts = table.view.suggestions.filter((each) => each.city === city);
  const onGhost = ({ x, y }) =>
    ghosts.some((ghost) => cellsOf(ghost.tile, ghost).some((cell) => cell.x === x && cell.y === y));

  // A duplex's spots overlap, so each is tapped on its top left cell, which no other shares.
  return moves.map((move) => {
    const gain = table.gainOf(move);
    const size = sizeOf(move.tile);
    return h(
      "button",
      {
        key: `spot ${move.x} ${move.y}`,
        class: [
          "spot",
          size.w > 1 && "runs-right",
          size.h > 1 && "runs-down",
          onGhost(move) && "on-ghost",
        ],
        vars: frame.position(move),
        "aria-label": describe(frame, move, gain),
        "aria-pressed": move === chosen,
        onclick: (event) => act.change(() => choice.aim(move), event, ".confirm"),
      },
      drawTile(move.tile),
      h("span", { class: ["gain", gain <= 0 && "poor"] }, signed(gain)),
    );
  });
}

function describe(frame, move, gain) {
  const beside = tilePhrase(...frame.neighbours(move).map(({ building }) => building));
  const text = beside
    ? gettext("Row %(row)s, column %(column)s, beside %(beside)s: %(gain)s")
    : gettext("Row %(row)s, column %(column)s: %(gain)s");
  return fill(text, { ...frame.address(move), beside, gain: signed(gain) });
}
