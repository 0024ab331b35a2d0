// Where tiles are entered: a tab for each city, the grid of the chosen one, and the palette.

import { h } from "../../../site/js/dom.js";
import { fill, gettext } from "../../../site/js/i18n.js";
import { drawTile } from "../tiles.js";
import { tileName } from "../words.js";
import { CELLS, EMPTY, PALETTE, SIDE, cityName, inPlay, mayLay, missing } from "./pad.js";

const TAVERNS = { D: gettext("Drink"), E: gettext("Food"), M: gettext("Music"), B: gettext("Bed") };

const drawCell = (tile) => (tile === EMPTY ? h("span", { class: "tile" }) : drawTile(tile));

export const drawMiniature = (city) => h("span", { class: "miniature" }, [...city].map(drawCell));

export const cellName = (pad, { city, cell }) =>
  fill(gettext("Row %(row)s, column %(column)s: %(tile)s"), {
    row: Math.floor(cell / SIDE) + 1,
    column: (cell % SIDE) + 1,
    tile: pad.cities[city][cell] === EMPTY ? gettext("empty") : tileName(pad.cities[city][cell]),
  });

export const fullCity = () => gettext("To change a tile, choose its cell first.");

export function drawSheet({ pad, at, past, future, before }, scorer, act) {
  const cities = inPlay(pad);
  const laying = Boolean(mayLay(pad, at));
  const tab = (city, number) =>
    h(
      "button",
      {
        "aria-label": cityName(pad, number),
        "aria-current": number === at.city,
        onclick: () =>
          act.goTo({ city: number, cell: missing(city) ? city.indexOf(EMPTY) : CELLS - 1 }),
      },
      drawMiniature(city),
    );
  const cell = (tile, number) =>
    h(
      "button",
      {
        "aria-label": cellName(pad, { ...at, cell: number }),
        "aria-current": laying && number === at.cell,
        tabindex: number === at.cell ? 0 : -1,
        onclick: () => act.goTo({ ...at, cell: number, chosen: true }),
      },
      drawCell(tile),
    );
  const key = (tile) =>
    h(
      "button",
      { "aria-label": tileName(tile), "aria-keyshortcuts": tile, onclick: () => act.lay(tile) },
      drawTile(tile),
      h("kbd", null, tile),
      TAVERNS[tile] ?? tileName(tile),
    );
  const group = (name, label, ...children) =>
    h("div", { class: name, role: "group", "aria-label": label }, children);
  const total = scorer.answer?.cities[at.city].total;

  return [
    group("pad-tabs", gettext("Cities"), cities.map(tab)),
    h(
      "div",
      { class: "pad-title" },
      h("h2", { id: "city-name" }, cityName(pad, at.city)),
      !scorer.failing && h("strong", null, total),
    ),
    group("pad-grid", gettext("The city’s tiles"), [...cities[at.city]].map(cell)),
    group(
      "pad-palette",
      gettext("Tiles to lay"),
      [...PALETTE].map(key),
      h("button", { onclick: act.erase }, drawEraser(), gettext("Rub out")),
    ),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { class: "button", "aria-disabled": past.length === 0 && !before, onclick: act.undo },
        gettext("Undo"),
      ),
      h(
        "button",
        { class: "button", "aria-disabled": future.length === 0, onclick: act.redo },
        gettext("Redo"),
      ),
      h(
        "button",
        { class: ["button", !cities.some(missing) && "primary"], onclick: act.showScores },
        gettext("See the scores"),
      ),
    ),
    !laying && h("p", { class: "help" }, fullCity()),
  ];
}

const drawEraser = () =>
  h(
    "svg",
    { class: "tile eraser", viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: "M9 7h10v10H9l-5-5zM11.5 10l4 4m0-4-4 4" }),
  );
