// A city seen from above: its plots, its buildings and the ghosts that partners have suggested.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { Frame } from "./frame.js";
import { drawTile, inReadingOrder, sizeOf } from "./tiles.js";
import { tileName } from "./words.js";

/** `overlay(frame)` may draw more on top. */
export function drawPlan(table, city, { reach = 0, overlay } = {}) {
  const { view } = table;
  const { pieces } = view.cities[city];
  const frame = new Frame(pieces, reach);
  const latest = view.phase === "place" ? view.step : view.step - 1;

  const plot = (cell) =>
    h("span", { key: `plot ${cell.x} ${cell.y}`, class: "plot", vars: frame.position(cell) });
  const piece = (each) =>
    h(
      "span",
      {
        key: `piece ${each.x} ${each.y}`,
        class: ["piece", each.step === latest && view.phase !== "over" && "fresh"],
        ...placed(frame, each, tileName(each.tile)),
      },
      drawTile(each.tile),
    );
  const ghost = (each) => {
    const player = table.nameOf(each.by);
    const label = fill(gettext("%(player)s suggests: %(tile)s"), {
      player,
      tile: tileName(each.tile),
    });
    return h(
      "span",
      { key: `ghost ${Object.values(each)}`, class: "ghost", ...placed(frame, each, label) },
      drawTile(each.tile),
      h("span", { class: "ghost-tag" }, player),
    );
  };

  return h(
    "span",
    { class: "plan", vars: { size: frame.size } },
    frame.cells.map(plot),
    pieces.toSorted(inReadingOrder).map(piece),
    view.suggestions.filter((each) => each.city === city).map(ghost),
    overlay?.(frame),
  );
}

function placed(frame, at, name) {
  return {
    role: "img",
    "aria-label": fill(gettext("%(name)s, row %(row)s, column %(column)s"), {
      name,
      ...frame.address(at),
    }),
    vars: { ...frame.position(at), ...sizeOf(at.tile) },
  };
}
