// A tile as a drawing. The rules write one as a tiny city: `S`, `EF` side by side, `F/E` stacked.

import { h } from "../../site/js/dom.js";

const SPRITE = new URL("buildings.svg", import.meta.url).pathname;

/** The buildings of a tile whose top left cell is at x, y. */
export const cellsOf = (tile, { x = 0, y = 0 } = {}) =>
  tile
    .split("/")
    .flatMap((row, down) =>
      [...row].map((building, right) => ({ building, x: x + right, y: y + down })),
    );

export const inReadingOrder = (a, b) => a.y - b.y || a.x - b.x;

export function sizeOf(tile) {
  const rows = tile.split("/");
  return { w: rows[0].length, h: rows.length };
}

export function drawTile(tile) {
  const size = sizeOf(tile);
  return h(
    "svg",
    {
      class: "tile",
      viewBox: `0 0 ${size.w} ${size.h}`,
      preserveAspectRatio: "none",
      "aria-hidden": true,
      vars: size,
    },
    cellsOf(tile).map(({ building, x, y }) =>
      h("use", { href: `${SPRITE}#${building}`, x, y, width: 1, height: 1 }),
    ),
    tile.length > 1 && drawClasp(size),
  );
}

/** Sits on the seam of a duplex, and tells it from two tiles that happen to be neighbours. */
function drawClasp(size) {
  const [width, height] = size.w > 1 ? [0.2, 0.09] : [0.09, 0.2];
  return h("rect", {
    class: "clasp",
    x: (size.w - width) / 2,
    y: (size.h - height) / 2,
    width,
    height,
    rx: 0.045,
  });
}
