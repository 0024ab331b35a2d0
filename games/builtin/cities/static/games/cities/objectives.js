// The board's three objectives: the rings on each, and how near everyone is.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { avatar } from "../match/players.js";
import { drawPictogram } from "./pictograms.js";

const drawProgress = (have, need) => [
  h("span", { "aria-hidden": true }, `${have}/${need}`),
  h("span", { class: "unseen" }, fill(gettext("%(have)s of %(need)s"), { have, need })),
];

export function drawObjectives(scene) {
  const { table, choice } = scene;
  const preview = choice.previewAt(table, choice.aimed) ?? choice.previewAt(table, choice.spot);
  return h(
    "section",
    { class: "objectives", "aria-label": gettext("Objectives") },
    table.board.objectives.map((objective, number) =>
      drawObjective(scene, objective, number, preview),
    ),
  );
}

function drawObjective({ table, choice, act }, objective, number, preview) {
  const { view } = table;
  const { need, rings } = view.objectives[number];

  const ring = (points, place) => {
    const gone = place < rings.length;
    return h(
      "span",
      { class: ["ring", gone && "gone"] },
      h("span", { class: "unseen" }, gone ? gettext("Ring taken:") : gettext("Ring left:")),
      points,
    );
  };
  const runner = (own, seat) => {
    const now = own.progress[number].have;
    const have = seat === table.me && preview ? preview.progress[number] : now;
    const won = own.rings[number];
    return h(
      "span",
      {
        class: [
          "runner",
          seat === table.me && "own",
          won && "won",
          !won && have !== now && "moved",
        ],
        vars: { done: won ? 1 : Math.min(have / need, 1) },
      },
      avatar(table.envelope.seats[seat]),
      h("span", { class: "unseen" }, table.nameOf(seat)),
      won ? `✓ ${won}` : drawProgress(have, need),
    );
  };

  return h(
    "button",
    {
      class: ["objective panel", choice.lit?.objective === number && "lit"],
      ...act.pointing("lit", { objective: number }),
    },
    drawPictogram(objective, table.content),
    h("strong", null, objective.name),
    h("span", { class: "rings" }, view.ring_values.map(ring)),
    h("span", { class: "demand" }, objective.text),
    h("span", { class: "runners" }, view.seats.map(runner)),
  );
}
