// Anything that a slot can hold, as a picture.

import { drawIcon, drawTile } from "./drawing.js";
import { drawPictogram } from "./pictograms.js";

export function drawItem(table, row, item) {
  if (item === null) return drawIcon("hidden");
  if (row === "cards") return drawPictogram(table.card(item), table.content);
  return row === "tiles" ? drawTile(item) : drawIcon(item);
}
