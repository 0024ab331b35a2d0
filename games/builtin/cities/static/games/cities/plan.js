// One seat's city in a square window, with what is new in it and what is being pointed at.

import { h } from "../../site/js/dom.js";
import { canvas, land } from "./drawing.js";
import { outline } from "./outline.js";
import { reasonsOf } from "./reasons.js";
import { boxOf, isAt } from "./spaces.js";
import { cityPhrase } from "./words.js";

const SIDE = 6;

/** A city has no fixed origin, so the window centres on whatever it must show. */
export function windowOn(spaces) {
  const { left, top, width, height } = boxOf(spaces);
  const side = Math.max(SIDE, width, height);
  return {
    left: left - (side - width) / 2,
    top: top - (side - height) / 2,
    width: side,
    height: side,
  };
}

export function drawPlan(scene, seat, { window, overlay } = {}) {
  const { table } = scene;
  const spaces = table.cities[seat];
  window ??= windowOn(spaces);
  const among = (cells) => spaces.filter((space) => cells.some((cell) => isAt(space, cell)));
  const cells = litCells(scene, seat);
  const lit = cells && among(cells);
  const news = table.view.phase === "over" ? [] : table.news(seat);
  const fresh = among(news.flatMap((turn) => turn.cells));
  const around = (area) => outline(area, { inset: 2, radius: 14 });

  return h(
    "div",
    { class: "plan", vars: { side: window.width, left: window.left, top: window.top } },
    h(
      "div",
      { role: "img", "aria-label": cityPhrase(spaces, window) },
      canvas(
        window,
        "ground",
        land(spaces),
        lit && [
          h("path", { class: "shade", d: outline(spaces, { radius: 14 }) + around(lit) }),
          h("path", { class: "lit-spaces", d: around(lit), "data-spaces": lit.length }),
        ],
        !lit &&
          fresh.length > 0 &&
          h(
            "g",
            { key: news.at(-1).number, class: "fresh" },
            h("path", { d: around(fresh) }),
            h("path", { d: around(fresh) }),
          ),
      ),
    ),
    overlay,
  );
}

/** The cells of this seat that count for what is pointed at or selected, if that concerns it. */
function litCells({ table, choice }, seat) {
  const { lit, slot } = choice;
  const own = table.view.seats[seat];
  if (lit?.objective !== undefined) return own.progress[lit.objective].cells;
  if (lit?.seat === seat) {
    return (
      lit.card
        ? table.offer(lit.card)
        : reasonsOf(table, seat).find(({ key }) => key === lit.reason)
    )?.cells;
  }
  if (seat !== table.me || slot?.row !== "cards") return null;
  return table.offer(table.view.market.cards[slot.slot].items[0])?.cells;
}
