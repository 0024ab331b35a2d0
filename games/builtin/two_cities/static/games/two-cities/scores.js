// A city's score: in short by kind of building, and in full, reason by reason.

import { h } from "../../site/js/dom.js";
import { fill, gettext, ngettext } from "../../site/js/i18n.js";
import { drawPlan } from "./plan.js";
import { drawTile } from "./tiles.js";

const CATEGORIES = {
  shops: { tile: "S", name: gettext("Shops") },
  factories: { tile: "F", name: gettext("Factories") },
  taverns: { tile: "D", name: gettext("Taverns") },
  offices: { tile: "O", name: gettext("Offices") },
  parks: { tile: "P", name: gettext("Parks") },
  houses: { tile: "H", name: gettext("Houses") },
};

const RULES = {
  shop_line: (n) => ngettext("%(n)s shop alone", "%(n)s shops in a line", n),
  factory: (n) => ngettext("%(n)s factory at %(each)s", "%(n)s factories at %(each)s each", n),
  tavern_set: (n) => ngettext("%(n)s tavern alone", "%(n)s different taverns", n),
  office_set: (n) => ngettext("%(n)s office", "%(n)s offices", n),
  office_by_tavern: (n) => ngettext("%(n)s office by a tavern", "%(n)s offices by a tavern", n),
  park_group: (n) => ngettext("%(n)s park alone", "%(n)s parks together", n),
  house: (n) => ngettext("%(n)s house at %(each)s", "%(n)s houses at %(each)s each", n),
  house_by_factory: (n) => ngettext("%(n)s house by a factory", "%(n)s houses by a factory", n),
};

/** The key makes a changed total a new element, which plays its entrance. */
export const drawTotal = ({ score }) =>
  h("strong", { key: score.total, class: "total" }, score.total);

export const drawBreakdown = ({ score }) =>
  h(
    "ul",
    { class: "breakdown" },
    Object.entries(CATEGORIES).map(([category, { tile, name }]) =>
      h(
        "li",
        { title: name },
        drawTile(tile),
        h("span", { class: "unseen" }, name),
        score[category],
      ),
    ),
  );

export const drawReason = ({ category, rule, cells: { length: n }, points }) => [
  drawTile(CATEGORIES[category].tile),
  h("span", null, fill(RULES[rule](n), { n, each: points / n })),
  h("strong", null, points),
];

export function drawExplanation({ table, choice, act }, city) {
  const { reasons } = table.view.cities[city];
  const lit = choice.lit?.city === city ? reasons[choice.lit.index] : null;
  const light = (value) => () => act.change(() => (choice.lit = value));

  const line = (reason, index) => {
    const [on, off] = [light({ city, index }), light(null)];
    return h(
      "li",
      null,
      h(
        "button",
        {
          class: ["reason", reasons[index] === lit && "lit"],
          onmouseenter: on,
          onfocus: on,
          onclick: on,
          onmouseleave: off,
          onblur: off,
        },
        drawReason(reason),
      ),
    );
  };
  const shade = (frame) =>
    frame.buildings
      .filter((cell) => lit && !lit.cells.some(([x, y]) => x === cell.x && y === cell.y))
      .map((cell) =>
        h("span", { key: `shade ${cell.x} ${cell.y}`, class: "shade", vars: frame.position(cell) }),
      );

  return h(
    "div",
    { class: "explanation" },
    drawPlan(table, city, { overlay: shade }),
    h("ul", { class: "reasons" }, reasons.map(line)),
  );
}
