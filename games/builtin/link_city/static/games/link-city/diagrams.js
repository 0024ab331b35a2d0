// Fills in the drawings of the rules page, with the board's own pieces. Rows are parted by "/" and
// cells by ",". A cell is a name, "miss:Name", "bonus:Name:facing" or "cone:colour:trees".

import { h, render } from "../../site/js/dom.js";
import { boundsOf } from "./grid.js";
import { drawCity, drawCone, drawWorth } from "./pieces.js";

function read(text, x, y) {
  const [kind, name, more] = text.includes(":") ? text.split(":") : ["match", text];
  if (kind === "cone") return { x, y, cone: name, trees: more };
  return { x, y, name, kind: name === "City Hall" ? "hall" : kind, facing: more };
}

const drawMarker = ({ x, y, cone, trees }) =>
  h("div", { class: ["at marker", cone], vars: { x, y } }, drawCone(cone), drawWorth(trees));

for (const holder of document.querySelectorAll("[data-diagram]")) {
  const cells = holder.dataset.diagram
    .split("/")
    .flatMap((row, y) => row.split(",").map((text, x) => read(text, x, y)));
  const { columns, rows } = boundsOf(cells);
  render(
    holder,
    h(
      "div",
      { class: "meadow", vars: { columns, rows } },
      h(
        "div",
        { class: "world" },
        drawCity(cells.filter(({ name }) => name)),
        cells.filter(({ cone }) => cone).map(drawMarker),
      ),
    ),
  );
}
