// A seat's score: in short by its source, and in full, reason by reason.

import { h } from "../../site/js/dom.js";
import { gettext } from "../../site/js/i18n.js";
import { drawIcon } from "./drawing.js";
import { drawPlan } from "./plan.js";
import { cardReasons, reasonsOf } from "./reasons.js";

const SOURCES = {
  rings: ["ring", gettext("Rings")],
  parks: ["tree", gettext("Parks")],
  water: ["sailboat", gettext("Water")],
  monuments: ["monument", gettext("Monuments")],
  cards: ["card", gettext("Cards")],
};

/** The key makes a changed total a new element, which plays its entrance. */
export const drawTotal = ({ score }) =>
  h("strong", { key: score.total, class: "total" }, score.total);

export const drawBreakdown = ({ score }) =>
  h(
    "span",
    { class: "breakdown" },
    Object.entries(SOURCES).map(([source, [icon, name]]) =>
      h(
        "span",
        { title: name },
        drawIcon(icon),
        h("span", { class: "unseen" }, name),
        score[source],
      ),
    ),
  );

export function drawMyCards(scene) {
  const { table } = scene;
  const cards = cardReasons(table, table.me);
  return h(
    "section",
    { class: "my-cards panel", "aria-label": gettext("Your cards") },
    h("h2", { class: "eyebrow" }, gettext("Your cards")),
    cards.length > 0
      ? drawReasons(scene, table.me, cards)
      : h("p", { class: "muted" }, gettext("None yet. Cards decide what your buildings earn.")),
  );
}

export const drawExplanation = (scene, seat) =>
  h(
    "div",
    { class: "explanation" },
    h(
      "div",
      { class: "exhibit" },
      drawPlan(scene, seat),
      drawBreakdown(scene.table.view.seats[seat]),
    ),
    drawReasons(scene, seat, reasonsOf(scene.table, seat)),
  );

function drawReasons({ choice, act }, seat, reasons) {
  const line = ({ key, picture, text, sum, points }) =>
    h(
      "li",
      { key },
      h(
        "button",
        {
          class: ["reason", choice.lit?.seat === seat && choice.lit.reason === key && "lit"],
          ...act.pointing("lit", { seat, reason: key }),
        },
        picture,
        h("span", null, text),
        sum && h("small", null, sum),
        h("strong", null, points),
      ),
    );
  return h("ul", { class: "reasons" }, reasons.map(line));
}
