// A move in words.

import { fill, gettext } from "../../site/js/i18n.js";
import { isAt, readTile } from "./spaces.js";
import { windowFor } from "./spots.js";
import { address, itemPhrase, ROWS, slotPhrase, spacePhrase } from "./words.js";

const TELLERS = {
  choose: ({ view }, { tile }) =>
    fill(gettext("Begin with starting tile %(number)s."), {
      number: view.starting_tiles.indexOf(tile) + 1,
    }),
  take(table, { row, slot }) {
    const { items } = table.view.market[row][slot];
    return fill(gettext("%(row)s, slot %(number)s: take %(items)s."), {
      row: ROWS[row],
      number: slot + 1,
      items: row === "tiles" ? gettext("a tile") : slotPhrase(table, row, items),
    });
  },
  lay: (table, move) =>
    fill(gettext("Lay the tile at row %(row)s, column %(column)s, with %(space)s top left."), {
      ...address(move, windowFor(table)),
      space: spacePhrase(readTile(table.view.held[0], move)[0]),
    }),
  place: (table, move) =>
    fill(gettext("Place %(item)s on the %(space)s at row %(row)s, column %(column)s."), {
      ...address(move, windowFor(table)),
      item: itemPhrase(move.item),
      space: spacePhrase(table.cities[table.me].find((space) => isAt(space, [move.x, move.y]))),
    }),
  discard: (_, { item }) => fill(gettext("Discard %(item)s."), { item: itemPhrase(item) }),
  undo: () => gettext("Take the last placement back."),
  end: () => gettext("End the turn."),
};

export const tell = (table, move) => TELLERS[move.type](table, move);
