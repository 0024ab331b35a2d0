// Every point of a seat's score, each with its picture, its words and the spaces behind it.

import { fill, gettext, ngettext } from "../../site/js/i18n.js";
import { drawIcon } from "./drawing.js";
import { drawItem } from "./items.js";

const AREAS = {
  park: (n) => ngettext("Park with %(n)s feature", "Park with %(n)s different features", n),
  water: (n) => ngettext("Water with %(n)s feature", "Water with %(n)s different features", n),
};
const ICONS = { park: "tree", water: "sailboat" };

export const reasonsOf = (table, seat) => [
  ...rings(table, seat),
  ...areas(table, seat),
  ...monuments(table, seat),
  ...cardReasons(table, seat),
];

export const cardReasons = (table, seat) =>
  table.view.seats[seat].cards.map(({ id, count, points, cells }) => ({
    key: id,
    picture: drawItem(table, "cards", id),
    text: table.card(id).text,
    sum: `${count} × ${table.card(id).points}`,
    points,
    cells,
  }));

function rings({ view, board }, seat) {
  const own = view.seats[seat];
  return board.objectives
    .map((objective, number) => ({
      key: objective.id,
      picture: drawIcon("ring"),
      text: objective.text,
      points: own.rings[number],
      cells: own.progress[number].cells,
    }))
    .filter(({ points }) => points > 0);
}

const areas = ({ view }, seat) =>
  view.seats[seat].areas.map(({ terrain, features: n, points, cells }, number) => ({
    key: `area ${number}`,
    picture: drawIcon(ICONS[terrain]),
    text: fill(AREAS[terrain](n), { n }),
    points,
    cells,
  }));

function monuments({ view, cities }, seat) {
  const cells = cities[seat].filter(({ item }) => item === "monument").map(({ x, y }) => [x, y]);
  const n = cells.length;
  if (n === 0) return [];
  const text = fill(ngettext("%(n)s monument", "%(n)s monuments", n), { n });
  const points = view.seats[seat].score.monuments;
  return [{ key: "monuments", picture: drawIcon("monument"), text, points, cells }];
}
