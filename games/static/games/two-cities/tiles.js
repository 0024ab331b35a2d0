// A tile as a drawing. The rules write one as a tiny city: `S`, `EF` side by side, `F/E` stacked.

import { h } from "../../site/js/dom.js";

const SPRITE = new URL("buildings.svg", import.meta.url).pathname;

/** The buildings of a tile, each with its offset from the top left cell. */
export const cellsOf = (tile) =>
  tile.split("/").flatMap((row, y) => [...row].map((building, x) => ({ building, x, y })));

export function sizeOf(tile) {
  const rows = tile.split("/");
  return { w: rows[0].length, h: rows.length };
}

export function drawTile(tile) {
  const size = sizeOf(tile);
  return h(
    "svg",
    { class: "tile", viewBox: `0 0 ${size.w} ${size.h}`, preserveAspectRatio: "none", "aria-hidden": true, vars: size },
    cellsOf(tile).map(({ building, x, y }) =>
      h("use", { href: `${SPRITE}#${building}`, x, y, width: 1, height: 1 }),
    ),
  );
}
