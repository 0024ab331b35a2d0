// Fills in the drawings of the rules page and of the scoring aid, with the board's own art.

import { render } from "../../site/js/dom.js";
import { drawIcon, drawSpaces, drawTile } from "./drawing.js";
import { drawPictogram } from "./pictograms.js";
import { readCity } from "./spaces.js";

const content = JSON.parse(document.getElementById("content").textContent);
const measured = [...content.cards, ...content.boards.flatMap(({ objectives }) => objectives)];

const DRAWINGS = {
  city: (rows) => drawSpaces(readCity({ rows: rows.split("/") })),
  tile: drawTile,
  icon: drawIcon,
  pictogram: (id) =>
    drawPictogram(
      measured.find((each) => each.id === id),
      content,
    ),
};

for (const [kind, draw] of Object.entries(DRAWINGS)) {
  for (const holder of document.querySelectorAll(`[data-draw-${kind}]`)) {
    render(holder, draw(holder.getAttribute(`data-draw-${kind}`)));
  }
}
