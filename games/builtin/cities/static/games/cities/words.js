// What things are called.

import { fill, gettext, listed, ngettext } from "../../site/js/i18n.js";
import { boxOf, isLot, readTile } from "./spaces.js";

export const ROWS = {
  cards: gettext("Cards"),
  tiles: gettext("Tiles"),
  features: gettext("Features"),
  pieces: gettext("Pieces"),
};

const PIECES = {
  red: (n) => ngettext("a red piece", "%(n)s red pieces", n),
  yellow: (n) => ngettext("a yellow piece", "%(n)s yellow pieces", n),
  green: (n) => ngettext("a green piece", "%(n)s green pieces", n),
  blue: (n) => ngettext("a blue piece", "%(n)s blue pieces", n),
};

const FEATURES = {
  tree: gettext("a tree"),
  fountain: gettext("a fountain"),
  carousel: gettext("a carousel"),
  kiosk: gettext("a kiosk"),
  sailboat: gettext("a sailboat"),
  ship: gettext("a ship"),
  dolphins: gettext("dolphins"),
  lighthouse: gettext("a lighthouse"),
  monument: gettext("a monument"),
  wild: gettext("a wild"),
};

const GROUNDS = {
  red: gettext("red lot"),
  yellow: gettext("yellow lot"),
  green: gettext("green lot"),
  blue: gettext("blue lot"),
  water: gettext("water"),
  park: gettext("park"),
};

/** Pieces of one colour are counted. Null is an item that lies face down. */
export function itemPhrase(...items) {
  const phrases = (item) => {
    const n = items.filter((each) => each === item).length;
    if (item === null) return fill(ngettext("%(n)s face down", "%(n)s face down", n), { n });
    return item in PIECES ? fill(PIECES[item](n), { n }) : Array(n).fill(FEATURES[item]);
  };
  return listed([...new Set(items)].flatMap(phrases));
}

export function spacePhrase(space) {
  const { height, item } = space;
  const ground = GROUNDS[space.ground];
  if (item) return fill(gettext("%(ground)s with %(item)s"), { ground, item: FEATURES[item] });
  if (!isLot(space) || !height) return ground;
  return fill(gettext("%(ground)s built %(height)s high"), { ground, height });
}

export const tilePhrase = (tile, rotation = 0) =>
  fill(gettext("a tile of %(spaces)s, clockwise from the top left"), {
    spaces: listed(readTile(tile, { rotation }).map(spacePhrase)),
  });

/** What a slot holds. */
export function slotPhrase(table, row, items) {
  const [first] = items;
  if (first && row === "tiles") return tilePhrase(first);
  if (first && row === "cards") return fill(gettext("the card “%(text)s”"), table.card(first));
  return itemPhrase(...items);
}

/** A city for those who cannot see it, with rows and columns counted as its spots are. */
export function cityPhrase(spaces, window) {
  const { top, height } = boxOf(spaces);
  const line = (_, down) => {
    const row = spaces.filter(({ y }) => y === top + down);
    const at = (x) => row.find((space) => space.x === x);
    const across = Array.from({ length: boxOf(row).width }, (_, right) => at(row[0].x + right));
    return fill(gettext("Row %(row)s, from column %(column)s: %(spaces)s."), {
      ...address(row[0], window),
      spaces: across.map((space) => (space ? spacePhrase(space) : gettext("a gap"))).join(", "),
    });
  };
  return Array.from({ length: height }, line).join(" ") || gettext("No tiles yet.");
}

export const address = ({ x, y }, { left, top }) => ({
  column: x - Math.ceil(left) + 1,
  row: y - Math.ceil(top) + 1,
});
