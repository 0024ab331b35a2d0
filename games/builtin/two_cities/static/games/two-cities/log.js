// The story of the match, told from who placed each piece and on which turn.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { drawTile } from "./tiles.js";
import { tilePhrase } from "./words.js";

export function logOf(table) {
  const { step, steps } = table.view;
  return Array.from({ length: Math.min(step + 1, steps) }, (_, turn) => {
    const entries = [...placements(table, turn), ...leftovers(table, turn)];
    const content = fill(gettext("Turn %(turn)s"), { turn: turn + 1 });
    // The log is shown newest first, so a turn's heading follows its entries.
    return entries.length > 0 ? [...entries, { key: `turn ${turn}`, heading: true, content }] : [];
  }).flat();
}

function placements({ view, nameOf }, turn) {
  return view.cities.flatMap(({ pieces, builders }, city) =>
    pieces
      .filter(({ step }) => step === turn)
      .map(({ tile, seat }) => {
        const partner = builders.find((other) => other !== seat);
        const values = { player: nameOf(seat), tile: tilePhrase(tile) };
        const text =
          partner === undefined
            ? fill(gettext("%(player)s built %(tile)s."), values)
            : fill(gettext("%(player)s built %(tile)s with %(partner)s."), {
                ...values,
                partner: nameOf(partner),
              });
        return { key: `${turn} ${city} ${seat}`, content: [drawTile(tile), h("span", null, text)] };
      }),
  );
}

function leftovers({ view, nameOf }, turn) {
  return view.seats.flatMap((own, seat) =>
    own.leftovers
      .filter(({ step }) => step === turn)
      .map(({ tiles, to }) => {
        const values = { player: nameOf(seat), tiles: tilePhrase(...tiles) };
        const text =
          to === null
            ? fill(gettext("%(player)s discarded %(tiles)s."), values)
            : fill(gettext("%(player)s passed %(tiles)s to %(next)s."), {
                ...values,
                next: nameOf(to),
              });
        return { key: `${turn} rest ${seat}`, content: h("span", { class: "muted" }, text) };
      }),
  );
}
